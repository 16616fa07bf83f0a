"""Waking the streams that follow a feed."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from kozyr.concurrency.alarm import Alarm
from kozyr.features.feed import tables
from kozyr.store.engines.database import StoreError
from kozyr.store.store import Store

POLL_SECONDS = 0.25


class Followers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._alarms: dict[str, set[Alarm]] = {}

    @contextmanager
    def following(self, tenant: str, alarm: Alarm) -> Iterator[None]:
        alarms = self._alarms.setdefault(tenant, set())
        alarms.add(alarm)
        try:
            yield
        finally:
            alarms.remove(alarm)
            if not alarms:
                del self._alarms[tenant]

    def wake(self, tenant: str) -> None:
        for alarm in self._alarms.get(tenant, ()):
            alarm.ring()

    async def poll(self) -> None:
        """For what other nodes number: one look for each tenant, however many streams it has."""
        known: dict[str, int] = {}
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self._alarms:
                with suppress(StoreError):
                    heads = await self._store.read(tables.heads, list(self._alarms))
                    for tenant, _ in heads.items() - known.items():
                        self.wake(tenant)
                    known = heads
