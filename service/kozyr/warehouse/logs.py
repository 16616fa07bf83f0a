"""Getting matches' logs and ratings: from the archive if it can, else from the server."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from kozyr.client import AsyncClient
from kozyr.match.version import MatchVersion
from kozyr.record.export import versions_of
from kozyr.runtime.matches.rows import replay_rows
from kozyr.store.archive.blocks import rows_of
from kozyr.store.archive.places import Place
from kozyr.store.archive.reading import Archive, ArchiveDamaged
from kozyr.v1.audit_service_pb2 import MatchLog

MATCHES_IN_A_CALL = 64


class Logs:
    def __init__(self, client: AsyncClient, archive: Place | None) -> None:
        self._audit = client.audit
        self._archive = archive and Archive(archive)

    async def ask(
        self, match_ids: Sequence[str], without_logs: bool = False
    ) -> dict[str, MatchLog]:
        """Once ratings have settled. One that has expired or whose log is withheld is missing."""
        while True:
            answer = await self._audit.list_match_logs(
                match_ids=match_ids, reads_archive=bool(self._archive), without_logs=without_logs
            )
            if not answer.rerating:
                return {log.match_id: log for log in answer.logs}
            await asyncio.sleep(1)

    async def versions(self, log: MatchLog) -> list[MatchVersion]:
        if self._archive and (where := log.location).file:
            with suppress(ArchiveDamaged):  # the server may know better
                found = await self._archive.log_at(
                    log.match_id, where.file, where.start, where.length
                )
                return list(replay_rows(rows_of(found)))
        paged = self._audit.all_entries(match_id=log.match_id, page_size=1000)
        return list(versions_of(log.entries or [entry async for entry in paged]))
