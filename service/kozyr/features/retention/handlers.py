"""Checking a tenant's limits, and keeping a disputed match beyond them."""

from sqlalchemy import Connection, delete, select

from kozyr.api.request_checks import require_platform, require_staff
from kozyr.core.refusals import Reason, Refusal
from kozyr.features.host import Host
from kozyr.match.fields import invalid
from kozyr.match.times import DAY, milliseconds
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.loading import not_found, well_formed
from kozyr.runtime.matches.stored_logs import expired
from kozyr.store.archive.catalogue import pointers_to
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log.tables import matches, retention_holds
from kozyr.v1 import audit_service_pb2 as pb
from kozyr.v1.lobby_service_pb2 import TenantPolicy

LONGEST = 36_525 * DAY
MOST_HOLDS = 1000


def check_retention(policy: TenantPolicy, longest_journal: int) -> None:
    for field, kept in policy.retention.ListFields():
        least = 2 * DAY if field.name == "matches" else DAY
        most = longest_journal if field.name == "journal" else LONGEST
        if not least <= milliseconds(kept) <= most:
            days = f"must be from {least // DAY} to {most // DAY} days"
            raise invalid(f"policy.retention.{field.name}", days)


class RetentionHolds:
    def __init__(self, host: Host) -> None:
        self._store = host.store

    async def set_retention_hold(
        self, caller: Caller, request: pb.SetRetentionHoldRequest
    ) -> pb.SetRetentionHoldResponse:
        require_platform(caller)
        await self._store.write(_set, caller.tenant, well_formed(request.match_id), request.hold)
        return pb.SetRetentionHoldResponse()

    async def list_retention_holds(
        self, caller: Caller, request: pb.ListRetentionHoldsRequest
    ) -> pb.ListRetentionHoldsResponse:
        require_staff(caller)
        keys = await self._store.read(_holds_of, caller.tenant)
        return pb.ListRetentionHoldsResponse(match_ids=sorted(key.hex() for key in keys))


def _holds_of(connection: Connection, tenant: str) -> set[bytes]:
    own = select(retention_holds.c.match_id).where(retention_holds.c.tenant == tenant)
    return set(connection.scalars(own))


def _set(connection: Connection, tenant: str, match_id: str, hold: bool) -> None:
    take_lock(connection, Lock.RETENTION_HOLDS)
    key = bytes.fromhex(match_id)
    if connection.scalar(select(matches.c.tenant).where(matches.c.match_id == key)) != tenant:
        pointer = pointers_to(connection, [key]).get(key)
        raise expired() if pointer and pointer.file is None else not_found(match_id)
    if not hold:
        connection.execute(delete(retention_holds).where(retention_holds.c.match_id == key))
    elif key not in (held := _holds_of(connection, tenant)):
        if len(held) >= MOST_HOLDS:
            sentence = "A tenant may keep {limit} matches from expiring, which is the limit"
            raise Refusal(Reason.LIMIT_REACHED, sentence, limit=MOST_HOLDS)
        connection.execute(retention_holds.insert(), {"match_id": key, "tenant": tenant})
