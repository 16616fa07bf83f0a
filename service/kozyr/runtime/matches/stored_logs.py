"""A match's rows, wherever they are kept, or a refusal that says why they are not."""

import logging
from collections.abc import Sequence

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.replay import damaged
from kozyr.store.archive.places import ArchiveUnavailable
from kozyr.store.archive.reading import Archive, ArchiveDamaged, Expired, Read
from kozyr.store.log import entries
from kozyr.store.log.entries import IN_THE_ARCHIVE, LogRow
from kozyr.store.store import Store

logger = logging.getLogger(__name__)


async def rows_after(store: Store, match_id: str, after: int, limit: int) -> list[LogRow]:
    rows = await entries.rows_after(store, match_id, after, limit)
    if not rows or rows[0].version != IN_THE_ARCHIVE:
        return rows
    try:
        key = bytes.fromhex(match_id)
        return (await completed(store.archive, store.read, key, rows[1:], after))[:limit]
    except ArchiveUnavailable as error:
        logger.warning("%s", error)
        raise


async def readable_logs(store: Store, keys: Sequence[bytes]) -> dict[bytes, list[LogRow]]:
    """A match that has expired, or whose file is damaged, has no rows."""
    logs = await store.read(entries.whole_logs, keys)
    for key, rows in logs.items():
        try:
            logs[key] = await completed(store.archive, store.read, key, rows)
        except Refusal:
            logs[key] = []
    return logs


async def completed(
    archive: Archive, read: Read, key: bytes, rows: Sequence[LogRow], after: int = 0
) -> list[LogRow]:
    try:
        return await archive.completed(read, key, rows, after)
    except Expired:
        raise expired() from None
    except ArchiveDamaged as error:
        await archive.require_present(error.name)
        fault = f"is in the archive's file {error.name}, which is {error.fault}"
        raise damaged(after + 1, fault) from None


def expired() -> Refusal:
    sentence = "The match has been deleted, since matches are kept only for so long"
    return Refusal(Reason.MATCH_EXPIRED, sentence)
