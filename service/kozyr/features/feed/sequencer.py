"""Numbers the outbox's committed rows into each tenant's feed.

Sequence numbers are not commit order, and transaction ids neither pass an idle transaction nor
survive a restore. So one node at a time takes whatever rows it can see, and numbers them itself.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from kozyr.concurrency.alarm import Alarm
from kozyr.concurrency.listeners import Listeners
from kozyr.features.feed import tables
from kozyr.match.version import MatchVersion
from kozyr.store.engines.database import StoreError
from kozyr.store.locks import Lock, take_lock
from kozyr.store.store import Store
from kozyr.v1.feed_pb2 import FeedEvent

BATCH = 1000
REST_SECONDS = 0.1  # between rounds, so that a busy node numbers many rows at once
PAUSE_SECONDS = 0.25  # the same when no caller waits: a round costs as much as twenty moves
POLL_SECONDS = 1  # for rows whose own node died before it could number them

# Is given a tenant's events, in the transaction that numbers them.
Step = Callable[[Connection, str, list[FeedEvent]], object]


class Round(NamedTuple):
    heads: dict[str, int]  # of the tenants that got events
    more: bool


class Sequencer:
    def __init__(self, store: Store, nodes: Callable[[], int] = lambda: 1) -> None:
        self.on_events = Listeners[[str]]()  # is given the tenant
        self.before_numbering: list[Step] = []  # these may complete the events, and add more
        self.after_numbering: list[Step] = []
        self._store = store
        self._nodes = nodes
        self._alarm = Alarm()
        self._lock = asyncio.Lock()
        self._begun = self._finished = 0  # the numbers of rounds
        self._rested_at = 0.0

    def wake(self) -> None:
        self._alarm.ring()

    def notice(self, version: MatchVersion) -> None:
        if version.signature or version.changes_match:
            self.wake()

    async def run(self) -> None:
        while True:
            with suppress(StoreError):
                await self.catch_up()
            # A round takes the rows of every node, so more nodes need no more rounds.
            await asyncio.sleep(min(PAUSE_SECONDS * self._nodes(), POLL_SECONDS))
            await self._alarm.wait(POLL_SECONDS)

    async def catch_up(self) -> None:
        """Wait until the feed, and all that is folded from it, has what is committed by now."""
        if not await tables.any_in_outbox(self._store):
            return
        too_early = self._begun
        async with self._lock:
            if self._finished <= too_early:  # callers that queued together share one round
                await asyncio.sleep(self._rested_at - time.monotonic())
                self._begun += 1
                await self._drain()
                self._finished, self._rested_at = self._begun, time.monotonic() + REST_SECONDS

    async def _drain(self) -> None:
        more = True
        while more:
            heads, more = await self._store.write(self.number_batch)
            for tenant, head in heads.items():
                self._store.last_writes.event = tenant, head
                self.on_events.tell(tenant)

    def number_batch(self, connection: Connection) -> Round:
        take_lock(connection, Lock.FEED)
        taken, heads = tables.take_from_outbox(connection, BATCH), {}
        more = sum(map(len, taken.values())) == BATCH
        for tenant, events in taken.items():
            for step in self.before_numbering:
                step(connection, tenant, events)
            numbered = tables.append(connection, tenant, events)
            for step in self.after_numbering:
                step(connection, tenant, numbered)
            heads[tenant] = int(numbered[-1].cursor)
        return Round(heads, more)
