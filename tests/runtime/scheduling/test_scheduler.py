"""The order in which turns are given. How long they take is for `make bench-growth`."""

import asyncio

import pytest

from kozyr.match.model import PLATFORM, PLAYER, Actor
from kozyr.runtime.callers import Caller
from kozyr.runtime.scheduling import scheduler as rules
from kozyr.runtime.scheduling.scheduler import GRANT, SAVINGS, SLICE_ALONE, Scheduler


def player(name, tenant="club"):
    return Caller(tenant, Actor(PLAYER, name))


def platform(tenant, name="shop"):
    return Caller(tenant, Actor(PLATFORM, name))


@pytest.fixture
def scheduler(monkeypatch):
    """Shares do not grow back, and everybody counts as active, however slowly a test runs."""
    monkeypatch.setattr(rules, "SHARE", 1e-6)
    monkeypatch.setattr(rules, "ACTIVE_FOR", 3600)
    monkeypatch.setattr(rules, "PAUSE", 0.001)
    return Scheduler()


async def served(scheduler, asking, cost=GRANT):
    """The callers in the order in which they got their turns."""
    order = []

    async def ask(caller):
        await scheduler.turn(caller, cost)
        order.append(caller)

    await asyncio.gather(*map(ask, asking))
    return order


async def use_up_shares(scheduler, *callers):
    for caller in callers:
        await scheduler.turn_on_credit(caller, SAVINGS)


async def test_a_player_within_their_share_passes_all_who_are_not(scheduler):
    greedy, ann = player("greedy"), player("ann")
    await use_up_shares(scheduler, greedy)
    assert (await served(scheduler, [greedy] * 10 + [ann]))[0] == ann


async def test_tenants_take_turns_in_the_slow_lane_however_many_players_they_have(scheduler):
    crowd, loner = [player(f"p{number}") for number in range(5)], player("ann", "other")
    await use_up_shares(scheduler, *crowd, loner)
    order = await served(scheduler, crowd * 4 + [loner] * 4)
    assert order[:12].count(loner) == 4
    assert {*order[:10]} == {*crowd, loner}


async def test_work_on_credit_is_paid_for_before_the_next_turn(scheduler):
    debtor, other = player("debtor"), player("other")
    await use_up_shares(scheduler, debtor, other)
    await scheduler.turn_on_credit(debtor, 10 * GRANT)
    assert (await served(scheduler, [debtor] + [other] * 5))[-1] == debtor


async def test_a_tenants_backlog_holds_up_neither_another_tenant_nor_its_other_callers(scheduler):
    gateway, neighbour, colleague = platform("club"), platform("other"), platform("club", "desk")
    order = await served(scheduler, [gateway] * 500 + [colleague, neighbour])
    first_slice = SLICE_ALONE / GRANT + 1
    assert order.index(neighbour) <= first_slice
    assert order.index(colleague) <= first_slice + 3


async def test_a_caller_who_has_gone_loses_its_turn_and_blocks_nobody(scheduler):
    for caller in (player("ann"), platform("club")):
        await use_up_shares(scheduler, caller)
        gone = [asyncio.create_task(scheduler.turn(caller, SLICE_ALONE)) for _ in range(3)]
        await asyncio.sleep(0)
        for task in gone:
            task.cancel()
        assert await served(scheduler, [caller]) == [caller]


async def test_only_a_tenant_that_uses_up_slice_after_slice_is_overloaded(scheduler, monkeypatch):
    monkeypatch.setattr(rules, "OVERLOADED_AFTER", 0)
    flood = asyncio.create_task(served(scheduler, [platform("club")] * 500))
    await served(scheduler, [platform("other")])
    for _ in range(3):
        await asyncio.sleep(0)
    assert (scheduler.is_overloaded("club"), scheduler.is_overloaded("other")) == (True, False)

    await flood
    for _ in range(3):
        await asyncio.sleep(0)
    assert not scheduler.is_overloaded("club")
