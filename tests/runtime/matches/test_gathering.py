"""Commands wait for each other only on a node that is flat out."""

import asyncio

import pytest

from kozyr.runtime.matches import gathering
from kozyr.runtime.matches.gathering import ENOUGH, Gatherer, Strain


async def added_turn_by_turn(count, flat_out):
    batches = []
    gatherer = Gatherer(batches.append, lambda: flat_out)
    for number in range(count):
        gatherer.add(number)
        await asyncio.sleep(0)
    return batches


@pytest.fixture
def endless_wait(monkeypatch):
    monkeypatch.setattr(gathering, "LONGEST_WAIT_SECONDS", 3600)


async def test_with_time_to_spare_nothing_waits(endless_wait):
    assert await added_turn_by_turn(3, flat_out=False) == [[0], [1], [2]]


async def test_flat_out_a_batch_goes_as_soon_as_it_is_big_enough(endless_wait):
    first, second = await added_turn_by_turn(2 * ENOUGH + 1, flat_out=True)
    assert (first, second) == (list(range(ENOUGH)), list(range(ENOUGH, 2 * ENOUGH)))


async def test_flat_out_a_lone_command_still_goes():
    batches = asyncio.Queue()
    Gatherer(batches.put_nowait, lambda: True).add("move")
    assert await batches.get() == ["move"]


def test_strain_follows_the_latest_sample():
    now = worked = 0
    strain, seen = Strain(lambda: now, lambda: worked), []
    for passed, working in [(0.01, 0.01), (0.2, 0.19), (0.01, 0), (0.2, 0.1), (1, 1), (60, 1)]:
        now, worked = now + passed, worked + working
        seen.append(strain.flat_out())
    assert seen == [False, True, True, False, True, False]
