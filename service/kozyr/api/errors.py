"""Where a refusal gets its status, and where any other error is kept from the caller."""

import logging

from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from google.rpc.status_pb2 import Status
from grpc import StatusCode

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.times import duration
from kozyr.store.engines.database import StoreBusy, StoreUnavailable
from kozyr.v1 import errors_pb2

DOMAIN = "kozyr"

logger = logging.getLogger(__name__)

STATUS_CODES = dict.fromkeys(Reason, StatusCode.FAILED_PRECONDITION) | {
    Reason.STALE_MOVE: StatusCode.ABORTED,
    Reason.MALFORMED_MOVE: StatusCode.INVALID_ARGUMENT,
    Reason.INVALID_FIELD: StatusCode.INVALID_ARGUMENT,
    Reason.FIELD_TOO_LARGE: StatusCode.INVALID_ARGUMENT,
    Reason.INVALID_SETTINGS: StatusCode.INVALID_ARGUMENT,
    Reason.INVALID_DEAL: StatusCode.INVALID_ARGUMENT,
    Reason.REQUEST_ID_REUSED: StatusCode.ALREADY_EXISTS,
    Reason.MATCH_NOT_FOUND: StatusCode.NOT_FOUND,
    Reason.VERSION_NOT_FOUND: StatusCode.OUT_OF_RANGE,
    Reason.ALREADY_SEATED: StatusCode.ALREADY_EXISTS,
    Reason.TOKEN_MISSING: StatusCode.UNAUTHENTICATED,
    Reason.TOKEN_INVALID: StatusCode.UNAUTHENTICATED,
    Reason.TOKEN_EXPIRED: StatusCode.UNAUTHENTICATED,
    Reason.TELEGRAM_OFF: StatusCode.PERMISSION_DENIED,
    Reason.GUESTS_OFF: StatusCode.PERMISSION_DENIED,
    Reason.WRONG_ROLE: StatusCode.PERMISSION_DENIED,
    Reason.NOT_YOUR_SEAT: StatusCode.PERMISSION_DENIED,
    Reason.NOT_SEATED: StatusCode.PERMISSION_DENIED,
    Reason.NOT_HOST: StatusCode.PERMISSION_DENIED,
    Reason.MATCH_PRIVATE: StatusCode.PERMISSION_DENIED,
    Reason.PLAYER_REMOVED: StatusCode.PERMISSION_DENIED,
    Reason.RATE_LIMITED: StatusCode.RESOURCE_EXHAUSTED,
    Reason.LIMIT_REACHED: StatusCode.RESOURCE_EXHAUSTED,
    Reason.READER_TOO_SLOW: StatusCode.UNAVAILABLE,
    Reason.OVERLOADED: StatusCode.UNAVAILABLE,
    Reason.SHUTTING_DOWN: StatusCode.UNAVAILABLE,
    Reason.STORE_UNAVAILABLE: StatusCode.UNAVAILABLE,
    Reason.MATCH_DAMAGED: StatusCode.DATA_LOSS,
    Reason.INTERNAL: StatusCode.INTERNAL,
    Reason.RESERVED_TO_PLATFORM: StatusCode.PERMISSION_DENIED,
    Reason.PLAYER_SUSPENDED: StatusCode.PERMISSION_DENIED,
    Reason.RECOVERY_CODE_INVALID: StatusCode.UNAUTHENTICATED,
    Reason.IDENTITY_UNAVAILABLE: StatusCode.UNAVAILABLE,
    Reason.TICKET_REPLACED: StatusCode.ABORTED,
    Reason.CURSOR_NOT_FOUND: StatusCode.OUT_OF_RANGE,
    Reason.WEBHOOK_NOT_FOUND: StatusCode.NOT_FOUND,
    Reason.WEBHOOK_HOST_NOT_ALLOWED: StatusCode.PERMISSION_DENIED,
    Reason.PLAYER_BLOCKED: StatusCode.PERMISSION_DENIED,
    Reason.POOL_NOT_FOUND: StatusCode.NOT_FOUND,
    Reason.TICKET_CANCELLED: StatusCode.ABORTED,
    Reason.SIGNAL_NOT_ALLOWED: StatusCode.PERMISSION_DENIED,
    Reason.REPORT_NOT_FOUND: StatusCode.NOT_FOUND,
    Reason.PLAYER_EJECTED: StatusCode.PERMISSION_DENIED,
    Reason.MATCH_KEY_LOST: StatusCode.DATA_LOSS,
    Reason.POOL_CHANGED: StatusCode.ABORTED,
    Reason.MATCH_EXPIRED: StatusCode.NOT_FOUND,
    Reason.CURSOR_EXPIRED: StatusCode.OUT_OF_RANGE,
    Reason.ENTRY_NOT_FOUND: StatusCode.NOT_FOUND,
    Reason.TOURNAMENT_NOT_FOUND: StatusCode.NOT_FOUND,
    Reason.SIGNATURE_INVALID: StatusCode.PERMISSION_DENIED,
}


def as_refusal(error: Exception, **ids: str) -> Refusal:
    """An error that is no refusal is logged."""
    if not isinstance(error, Refusal | StoreUnavailable | StoreBusy):
        logger.error("A call failed", exc_info=error, extra=ids)
    return told_of(error)


def told_of(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreUnavailable):
        return Refusal(Reason.STORE_UNAVAILABLE, "The database is away", retry_after=0.25)
    if isinstance(error, StoreBusy):
        return Refusal(Reason.OVERLOADED, "The database has too much to do", retry_after=0.5)
    return Refusal(Reason.INTERNAL, "The server has a fault")


def encode_refusal(refusal: Refusal) -> errors_pb2.Refusal:
    wait = refusal.retry_after
    return errors_pb2.Refusal(
        code=STATUS_CODES[refusal.reason].value[0],
        reason=refusal.reason,
        message=str(refusal),
        metadata=refusal.values,
        retry_delay=None if wait is None else duration(round(wait * 1000) or 1),
    )


def status_of(refusal: Refusal) -> Status:
    """AIP-193"""
    encoded = encode_refusal(refusal)
    status = Status(code=encoded.code, message=encoded.message)
    status.details.add().Pack(
        ErrorInfo(reason=encoded.reason, domain=DOMAIN, metadata=encoded.metadata)
    )
    if encoded.HasField("retry_delay"):
        status.details.add().Pack(RetryInfo(retry_delay=encoded.retry_delay))
    return status
