"""Reading every match, one batch at a time. A server may be running meanwhile."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from google.protobuf.message import DecodeError

from kozyr.audit.log import Fault
from kozyr.core.refusals import Reason, Refusal
from kozyr.match.model import ABORTED, FINISHED
from kozyr.match.replay import damaged
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.store.archive.reading import Archive, ArchiveDamaged, Expired
from kozyr.store.engines.database import Database
from kozyr.store.log import full_scan
from kozyr.store.log.entries import LogRow, rows_with_keys
from kozyr.store.log.full_scan import Stored
from kozyr.v1 import log_pb2

BATCH = 32
_UNREADABLE = {
    Reason.MATCH_KEY_MISSING: "sealed",
    Reason.MATCH_KEY_LOST: "closed",
    Reason.RULES_TOO_NEW: "too_new",
}
NO_KEYS = WrappingKeys()  # enough for every match that is over


class Period(NamedTuple):
    """When matches were created, in milliseconds since 1970."""

    since: int | None = None
    before: int | None = None

    def may_hold(self, match_id: str, rows: Sequence[LogRow], wrapping: WrappingKeys) -> bool:
        """A match whose first entry is lost or unreadable could be of any date."""
        if self == Period():
            return True
        try:
            first = wrapping.open_log(match_id, rows)[0]
            time = log_pb2.EntryBody.FromString(first.body).time_ms if first.version == 1 else 0
        except (DecodeError, IndexError, Refusal):
            return True
        late_enough = self.since is None or self.since <= time
        return not time or (late_enough and (self.before is None or time < self.before))


class Unreadable(Exception):
    """A log that may be sound, but cannot be checked."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(str(refusal))
        self.kind = _UNREADABLE[refusal.reason]


class Finding(NamedTuple):
    match_id: str
    entries: int
    damage: str | None = None  # what is wrong with the log
    drift: str | None = None  # how the projections differ from it
    skipped: Unreadable | None = None


class Batch(NamedTuple):
    findings: list[Finding]
    progress: float  # from 0 to 1


async def scan(
    database: Database, archive: Archive, period: Period, wrapping: WrappingKeys
) -> AsyncIterator[tuple[list[Stored], float]]:
    after = b""
    while keys := await database.read(partial(full_scan.keys_after, after=after, limit=BATCH)):
        after = keys[-1]
        if period != Period():
            rows = await database.read(partial(rows_with_keys, keys=keys))
            keys = [key for key in keys if period.may_hold(key.hex(), rows[key], wrapping)]
        found = await read_matches(database, archive, keys)
        # Ids are hashes, so the last one tells how far the scan has come without any counting.
        progress = int.from_bytes(after[:4]) / 2**32
        yield [s for s in found if period.may_hold(s.key.hex(), s.rows, wrapping)], progress


async def read_matches(database: Database, archive: Archive, keys: Sequence[bytes]) -> list[Stored]:
    """With their archived rows. Those that have expired are left out."""
    found = []
    for stored in await database.read(partial(full_scan.read_matches, keys=keys)):
        try:
            rows = await archive.completed(database.read, stored.key, stored.rows)
        except ArchiveDamaged as error:
            found.append(
                stored._replace(
                    damage=f"it is in the archive's file {error.name}, which is {error.fault}"
                )
            )
        except Expired:
            continue
        else:
            found.append(stored._replace(rows=rows))
    return [each for each in found if each.rows or each.listing or each.tags or each.damage]


def opened_rows(stored: Stored, wrapping: WrappingKeys) -> list[LogRow]:
    if stored.damage:
        raise Fault("chain", 1, stored.damage)
    try:
        return wrapping.open_log(stored.key.hex(), stored.rows)
    except Refusal as refusal:
        is_over = stored.listing is not None and stored.listing.status in (FINISHED, ABORTED)
        if is_over and refusal.reason is Reason.MATCH_KEY_MISSING:
            raise damaged(len(stored.rows), "has no key, though the match is over") from None
        raise


@contextmanager
def damage_as_fault() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.reason in _UNREADABLE:
            raise Unreadable(refusal) from None
        if refusal.reason is not Reason.MATCH_DAMAGED:
            raise Fault("moves", 1, str(refusal)) from None
        version, fault = refusal.values["version"], refusal.values["fault"]
        raise Fault("chain", int(version), f"it {fault}") from None
