"""A node's heartbeat, from which outages are known (P9).

While a node can commit, it keeps lengthening one period in the database. After a start, a stall or
a lost database it begins a new one, and reads whether another node served meanwhile.
"""

import asyncio
import logging
import secrets
from contextlib import suppress
from functools import partial

from kozyr.concurrency.listeners import Listeners
from kozyr.match.times import SECOND
from kozyr.runtime.clocks.outages import Outages
from kozyr.runtime.clocks.time_source import Time
from kozyr.store.engines.database import StoreError
from kozyr.store.log import uptime
from kozyr.store.log.uptime import Period
from kozyr.store.store import Store

BEAT_SECONDS = 0.5
SKEW_LIMIT = 2 * SECOND
# Clients need a moment to come back, also from a break that was too short to count as an outage.
SETTLING = 2 * SECOND

logger = logging.getLogger(__name__)


class Uptime:
    def __init__(self, store: Store, time: Time) -> None:
        self.outages = Outages()
        self.on_outage = Listeners[[]]()  # once it has ended
        self.on_clock_change = Listeners[[]]()
        self.clock_agrees = True  # with the database's
        self._store = store
        self._time = time
        self._period: Period | None = None
        self._losses_before = 0  # how often the database had been lost when the period began
        self._outages_known_until = 0
        self._beating: asyncio.Task[None] | None = None

    async def now(self) -> int:
        """The time for a command. Every outage up to then is in `outages`."""
        if self._covers(now := self._time.now()):
            return now
        await self.beat()  # this one may have begun before a stall
        if not self._covers(self._time.now()):
            await self.beat()
        assert self._period is not None
        return now if self._covers(now := self._time.now()) else self._period.ended_at

    def may_enforce_deadlines(self, now: int) -> bool:
        period = self._period
        settled = period is not None and now - period.began_at >= SETTLING
        return settled and self.clock_agrees and self._covers(now)

    @property
    def clock_trouble(self) -> str:
        side = "ahead of" if self._time.skew > 0 else "behind"
        return f"its clock is {abs(self._time.skew) / SECOND:.0f} s {side} the database's"

    def _covers(self, now: int) -> bool:
        return (
            self._period is not None
            and abs(now - self._period.ended_at) <= self._time.stall_limit
            and self._losses_before == self._store.outages
        )

    async def run(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            with suppress(StoreError):
                await self.beat()

    async def beat(self) -> None:
        """All who ask while one is under way share it."""
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(self._beat())
            self._beating.add_done_callback(lambda beat: beat.cancelled() or beat.exception())
        await asyncio.shield(self._beating)

    async def close(self) -> None:
        if self._beating is not None:
            self._beating.cancel()
            await asyncio.wait([self._beating])

    async def _beat(self) -> None:
        await self._store.commits.current_batch()  # a node whose appends hang is not serving
        await self._time.synchronise(self._store)
        now, agrees = self._time.now(), abs(self._time.skew) <= SKEW_LIMIT
        if self._period is not None and self._covers(now) and agrees == self.clock_agrees:
            await self._vouch_for(self._period._replace(ended_at=now), agrees)
        else:
            await self._begin_period(now, agrees)
        if agrees != self.clock_agrees:
            self.clock_agrees = agrees
            if agrees:
                logger.info("This node's clock agrees with the database's again")
            else:
                logger.warning("This node is unready, since %s", self.clock_trouble)
            self.on_clock_change.tell()

    async def _begin_period(self, now: int, agrees: bool) -> None:
        losses, since = self._store.outages, self._outages_known_until
        others = await self._store.read(partial(uptime.periods_since, instant=since))
        await self._vouch_for(Period(secrets.token_hex(8), now, now), agrees)
        self._losses_before, self._outages_known_until = losses, now
        if self.outages.add_gaps(others, since, until=now):
            self.on_outage.tell()

    async def _vouch_for(self, period: Period, agrees: bool) -> None:
        """A node with a wrong clock is unready, so players cannot count on reaching it."""
        if agrees:
            await self._store.write(partial(uptime.save, period=period))
            self._outages_known_until = period.ended_at
        self._period = period
