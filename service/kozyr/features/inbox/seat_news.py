"""Telling a player's inbox streams on this node of each match that the feed names them in."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from kozyr.concurrency.alarm import Alarm
from kozyr.features.feed.followers import Followers
from kozyr.features.feed.tables import events_after, head_of
from kozyr.store.engines.database import StoreError
from kozyr.store.store import Store

PAGE = 500
RETRY_SECONDS = 1

Listener = Callable[[str], None]  # is given a match's id, or none if anything may have changed


class SeatNews:
    """It reads a tenant's feed once, however many of its players are listening."""

    def __init__(self, store: Store, followers: Followers) -> None:
        self._store = store
        self._followers = followers
        self._listeners: dict[str, dict[str, set[Listener]]] = {}  # by tenant and player
        self._readers: dict[str, asyncio.Task[None]] = {}

    @contextmanager
    def listening(self, tenant: str, player: str, listener: Listener) -> Iterator[None]:
        players = self._listeners.setdefault(tenant, {})
        players.setdefault(player, set()).add(listener)
        if tenant not in self._readers:
            self._readers[tenant] = asyncio.create_task(self._read(tenant, players))
        try:
            yield
        finally:
            players[player].remove(listener)
            if not players[player]:
                del players[player]
            if not players:
                del self._listeners[tenant]
                self._readers.pop(tenant).cancel()

    async def _read(self, tenant: str, players: dict[str, set[Listener]]) -> None:
        while True:
            with suppress(StoreError):
                await self._follow(tenant, players)
            await asyncio.sleep(RETRY_SECONDS)

    async def _follow(self, tenant: str, players: dict[str, set[Listener]]) -> None:
        """Until the database has been away, after which the feed may be another."""
        alarm, outages = Alarm(), self._store.outages
        with self._followers.following(tenant, alarm):
            position = await self._store.read(head_of, tenant)
            for listener in [listener for own in players.values() for listener in own]:
                listener("")
            while outages == self._store.outages:
                page = await self._store.read(events_after, tenant, position, PAGE)
                for event in page:
                    for seat in event.match.seats:
                        for listener in players.get(seat.player_id, ()):
                            listener(event.match.match_id)
                position = int(page[-1].cursor) if page else position
                if len(page) < PAGE:
                    await alarm.wait(RETRY_SECONDS)
