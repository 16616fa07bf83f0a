"""Writing the match list and its tags again from the log (P5)."""

from collections.abc import AsyncIterator
from functools import partial

from kozyr.audit.log import Fault
from kozyr.runtime.matches.projections import listing_of
from kozyr.runtime.matches.pseudonyms import renamed_listing
from kozyr.runtime.matches.rows import replay_rows
from kozyr.runtime.scans.comparison import drift_of, expected_tags, pseudonyms_of, replayed
from kozyr.runtime.scans.reading import (
    NO_KEYS,
    Batch,
    Finding,
    Period,
    Unreadable,
    damage_as_fault,
    opened_rows,
    read_matches,
    scan,
)
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.store.archive.reading import Archive
from kozyr.store.engines.database import Database
from kozyr.store.log import full_scan
from kozyr.store.log.full_scan import Stored


async def rebuild(
    database: Database, wrapping: WrappingKeys = NO_KEYS, archive: Archive | None = None
) -> AsyncIterator[Batch]:
    """A finding's drift has been put right. A damaged or sealed match is left as it is."""
    async for matches, progress in scan(
        database, archive := archive or Archive(), Period(), wrapping
    ):
        yield Batch(
            [await rebuild_match(database, s, wrapping, archive) for s in matches], progress
        )


async def rebuild_match(
    database: Database,
    stored: Stored,
    wrapping: WrappingKeys = NO_KEYS,
    archive: Archive | None = None,
) -> Finding:
    match_id, count = stored.key.hex(), len(stored.rows)
    try:
        with damage_as_fault():
            true = replayed(stored, replay_rows(opened_rows(stored, wrapping)))
    except Unreadable as unreadable:
        return Finding(match_id, count, skipped=unreadable)
    except Fault as damage:
        return Finding(match_id, count, damage=str(damage))
    match, pseudonyms = true.match, await pseudonyms_of(database, true.match)
    drift = drift_of(stored, true, pseudonyms)
    listing = renamed_listing(listing_of(match), pseudonyms) if match else None
    tags = expected_tags(match, pseudonyms) if match else set()
    # An open match's next check is always set anew, and so is an older release's summary.
    if drift is None and match and match.over and listing == stored.listing:
        return Finding(match_id, count)
    if await database.write(partial(full_scan.rewrite, seen=stored, listing=listing, wanted=tags)):
        return Finding(match_id, count, drift=drift)
    for again in await read_matches(database, archive or Archive(), [stored.key]):
        return await rebuild_match(database, again, wrapping, archive)
    return Finding(match_id, count)  # it has expired meanwhile
