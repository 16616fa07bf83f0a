"""Scanning a whole database: to verify it, or to make its projections anew (P5, P6).

Only one batch of matches is in memory at a time, and a server may be running.
"""

from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from google.protobuf.message import DecodeError

from kozyr.audit import log
from kozyr.audit.log import Fault
from kozyr.core.refusals import Reason, Refusal
from kozyr.match.model import ABORTED, FINISHED, Match
from kozyr.match.replay import damaged
from kozyr.match.version import MatchVersion
from kozyr.runtime.matches.projections import listing_of, tags_of
from kozyr.runtime.matches.rows import entries_of, replay_rows
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.store.engines.database import Database
from kozyr.store.log import full_scan
from kozyr.store.log.changes import Listing
from kozyr.store.log.entries import LogRow, rows_with_keys
from kozyr.store.log.full_scan import Stored, Tag
from kozyr.v1 import log_pb2, match_pb2

BATCH = 32
NO_KEYS = WrappingKeys()  # enough for every match that is over


class Period(NamedTuple):
    """When matches were created, in milliseconds since 1970."""

    since: int | None = None
    before: int | None = None

    def may_hold(self, match_id: str, rows: Sequence[LogRow], wrapping: WrappingKeys) -> bool:
        """A match whose first entry is lost or unreadable could be of any date."""
        try:
            first = wrapping.open_log(match_id, rows)[0]
            time = log_pb2.EntryBody.FromString(first.body).time_ms if first.version == 1 else 0
        except (DecodeError, IndexError, Refusal):
            return True
        late_enough = self.since is None or self.since <= time
        return not time or (late_enough and (self.before is None or time < self.before))


class Finding(NamedTuple):
    match_id: str
    entries: int
    damage: str | None = None  # what is wrong with the log
    drift: str | None = None  # how the projections differ from it
    sealed: bool = False  # and so skipped, for lack of its key


class Batch(NamedTuple):
    findings: list[Finding]
    progress: float  # from 0 to 1


async def audit(
    database: Database, keys: Mapping[str, bytes], period: Period, wrapping: WrappingKeys = NO_KEYS
) -> AsyncIterator[Batch]:
    async for matches, progress in _scan(database, period, wrapping):
        yield Batch([_audit_match(stored, keys, wrapping) for stored in matches], progress)


async def rebuild(database: Database, wrapping: WrappingKeys = NO_KEYS) -> AsyncIterator[Batch]:
    """A finding's drift has been put right. A damaged or sealed match is left as it is."""
    async for matches, progress in _scan(database, Period(), wrapping):
        yield Batch([await _rebuild_match(database, each, wrapping) for each in matches], progress)


async def _scan(
    database: Database, period: Period, wrapping: WrappingKeys
) -> AsyncIterator[tuple[list[Stored], float]]:
    after = b""
    while keys := await database.read(partial(full_scan.keys_after, after=after, limit=BATCH)):
        after = keys[-1]
        if period != Period():
            rows = await database.read(partial(rows_with_keys, keys=keys))
            keys = [key for key in keys if period.may_hold(key.hex(), rows[key], wrapping)]
        found = await database.read(partial(full_scan.read_matches, keys=keys))
        # Ids are hashes, so the last one tells how far the scan has come without any counting.
        progress = int.from_bytes(after[:4]) / 2**32
        yield [each for each in found if each.rows or each.listing or each.tags], progress


def _audit_match(stored: Stored, keys: Mapping[str, bytes], wrapping: WrappingKeys) -> Finding:
    match_id, count = stored.key.hex(), len(stored.rows)
    try:
        with _damage_as_fault():
            if (rows := _opened(stored, wrapping)) is None:
                return Finding(match_id, count, sealed=True)
            entries = entries_of(rows)  # which checks the chain
        if entries:
            created = log.creation_of(entries)
            log.check_seed(created)
            for entry in entries:
                log.check_annex(entry)
            log.check_signatures(created, entries, keys)
        _, drift = _compare(stored, log.decide_again(entries))
    except Fault as fault:
        return Finding(match_id, count, damage=str(fault))
    return Finding(match_id, count, drift=drift)


