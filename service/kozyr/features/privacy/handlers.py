"""ExportPlayer"""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import replace

from kozyr.api.limits import Slots
from kozyr.api.request_checks import player_meant
from kozyr.api.streams.quiet_stream import QuietStream
from kozyr.core.refusals import UNREADABLE, Reason, Refusal
from kozyr.features.disputes.evidence import CHUNK_BYTES, Evidence
from kozyr.features.feed.sequencer import Sequencer
from kozyr.features.host import Host
from kozyr.features.privacy.holdings import Line, as_json, lines_about
from kozyr.match.model import PLAYER, Actor
from kozyr.match.views.summary import shown_to, summary
from kozyr.record.transcript import instant
from kozyr.runtime.callers import Caller
from kozyr.runtime.journal.reading import incident_in
from kozyr.runtime.matches.pseudonyms import matches_naming
from kozyr.runtime.scheduling import costs
from kozyr.store.log import incidents
from kozyr.v1.player_service_pb2 import ExportPlayerRequest, ExportPlayerResponse

MOST_ON_A_NODE, MOST_FOR_A_TENANT = 16, 8
NOT_FOR_THEM = (*UNREADABLE, Reason.MATCH_PRIVATE, Reason.MATCH_EXPIRED)


class PlayerExports:
    def __init__(self, host: Host, sequencer: Sequencer, evidence: Evidence) -> None:
        self._host = host
        self._sequencer = sequencer
        self._evidence = evidence
        self._slots = Slots("exports", MOST_ON_A_NODE, MOST_FOR_A_TENANT, 1)

    async def export_player(
        self, caller: Caller, request: ExportPlayerRequest
    ) -> AsyncGenerator[ExportPlayerResponse]:
        player, stream, text = player_meant(caller, request.player_id), QuietStream(), b""
        with self._slots.one_for(caller), self._host.streams.until_it_must_end(caller, stream.end):
            async for line in self._lines(caller, player):
                stream.require_open()
                await self._host.matches.scheduler.turn(caller, costs.STREAM_MESSAGE)
                text += f"{json.dumps(line, ensure_ascii=False)}\n".encode()
                while len(text) >= CHUNK_BYTES:
                    yield ExportPlayerResponse(chunk=text[:CHUNK_BYTES])
                    text = text[CHUNK_BYTES:]
        yield ExportPlayerResponse(chunk=text)

    async def _lines(self, caller: Caller, player: str) -> AsyncIterator[Line]:
        tenant, store, now = caller.tenant, self._host.store, self._host.time.now()
        yield {"kind": "export", "tenant": tenant, "player_id": player, "time": instant(now)}
        await self._host.watches.journal.write()
        await self._sequencer.catch_up()
        for line in await store.read(lines_about, tenant, player):
            yield line
        reader = replace(caller, actor=Actor(PLAYER, player))
        for key in await store.read(matches_naming, tenant, player):
            await self._host.matches.scheduler.turn(caller, costs.LIST)
            yield await self._match(reader, key)

    async def _match(self, reader: Caller, key: bytes) -> Line:
        """No more than the player could see anyway. A match under way has no record yet."""
        store, line = self._host.store, {"kind": "match", "match_id": key.hex()}
        try:
            history = await self._evidence.readable(reader, key.hex())
            match = history.latest.match
            record = (
                await self._evidence.record(reader, key.hex(), counts=False) if match.over else None
            )
        except Refusal as refusal:
            if refusal.reason not in NOT_FOR_THEM:
                raise
            return line | {"withheld": str(refusal)}
        rows = await store.read(incidents.of_players, key, [reader.actor.subject])
        return line | {
            "match": as_json(shown_to(reader.actor, summary(match))),
            "journal": [as_json(incident_in(row, match, history.key)) for row in sorted(rows)],
            "record": record and record.decode(),
        }
