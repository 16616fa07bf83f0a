"""P8: callers and tenants share a node that has more to do than it can."""

import asyncio
import time
from contextlib import AsyncExitStack

import grpc
import pytest

from kozyr.runtime.matches.loading import Loader
from kozyr.runtime.scheduling import costs, scheduler
from kozyr.v1.match_service_pb2 import SessionRequest
from tests.support.calls import Users, details_of, move, refused
from tests.support.cluster import metrics_of, page, until, until_metric
from tests.support.held_commits import HeldCommits
from tests.support.servers import node_at

QUEUE = 20


@pytest.fixture
def node_settings():
    return {"limits": {"max_queued_commands": QUEUE}}


async def flood(user, match_id, count, **fields):
    session = user.Session()
    play = {"match_id": match_id, "move": move("attack 7C"), "request_id": "r", **fields}
    await session.write(SessionRequest(commands=[{"play": play}] * count))
    await session.done_writing()
    return session


async def outcomes(session):
    return [reply.refusal.reason or "OK" async for batch in session for reply in batch.replies]


async def test_a_full_queue_refuses_whoever_filled_it_and_nobody_else(
    table, node, users, ann, monkeypatch
):
    held = HeldCommits(node, monkeypatch)
    session = await flood(ann, table, QUEUE + 5)
    await until_metric(node.http_address, "kozyr_refusals_total{OVERLOADED}", 5)

    await users("vera").ListMatches()
    await users("vera", tenant="other").ListMatches()
    with refused("OVERLOADED"):
        await ann.ListMatches()

    held.let_go.set()
    assert await outcomes(session) == ["OVERLOADED"] * 5 + ["OK"] * QUEUE
    assert (await metrics_of(node.http_address))["kozyr_queued_commands"] == 0


async def test_new_matches_are_refused_before_anything_else(
    table, node, users, ann, boris, monkeypatch
):
    held = HeldCommits(node, monkeypatch)
    session = await flood(ann, table, QUEUE // 2 + 1)
    await until_metric(node.http_address, "kozyr_queued_commands", QUEUE // 2 + 1)

    for call in (
        boris.create(),
        boris.Rematch(match_id=table),
        boris.QuickMatch(rules={"durak": {}}).read(),
    ):
        with refused("OVERLOADED", "UNAVAILABLE") as caught:
            await call
        assert details_of(caught.value)[1].retry_delay.seconds >= 1
    assert (await page(node.http_address, "/readyz")).status_code == 200
    taking = asyncio.create_task(boris.move(table, "take"))
    elsewhere = asyncio.create_task(users("vera", tenant="other").create())
    await until_metric(node.http_address, "kozyr_queued_commands", QUEUE // 2 + 3)

    held.let_go.set()
    assert (await taking, (await elsewhere).version) == (5, 1)
    await outcomes(session)
    await boris.create()


async def test_one_seat_does_not_hold_up_the_other(table, node, ann, boris, monkeypatch):
    held = HeldCommits(node, monkeypatch)
    session = await flood(ann, table, 10)
    await until_metric(node.http_address, "kozyr_queued_commands", 10)
    taking = asyncio.create_task(boris.move(table, "take"))
    await until_metric(node.http_address, "kozyr_queued_commands", 11)

    await held.let_one_go()  # her move, after which only his needs a commit
    waiting = (await metrics_of(node.http_address))["kozyr_queued_commands"]
    held.let_go.set()

    assert (await taking, await outcomes(session)) == (5, ["OK"] * 10)
    assert waiting >= 1 + 8  # his command, and all but one of her nine repeats


async def test_a_read_whose_caller_has_gone_is_dropped(table, node, ann, boris, monkeypatch):
    held, loads = HeldCommits(node, monkeypatch), []
    moving = asyncio.create_task(ann.move(table, "attack 7C"))
    await held.begun.wait()
    load = Loader.load
    monkeypatch.setattr(Loader, "load", lambda *given: loads.append(given) or load(*given))
    looking = asyncio.create_task(boris.look(table))
    await until_metric(node.http_address, "kozyr_queued_commands", 2)

    looking.cancel()
    await until_metric(node.http_address, "kozyr_queued_commands", 1)
    held.let_go.set()

    assert await moving == 4
    await node.matches.queues.drain()
    assert loads == []


async def test_a_node_stops_without_serving_those_who_wait_in_the_slow_lane(tmp_path, monkeypatch):
    monkeypatch.setattr(scheduler, "GRANT", 1e-9)
    monkeypatch.setattr(scheduler, "SHARE", 1e-6)
    monkeypatch.setattr(scheduler, "SAVINGS", 20.5 * costs.CALL)
    async with AsyncExitStack() as stack:
        async with node_at(tmp_path) as node:
            users = await stack.enter_async_context(Users(node.grpc_address, tmp_path))
            calls = [asyncio.ensure_future(users("ann").ListSigningKeys()) for _ in range(100)]
            await until(lambda: sum(call.done() for call in calls) == 20)
            await until_metric(node.http_address, "kozyr_queued_commands", 80)
        results = await asyncio.gather(*calls, return_exceptions=True)
    refusals = [details_of(each)[0].reason for each in results if isinstance(each, Exception)]
    assert refusals == ["SHUTTING_DOWN"] * 80


async def test_calls_that_grpc_has_held_too_long_are_dropped_unread(tmp_path):
    async with node_at(tmp_path, limits={"max_accept_seconds": 1}) as node:
        with grpc.insecure_channel(str(node.grpc_address)) as channel:
            play = channel.unary_unary("/kozyr.v1.MatchService/Play")
            calls = [play.future(b"") for _ in range(20)]
            time.sleep(2.5)  # noqa: ASYNC251 - the node shares this thread, and is as if busy
            await until(lambda: all(call.done() for call in calls))
            calls.append(play.future(b""))
            await until(calls[-1].done)

    *flood, later = (call.code().name for call in calls)
    assert (flood.count("CANCELLED") >= 18, later) == (True, "UNAUTHENTICATED")
