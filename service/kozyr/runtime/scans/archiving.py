"""Moving the logs of matches that ended long ago to the archive."""

from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial

from sqlalchemy import Connection, func, select

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.replay import damaged
from kozyr.match.times import milliseconds
from kozyr.runtime.matches.rows import entries_of
from kozyr.runtime.scans.reading import NO_KEYS
from kozyr.store.archive import blocks, catalogue
from kozyr.store.archive.writing import ArchiveWriter
from kozyr.store.engines.database import Database
from kozyr.store.log.entries import LogRow, whole_logs
from kozyr.store.log.tables import TO_ARCHIVE, matches
from kozyr.v1.match_pb2 import Match

MATCHES_IN_A_FILE = 1000
MATCHES_IN_A_QUERY = 8

Complain = Callable[[str], None]


async def archive_matches(
    database: Database, writer: ArchiveWriter, ended_before: int, complain: Complain
) -> AsyncIterator[int]:
    """Yields the number of matches in each new file. A file has those of one tenant."""
    tenant = ""
    while tenant := await database.read(partial(_tenant_after, tenant=tenant)):
        find = partial(catalogue.to_archive, tenant=tenant, created_before=ended_before)
        after = None
        while page := await database.read(partial(find, after=after, limit=MATCHES_IN_A_FILE)):
            after, listed = page[-1][0], (Match.FromString(summary) for _, summary in page)
            due = [match for match in listed if milliseconds(match.end_time) < ended_before]
            yield await writer.add(_logs(database, due, complain))


def _tenant_after(connection: Connection, tenant: str) -> str:
    later = select(func.min(matches.c.tenant)).where(TO_ARCHIVE, matches.c.tenant > tenant)
    return connection.scalar(later) or ""


async def _logs(
    database: Database, due: Sequence[Match], complain: Complain
) -> AsyncIterator[blocks.Log]:
    for start in range(0, len(due), MATCHES_IN_A_QUERY):
        some = {bytes.fromhex(match.match_id): match for match in due[start:][:MATCHES_IN_A_QUERY]}
        # `kozyr rebuild` may have listed a match anew that has been archived.
        if done := await database.read(partial(catalogue.pointers_to, keys=some)):
            await database.write(partial(catalogue.pass_over, keys=done))
        logs = await database.read(partial(whole_logs, keys=[k for k in some if k not in done]))
        for key, rows in logs.items():
            try:
                yield _checked_log(some[key], rows)
            except Refusal as refusal:
                if refusal.reason is Reason.MATCH_KEY_LOST:
                    await database.write(partial(catalogue.pass_over, keys=[key]))
                else:
                    complain(f"The match {key.hex()} stays in the database. {refusal}.")


def _checked_log(listed: Match, rows: Sequence[LogRow]) -> blocks.Log:
    """A match that is over needs no secret."""
    entries = entries_of(NO_KEYS.open_log(listed.match_id, rows))
    if len(entries) < listed.version:
        raise damaged(len(entries) + 1, "is missing")
    match_key = next((row.match_key for row in rows[1:] if row.match_key), b"")
    return blocks.log_of(listed.match_id, entries, match_key)
