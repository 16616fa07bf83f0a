"""Bringing what players say to the watches on this node that asked for it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from kozyr.store.engines.database import StoreError
from kozyr.store.platform import blocks
from kozyr.store.store import Store
from kozyr.v1.signal_pb2 import Signal

UNDELIVERED = 1000  # past this, signals are dropped

Listener = Callable[[bytes], None]


class Signals:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._listeners: dict[str, dict[Listener, str]] = {}  # by match, each with its player
        self._tenants: dict[str, str] = {}
        self._queue: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(UNDELIVERED)

    def listen(self, tenant: str, match_id: str, player: str, listener: Listener) -> None:
        self._listeners.setdefault(match_id, {})[listener] = player
        self._tenants[match_id] = tenant

    def stop_listening(self, match_id: str, listener: Listener) -> None:
        listeners = self._listeners.get(match_id, {})
        if listeners.pop(listener, None) is not None and not listeners:
            del self._listeners[match_id], self._tenants[match_id]

    def deliver_soon(self, match_id: str, signal: bytes) -> None:
        if match_id in self._listeners and not self._queue.full():
            self._queue.put_nowait((match_id, signal))

    async def run(self) -> None:
        while True:
            match_id, signal = await self._queue.get()
            if listeners := dict(self._listeners.get(match_id, {})):
                with suppress(StoreError):
                    await self._deliver(self._tenants[match_id], listeners, signal)

    async def _deliver(self, tenant: str, listeners: dict[Listener, str], signal: bytes) -> None:
        sender, players = Signal.FromString(signal).player_id, set(listeners.values())
        look = partial(blocks.between, tenant=tenant, players=players, blocked=[sender])
        blockers = {player for player, _ in await self._store.read(look)}
        for listener, player in listeners.items():
            if player not in blockers:
                listener(signal)
