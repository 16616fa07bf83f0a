"""Bringing what players say to the watches on this node that asked for it."""

import asyncio
from contextlib import suppress

from kozyr.api.streams.watch import Watch
from kozyr.features.chat import tables
from kozyr.features.chat.handlers import refusal_of
from kozyr.features.host import Host
from kozyr.features.moderation.tables import blocks_between
from kozyr.features.tenants import Tenants
from kozyr.store.engines.database import StoreError
from kozyr.v1.match_service_pb2 import WatchRequest
from kozyr.v1.signal_pb2 import Signal

UNDELIVERED = 1000  # past this, messages are dropped


class ChatDelivery:
    def __init__(self, host: Host, tenants: Tenants) -> None:
        self._store = host.store
        self._time = host.time
        self._tenants = tenants
        # By match. Each has the messages that it got as it opened, which may also come live.
        self._watches: dict[str, dict[Watch, set[bytes]]] = {}
        self._opening: set[Watch] = set()
        self._queue: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(UNDELIVERED)

    async def add(self, watch: Watch, request: WatchRequest) -> None:
        if not request.signals:
            return
        sent = self._watches.setdefault(watch.match_id, {})[watch] = set()
        self._opening.add(watch)
        key, now = bytes.fromhex(watch.match_id), self._time.now()
        if missed := await tables.latest_heard(self._store, key, watch.player, now):
            policy = await self._tenants.policy(watch.tenant)
            for message in missed:
                if message not in sent and not refusal_of(Signal.FromString(message), policy):
                    watch.send_if_room("signal", message)
            sent.update(missed)
        self._opening.discard(watch)

    def remove(self, watch: Watch) -> None:
        self._opening.discard(watch)
        if watches := self._watches.get(watch.match_id):
            watches.pop(watch, None)
            if not watches:
                del self._watches[watch.match_id]

    def deliver_soon(self, match_id: str, message: bytes) -> None:
        if match_id in self._watches and not self._queue.full():
            self._queue.put_nowait((match_id, message))

    async def run(self) -> None:
        while True:
            match_id, message = await self._queue.get()
            if watches := dict(self._watches.get(match_id, ())):
                with suppress(StoreError):
                    await self._deliver(watches, message)

    async def _deliver(self, watches: dict[Watch, set[bytes]], message: bytes) -> None:
        sender, players = Signal.FromString(message).player_id, {each.player for each in watches}
        blocks = await self._store.read(
            blocks_between, next(iter(watches)).tenant, players, [sender]
        )
        blockers = {player for player, _ in blocks}
        for watch, sent in watches.items():
            if watch.player not in blockers and message not in sent:
                watch.send_if_room("signal", message)
                if watch in self._opening:
                    sent.add(message)
