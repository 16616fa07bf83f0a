"""Checking the log and the projections of every match, without changing anything (P6)."""

from collections.abc import AsyncIterator, Mapping

from kozyr.audit import log
from kozyr.audit.log import Fault
from kozyr.runtime.matches.rows import entries_of
from kozyr.runtime.scans.comparison import drift_of, pseudonyms_of, replayed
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
from kozyr.store.archive.reading import Archive
from kozyr.store.engines.database import Database
from kozyr.store.log.full_scan import Stored


async def audit(
    database: Database,
    keys: Mapping[str, bytes],
    period: Period,
    wrapping: WrappingKeys = NO_KEYS,
    archive: Archive | None = None,
) -> AsyncIterator[Batch]:
    async for matches, progress in scan(database, archive or Archive(), period, wrapping):
        yield Batch(
            [await _audit_match(database, stored, keys, wrapping) for stored in matches], progress
        )


async def _audit_match(
    database: Database, stored: Stored, keys: Mapping[str, bytes], wrapping: WrappingKeys
) -> Finding:
    match_id, count = stored.key.hex(), len(stored.rows)
    try:
        with damage_as_fault():
            entries = entries_of(opened_rows(stored, wrapping))  # which checks the chain
        if entries:
            created = log.creation_of(entries)
            log.check_seed(created)
            for entry in entries:
                log.check_annex(entry)
            log.check_signatures(created, entries, keys)
        true = replayed(stored, log.decide_again(entries))
    except Unreadable as unreadable:
        return Finding(match_id, count, skipped=unreadable)
    except Fault as fault:
        return Finding(match_id, count, damage=str(fault))
    return Finding(
        match_id, count, drift=drift_of(stored, true, await pseudonyms_of(database, true.match))
    )