def _opened(stored: Stored, wrapping: WrappingKeys) -> list[LogRow] | None:
    """None if there is no key for them."""
    try:
        return wrapping.open_log(stored.key.hex(), stored.rows)
    except Refusal as refusal:
        if refusal.reason is Reason.MATCH_DAMAGED:
            raise
        is_over = stored.listing is not None and stored.listing.status in (FINISHED, ABORTED)
        if is_over and refusal.reason is Reason.MATCH_KEY_MISSING:
            raise damaged(len(stored.rows), "has no key, though the match is over") from None
        return None


@contextmanager
def _damage_as_fault() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.reason is not Reason.MATCH_DAMAGED:
            raise Fault("moves", 1, str(refusal)) from None
        version, fault = refusal.values["version"], refusal.values["fault"]
        raise Fault("chain", int(version), f"it {fault}") from None


async def _rebuild_match(
    database: Database, stored: Stored, wrapping: WrappingKeys = NO_KEYS
) -> Finding:
    while True:
        match_id, count = stored.key.hex(), len(stored.rows)
        try:
            with _damage_as_fault():
                if (rows := _opened(stored, wrapping)) is None:
                    return Finding(match_id, count, sealed=True)
                match, drift = _compare(stored, replay_rows(rows))
        except Fault as damage:
            return Finding(match_id, count, damage=str(damage))
        # The time of an open match's next check cannot be compared, so it is always set anew.
        if drift is None and match and match.over:
            return Finding(match_id, count)
        listing, tags = (listing_of(match), _tags(match)) if match else (None, set[Tag]())
        if await database.write(
            partial(full_scan.rewrite, seen=stored, listing=listing, wanted=tags)
        ):
            return Finding(match_id, count, drift=drift)
        (stored,) = await database.read(partial(full_scan.read_matches, keys=[stored.key]))


def _compare(stored: Stored, versions: Iterable[MatchVersion]) -> tuple[Match | None, str | None]:
    """The match as its log has it, and how its projections differ."""
    listing, match, listed = stored.listing, None, None
    for version in versions:
        if match is None:
            _check_first(stored, version)
        match = version.match
        # Most moves leave the listing as it is, but these may not.
        if listed and (version.signature or version.changes_match):
            listed = None
        if listing and listing.version == match.version:
            listed = match
    _check_last(stored)
    if match is None:
        return None, "it is listed, but the log has no entry of it"
    if listing is None:
        return match, "it is missing from the match list"
    if listed is None:
        return (
            match,
            f"it is listed at version {listing.version}, but its log is at {match.version}",
        )
    if wrong := _differences(listing, listing_of(listed)):
        return match, f"the match list has the wrong {', '.join(wrong)}"
    return match, None if stored.tags == _tags(match) else "its tags are wrong"


def _check_first(stored: Stored, first: MatchVersion) -> None:
    if first.match.terms.match_id != stored.key.hex():
        raise Fault("proof", 1, "it belongs to another match")
    if first.envelope.command.create.annex_hash and not first.annex:
        raise Fault("chain", 1, "its labels are missing")


def _check_last(stored: Stored) -> None:
    """A listing that is true to itself and ahead of the log is the only trace of lost entries."""
    listing, last = stored.listing, len(stored.rows)
    if listing and listing.version > last:
        summary = _summary(listing)
        if (summary.match_id, summary.version) == (stored.key.hex(), listing.version):
            cause = f"it is missing, though the match list has version {listing.version}"
            raise Fault("chain", last + 1, cause)


def _tags(match: Match) -> set[Tag]:
    return {Tag(match.terms.tenant, tag, match.terms.created_at) for tag in tags_of(match)}


def _differences(found: Listing, true: Listing) -> list[str]:
    # Nodes move the time of a check as they claim it, so all that can be told is that there is one.
    if found.check_at is not None and true.check_at is not None:
        found = found._replace(check_at=true.check_at)
    if found.summary != true.summary and _says_the_same(_summary(found), _summary(true)):
        found = found._replace(summary=true.summary)
    columns = zip(Listing._fields, found, true, strict=True)
    return [name for name, one, other in columns if one != other]


def _says_the_same(found: match_pb2.Match, true: match_pb2.Match) -> bool:
    """Another release may have written it differently, and 0.1.0 did not have these fields."""
    for name in ("new_host_id", "limits_too_short"):
        if not getattr(found, name):
            true.ClearField(name)
    return found == true


def _summary(listing: Listing) -> match_pb2.Match:
    try:
        return match_pb2.Match.FromString(listing.summary)
    except DecodeError:
        return match_pb2.Match()
