"""What the client raises."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import grpc
from google.protobuf.message import DecodeError
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from google.rpc.status_pb2 import Status
from grpc import StatusCode

from kozyr.v1 import errors_pb2

if TYPE_CHECKING:
    from kozyr.audit.report import Report

_STATUSES = {status.value[0]: status for status in StatusCode}

# A broken connection has no one status: it depends on the byte at which it broke.
_NO_ANSWER = (
    StatusCode.UNAVAILABLE,
    StatusCode.DEADLINE_EXCEEDED,
    StatusCode.CANCELLED,
    StatusCode.UNKNOWN,
    StatusCode.INTERNAL,
)


class KozyrError(Exception):
    """Its text is a sentence for a person."""


class CallError(KozyrError):
    """A call that failed for good, or for longer than the client's patience."""

    def __init__(
        self,
        sentence: str,
        status: StatusCode = StatusCode.UNAVAILABLE,
        reason: str = "",
        metadata: Mapping[str, str] | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(sentence)
        self.status = status
        self.reason = reason  # one of `Reason`, though a newer server may add others
        self.metadata = dict(metadata or {})  # the sentence's values
        self.retry_after = retry_after  # seconds


class Refused(CallError):
    """The server said no."""


class Unreachable(CallError):
    """No answer came, so a command may or may not have taken effect."""


class CommitmentError(KozyrError):
    """The server's commitment to its shuffle does not hold, so the client has kept its seed."""


class VerificationError(KozyrError):
    """The match's record is false, or is not of the match that this player took part in."""

    def __init__(self, report: "Report") -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        failed = (check for check in self.report.checks if check.passed is False)
        causes = "; ".join(f"{check.name}: {check.detail}" for check in failed)
        return f"The match does not verify ({causes})"


def from_refusal(refusal: errors_pb2.Refusal) -> Refused:
    wait = refusal.retry_delay.ToNanoseconds() / 1e9 if refusal.HasField("retry_delay") else None
    status = _STATUSES.get(refusal.code, StatusCode.UNKNOWN)
    return Refused(refusal.message, status, refusal.reason, refusal.metadata, wait)


def from_status(error: grpc.aio.AioRpcError, address: str) -> CallError:
    info, retry, wait = ErrorInfo(), RetryInfo(), None
    try:
        for key, value in error.trailing_metadata() or ():
            if key == "grpc-status-details-bin" and isinstance(value, bytes):
                for detail in Status.FromString(value).details:
                    if not detail.Unpack(info) and detail.Unpack(retry):
                        wait = retry.retry_delay.ToNanoseconds() / 1e9
    except DecodeError:
        pass  # then the status alone has to do
    status, text = error.code(), error.details() or error.code().name
    if info.domain == "kozyr":
        return Refused(text, status, info.reason, info.metadata, wait)
    if status in _NO_ANSWER:
        # gRPC leads up to the cause with its own affairs.
        cause = text.rpartition("Failed to connect to remote host: ")[2]
        cause = cause.rpartition("last error: ")[2]
        return Unreachable(f"No answer from {address}: {cause}", status, retry_after=wait)
    return Refused(f"{address} answered {status.name}: {text}", status, retry_after=wait)
