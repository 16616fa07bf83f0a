"""A node's heartbeat, from which outages are known (P9).

While a node can commit, it keeps lengthening one period in the database. After a start, a stall or
a lost database it begins a new one, and reads whether another node served meanwhile.
"""

import asyncio
import logging
from contextlib import suppress

from kozyr.concurrency.listeners import Listeners
from kozyr.match.times import SECOND
from kozyr.runtime.clocks.node_failures import NEVER, NodeFailure, failures_in
from kozyr.runtime.clocks.outages import SHORTEST_OUTAGE, Outages
from kozyr.runtime.clocks.time_source import Time
from kozyr.runtime.deployment.deployment import Deployment
from kozyr.store.engines.database import StoreError, StoreUnavailable
from kozyr.store.log import uptime
from kozyr.store.log.uptime import Period
from kozyr.store.store import Store

BEAT_SECONDS = 0.5
SKEW_LIMIT = 2 * SECOND
# Clients need a moment to come back, also from a break that was too short to count as an outage.
SETTLING = 2 * SECOND
FAILURES_REMEMBERED = 300 * SECOND
GOODBYE_SECONDS = 1

logger = logging.getLogger(__name__)


class Uptime:
    def __init__(self, store: Store, time: Time, deployment: Deployment) -> None:
        self.outages = Outages()
        self.failures: list[NodeFailure] = []  # the recent ones
        self.nodes: list[Period] = []  # the live ones, this one too
        self.all_heard_until = NEVER  # after that, another node may have failed unnoticed
        self.on_return = Listeners[[]]()  # after a stall or an outage
        self.on_clock_change = Listeners[[]]()
        self.clock_agrees = True  # with the database's
        self._store = store
        self._time = time
        self._deployment = deployment
        self._period: Period | None = None
        self._losses_before = 0  # how often the database had been lost when the period began
        self._alongside: set[str] = set()  # periods that this one has seen grow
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
    def period_id(self) -> str:
        """Empty from the loss of the database until the next period begins."""
        is_intact = self._losses_before == self._store.outages
        return self._period.period_id if self._period and is_intact else ""

    def runs_alongside(self, period_id: str) -> bool:
        """Whether what a node committed in that period is in the database that this one has."""
        return period_id in self._alongside and self._covers(self._time.now())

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
        if self._period is not None and self.clock_agrees and not self._deployment.misfit:
            with suppress(StoreError, TimeoutError):
                await asyncio.wait_for(
                    self._store.write(uptime.save, self._period._replace(stopped=True)),
                    GOODBYE_SECONDS,
                )

    async def _beat(self) -> None:
        await self._store.commits.current_batch()  # a node whose appends hang is not serving
        await self._time.synchronise(self._store)
        now, agrees = self._time.now(), abs(self._time.skew) <= SKEW_LIMIT
        last = self._period if self._covers(now) and agrees == self.clock_agrees else None
        await self._deployment.refresh()
        await self._vouch(last, now, agrees)
        if agrees != self.clock_agrees:
            self.clock_agrees = agrees
            if agrees:
                logger.info("This node's clock agrees with the database's again")
            else:
                logger.warning("This node is unready, since %s", self.clock_trouble)
            self.on_clock_change.tell()

    async def _vouch(self, last: Period | None, now: int, agrees: bool) -> None:
        """A node with a wrong clock is unready, so players cannot count on reaching it."""
        losses, known_until = self._store.outages, self._outages_known_until
        since = min(last.ended_at if last else known_until, now - FAILURES_REMEMBERED)
        periods = await self._store.read(uptime.periods_since, since)
        period = self._deployment.new_period(now)
        if last is not None:
            period = last._replace(ended_at=max(now, last.ended_at))
        if agrees:
            if last is not None:
                self._require_still_there(last, periods)
            await self._store.write(uptime.save, period)
            self._store.last_writes.heartbeat = period.period_id, period.ended_at
        if agrees or last is None:
            self._outages_known_until = now
        self._period, self._losses_before = period, losses
        heard = {node.period_id: node.ended_at for node in self.nodes if last is not None}
        grown = {p.period_id for p in periods if p.ended_at > heard.get(p.period_id, p.ended_at)}
        self._alongside = grown | (self._alongside & heard.keys())
        self._look_at([*(each for each in periods if each.period_id != period.period_id), period])
        if last is None:
            self.outages.add_gaps(periods, known_until, until=now)
            self.on_return.tell()

    def _require_still_there(self, last: Period, periods: list[Period]) -> None:
        """Behind a pooler, another database can take over while no connection fails."""
        if not any(p.period_id == last.period_id and p.ended_at >= last.ended_at for p in periods):
            self._store.require_available()
            self._store.lose(lost := StoreUnavailable("The database has lost a heartbeat"))
            raise lost

    def _look_at(self, periods: list[Period]) -> None:
        own = periods[-1]
        self.failures = failures_in(periods, own.ended_at, self._time.stall_limit)
        self.nodes = uptime.live_among(periods, own.ended_at)
        heard = (n.ended_at for n in self.nodes if n.node_id not in (None, own.node_id))
        self.all_heard_until = min(
            (at for at in heard if own.ended_at - at <= SHORTEST_OUTAGE), default=NEVER
        )
