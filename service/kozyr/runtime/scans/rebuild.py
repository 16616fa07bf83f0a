"""Writing the match list and its tags again from the log (P5)."""

from collections.abc import AsyncIterator
from functools import partial

from kozyr.audit.log import Fault
from kozyr.runtime.matches.projections import listing_of
from kozyr.runtime.matches.rows import replay_rows
from kozyr.runtime.scans.comparison import compare, expected_tags
from kozyr.runtime.scans.reading import (
    NO_KEYS,
    Batch,
    Finding,
    Period,
    Unreadable,
    damage_as_fault,
    opened_rows,
    scan,
)
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.store.engines.database import Database
from kozyr.store.log import full_scan
from kozyr.store.log.full_scan import Stored, Tag


async def rebuild(database: Database, wrapping: WrappingKeys = NO_KEYS) -> AsyncIterator[Batch]:
    """A finding's drift has been put right. A damaged or sealed match is left as it is."""
    async for matches, progress in scan(database, Period(), wrapping):
        yield Batch([await rebuild_match(database, each, wrapping) for each in matches], progress)


async def rebuild_match(
    database: Database, stored: Stored, wrapping: WrappingKeys = NO_KEYS
) -> Finding:
    while True:
        match_id, count = stored.key.hex(), len(stored.rows)
        try:
            with damage_as_fault():
                match, drift = compare(stored, replay_rows(opened_rows(stored, wrapping)))
        except Unreadable as unreadable:
            return Finding(match_id, count, skipped=unreadable)
        except Fault as damage:
            return Finding(match_id, count, damage=str(damage))
        listing, tags = (listing_of(match), expected_tags(match)) if match else (None, set[Tag]())
        # An open match's next check is always set anew, and so is an older release's summary.
        if drift is None and match and match.over and listing == stored.listing:
            return Finding(match_id, count)
        if await database.write(
            partial(full_scan.rewrite, seen=stored, listing=listing, wanted=tags)
        ):
            return Finding(match_id, count, drift=drift)
        (stored,) = await database.read(partial(full_scan.read_matches, keys=[stored.key]))
