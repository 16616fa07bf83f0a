"""Bringing what players say to the watches on this node that asked for it."""

import asyncio
from contextlib import suppress

from kozyr.api.streams.watch import Watch
from kozyr.features.moderation.tables import blocks_between
from kozyr.store.engines.database import StoreError
from kozyr.store.store import Store
from kozyr.v1.match_service_pb2 import WatchRequest
from kozyr.v1.signal_pb2 import Signal

UNDELIVERED = 1000  # past this, messages are dropped


class ChatDelivery:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._watches: dict[str, set[Watch]] = {}  # by match
        self._queue: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(UNDELIVERED)

    def add(self, watch: Watch, request: WatchRequest) -> None:
        if request.signals:
            self._watches.setdefault(watch.match_id, set()).add(watch)

    def remove(self, watch: Watch) -> None:
        if watches := self._watches.get(watch.match_id):
            watches.discard(watch)
            if not watches:
                del self._watches[watch.match_id]

    def deliver_soon(self, match_id: str, message: bytes) -> None:
        if match_id in self._watches and not self._queue.full():
            self._queue.put_nowait((match_id, message))

    async def run(self) -> None:
        while True:
            match_id, message = await self._queue.get()
            if watches := list(self._watches.get(match_id, ())):
                with suppress(StoreError):
                    await self._deliver(watches, message)

    async def _deliver(self, watches: list[Watch], message: bytes) -> None:
        sender, players = Signal.FromString(message).player_id, {each.player for each in watches}
        blocks = await self._store.read(blocks_between, watches[0].tenant, players, [sender])
        blockers = {player for player, _ in blocks}
        for watch in watches:
            if watch.player not in blockers:
                watch.send_if_room("signal", message)
