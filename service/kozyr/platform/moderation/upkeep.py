"""What has to happen in time: suspensions end, erased guests are cut off, and old reports go."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from kozyr.concurrency.listeners import Listeners
from kozyr.match.model import CLOCK, PLAYER
from kozyr.match.times import DAY, SECOND, timestamp
from kozyr.platform.feed import events
from kozyr.runtime.callers import Caller
from kozyr.runtime.clocks.time_source import Time
from kozyr.store.engines.database import StoreError
from kozyr.store.platform import feed, players, reports
from kozyr.store.store import Store
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Actor

EVERY = SECOND
FORGET_EVERY = 60 * SECOND
REPORTS_KEPT = 30 * DAY


class Revocations:
    """The guests who were erased while their tokens still run."""

    def __init__(self, store: Store) -> None:
        self.on_change = Listeners[[]]()
        self._store = store
        self._until: dict[tuple[str, str], int] = {}

    def cover(self, caller: Caller) -> bool:
        role, subject = caller.actor
        until = self._until.get((caller.tenant, subject), 0)
        return role == PLAYER and caller.expires_at * SECOND <= until

    async def refresh(self) -> None:
        now = int(time.time() * SECOND)  # tokens go by the node's own clock
        known, self._until = self._until, await self._store.read(partial(players.revoked, now=now))
        if self._until.keys() - known.keys():
            self.on_change.tell()


class Upkeep:
    def __init__(
        self, store: Store, time: Time, revocations: Revocations, announced: Callable[[], None]
    ) -> None:
        self._store = store
        self._time = time
        self._revocations = revocations
        self._announced = announced

    async def run(self) -> None:
        now = forgot_at = self._time.now()
        while True:
            await self._time.sleep_until(min(now, self._time.now()) + EVERY)
            now = self._time.now()
            with suppress(StoreError):
                await self._revocations.refresh()
                if await self._store.read(partial(players.any_suspension_over, now=now)):
                    await self._store.write(partial(_end_suspensions, now=now))
                    self._announced()
                if now - forgot_at >= FORGET_EVERY:
                    old = partial(reports.forget_old, now=now, reports_before=now - REPORTS_KEPT)
                    await self._store.write(old)
                    forgot_at = now


def _end_suspensions(connection: Connection, now: int) -> None:
    for tenant, player in players.end_suspensions(connection, now):
        event = FeedEvent(
            type=events.REINSTATED,
            time=timestamp(now),
            actor=Actor(role=CLOCK.role),
            player_id=player,
        )
        feed.announce(connection, tenant, event)
