"""Whose work runs next. Work waits for its turn here, and is charged before it is done.

Two rules hold. A player who has used up their share goes on in the slow lane, where all such
players take turns. And a tenant starts only a slice of work in each turn of the event loop.
"""

import asyncio
import time
from dataclasses import dataclass, field

from kozyr.concurrency.keyed_locks import KeyedLocks
from kozyr.concurrency.round_robin import RoundRobin
from kozyr.concurrency.token_buckets import TokenBuckets
from kozyr.core.refusals import shutting_down
from kozyr.runtime.callers import Caller
from kozyr.runtime.scheduling.costs import MS

# A player's share of each second, and how much of it can be saved up. No person needs as much.
SHARE, SAVINGS = 10 * MS, 50 * MS
# The slow lane grants this much at a time, and pauses before each grant while others are active.
GRANT, PAUSE = 1 * MS, 5 * MS
# A long slice makes for large commits, and a short one keeps another tenant's moves quick.
SLICE_ALONE, SLICE_AMONG_OTHERS = 25 * MS, 2 * MS
ACTIVE_FOR = 50 * MS  # after a caller's last work, which covers the answer to it
OVERLOADED_AFTER = 2.0  # seconds in which a tenant has used up every slice


@dataclass(slots=True)
class _BusyTenant:
    since: float
    spent: float = 0  # in this turn of the loop
    waiting: RoundRobin[tuple[asyncio.Future[None], float]] = field(default_factory=RoundRobin)


class Scheduler:
    def __init__(self) -> None:
        self._shares = TokenBuckets(SHARE, SAVINGS)
        self._caller_lanes, self._tenant_lanes = KeyedLocks(), KeyedLocks()
        self._slow_lane = asyncio.Lock()
        self._busy: dict[str, _BusyTenant] = {}
        self._slice = SLICE_ALONE
        self._last_tenant = ""
        self._tenant_changed_at = self._modest_caller_at = 0.0
        self._stopping = False

    async def turn(self, caller: Caller, cost: float) -> None:
        """Wait until the caller may do this much work. Its turns come in the order asked for."""
        if not self.within_share(caller, cost):
            await self._pass_slow_lane(caller, cost)
        elif waiting := self._start_on_credit(caller, cost):
            await waiting

    async def turn_on_credit(self, caller: Caller, cost: float) -> None:
        """For work that other callers may be waiting behind. Its caller's next turn pays for it."""
        if not self.within_share(caller, cost) and _is_recent(self._modest_caller_at):
            await asyncio.sleep(cost * PAUSE / GRANT)  # the slow lane's pace, without its queue
        if waiting := self._start_on_credit(caller, cost):
            await waiting

    def within_share(self, caller: Caller, cost: float) -> bool:
        balance = SAVINGS if caller.trusted else self._shares.balance(caller.key)
        if balance > SAVINGS / 2:
            self._modest_caller_at = time.monotonic()
            return True
        return balance >= cost and caller.key not in self._caller_lanes

    def is_overloaded(self, tenant: str) -> bool:
        busy = self._busy.get(tenant)
        return busy is not None and time.monotonic() - busy.since > OVERLOADED_AFTER

    def stop(self) -> None:
        """The slow lane refuses its work from now on."""
        self._stopping = True

    async def _pass_slow_lane(self, caller: Caller, cost: float) -> None:
        # Locks go to their waiters in order, so tenants take turns, and so do each one's callers.
        async with self._caller_lanes[caller.key]:
            self._shares.spend(caller.key, cost)
            while self._shares.balance(caller.key) < 0:
                async with self._tenant_lanes[caller.tenant], self._slow_lane:
                    if self._stopping:
                        raise shutting_down()
                    await asyncio.sleep(PAUSE if _is_recent(self._modest_caller_at) else 0)
                self._shares.spend(caller.key, -GRANT)
            if waiting := self._fit_into_slice(caller, cost):
                await waiting

    def _start_on_credit(self, caller: Caller, cost: float) -> asyncio.Future[None] | None:
        if not caller.trusted:
            self._shares.spend(caller.key, cost)
        return self._fit_into_slice(caller, cost)

    def _fit_into_slice(self, caller: Caller, cost: float) -> asyncio.Future[None] | None:
        """What to wait for, if the tenant's slice is used up."""
        if caller.tenant != self._last_tenant:
            self._last_tenant, self._tenant_changed_at = caller.tenant, time.monotonic()
        if (tenant := self._busy.get(caller.tenant)) is None:
            if not self._busy:
                asyncio.get_running_loop().call_soon(self._begin_next_slices)
            tenant = self._busy[caller.tenant] = _BusyTenant(since=time.monotonic())
        if tenant.spent >= self._slice:
            may_begin: asyncio.Future[None] = asyncio.get_running_loop().create_future()
            tenant.waiting.push(caller.key, (may_begin, cost))
            return may_begin
        tenant.spent += cost
        return None

    def _begin_next_slices(self) -> None:
        """Once in each turn of the loop, for as long as any tenant is busy."""
        for name in [name for name, tenant in self._busy.items() if tenant.spent < self._slice]:
            del self._busy[name]
        self._slice = SLICE_AMONG_OTHERS if _is_recent(self._tenant_changed_at) else SLICE_ALONE
        for tenant in self._busy.values():
            tenant.spent = 0
            while tenant.waiting and tenant.spent < self._slice:
                may_begin, cost = tenant.waiting.pop()
                if not may_begin.cancelled():
                    may_begin.set_result(None)
                    tenant.spent += cost
        if self._busy:
            asyncio.get_running_loop().call_soon(self._begin_next_slices)


def _is_recent(instant: float) -> bool:
    return time.monotonic() - instant < ACTIVE_FOR
