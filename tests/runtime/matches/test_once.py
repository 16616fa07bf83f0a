"""P1 and P2: nothing is shown before it is committed, and a retry takes effect once."""

import asyncio
import socket
from contextlib import AsyncExitStack

import pytest

from tests.support.calls import Users, position, refused
from tests.support.cluster import member_at, table_on, until_health, until_metric
from tests.support.held_commits import HeldCommits
from tests.support.servers import eventually, node_at


async def test_p1_nobody_hears_of_a_move_until_it_is_committed(
    table, node, ann, boris, monkeypatch
):
    stream = boris.updates(table)
    await anext(stream)
    held = HeldCommits(node, monkeypatch)
    answer = asyncio.create_task(ann.move(table, "attack 7C"))
    shown = asyncio.ensure_future(anext(stream))
    await held.begun.wait()

    await boris.ListMatches()  # a round trip on the same connection, behind anything already sent
    assert not answer.done()
    assert not shown.done()

    held.let_go.set()
    assert await answer == (await shown).version == 4


async def test_a_caller_who_hangs_up_does_not_stop_the_commit(table, node, ann, boris, monkeypatch):
    stream = boris.updates(table)
    await anext(stream)
    held = HeldCommits(node, monkeypatch)
    answer = asyncio.create_task(ann.move(table, "attack 7C", request_id="r"))
    await held.begun.wait()
    answer.cancel()
    await boris.ListMatches()

    held.let_go.set()

    assert (await anext(stream)).version == 4
    assert await ann.move(table, "attack 7C", request_id="r") == 4


async def test_a_commit_whose_answer_was_lost_is_found_by_the_retry(table, node, ann, monkeypatch):
    held = HeldCommits(node, monkeypatch)
    held.lose_answer = True
    held.let_go.set()
    with refused("STORE_UNAVAILABLE", "UNAVAILABLE"):
        await ann.move(table, "attack 7C", request_id="r")

    await until_health(node.grpc_address, node.http_address, ready=True)
    assert await ann.move(table, "attack 7C", request_id="r") == 4
    assert held.batches == [1]


@pytest.mark.parametrize("caller_waits", [True, False], ids=["answered", "hung up"])
async def test_a_node_that_stops_waits_for_a_move_on_its_way_to_the_log(
    tmp_path, database_url, monkeypatch, caller_waits
):
    async def commit_once_the_node_is_stopping():
        with refused("SHUTTING_DOWN"):
            await anext(stream)
        if not caller_waits:
            answer.cancel()
            await eventually(port_is_closed)
        held.let_go.set()

    async def port_is_closed():
        try:
            socket.create_connection(node.grpc_address).close()
        except ConnectionRefusedError:
            return True

    async with AsyncExitStack() as callers, node_at(tmp_path, database_url) as node:
        users = await callers.enter_async_context(Users(node.grpc_address, tmp_path))
        table = await table_on(users)
        stream = users("boris").updates(table)
        await anext(stream)
        held = HeldCommits(node, monkeypatch)
        answer = asyncio.create_task(users("ann").move(table, "attack 7C"))
        await held.begun.wait()
        committing = asyncio.create_task(commit_once_the_node_is_stopping())

    assert held.let_go.is_set()
    await committing
    if caller_waits:
        assert await answer == 4
    async with member_at(tmp_path, database_url) as (_, users):
        assert (await users("ann").look(table)).version == 4


async def test_commands_that_arrive_during_a_commit_share_the_next(node, shop, monkeypatch):
    held = HeldCommits(node, monkeypatch)
    first = asyncio.create_task(shop.create())
    await held.begun.wait()
    others = [asyncio.create_task(shop.create()) for _ in range(20)]

    await held.until_waiting(20)
    held.let_go.set()
    await asyncio.gather(first, *others)
    assert held.batches == [1, 20]


async def test_p2_copies_of_a_move_sent_together_count_once(table, ann):
    versions = await asyncio.gather(
        *(ann.move(table, "attack 7C", request_id="r") for _ in range(9))
    )
    assert set(versions) == {4}
    assert (await ann.look(table)).version == 4


async def test_p2_an_id_belongs_to_one_command_of_one_caller(table, ann, boris):
    with refused("CARD_NOT_HELD"):
        await ann.move(table, "attack AS", request_id="r")
    await ann.move(table, "attack 7C", request_id="r")  # the refusal was not remembered
    assert await boris.move(table, "beat 7C 8C", request_id="r") == 5
    with refused("REQUEST_ID_REUSED", "ALREADY_EXISTS"):
        await ann.move(table, "attack 7D", request_id="r")


async def test_p2_every_command_gets_the_same_answer_after_a_restart(tmp_path, database_url):
    async def story():
        async with (
            node_at(tmp_path, database_url) as node,
            Users(node.grpc_address, tmp_path) as users,
        ):
            shop, ann = users("shop", "platform"), users("ann")
            asked = {"settings": {"rules": {"durak": {}}}, "script": [position("7C", "8C 9C")]}
            created = await shop.CreateMatch(request_id="new", labels={"stake": "5"}, **asked)
            with refused("REQUEST_ID_REUSED"):
                await shop.CreateMatch(request_id="new", labels={"stake": "500"}, **asked)
            at = {"match_id": created.match.match_id}
            return [
                created,
                await ann.JoinMatch(request_id="1", seed=bytes(32), **at),
                await ann.LeaveMatch(request_id="2", **at),
                await ann.JoinMatch(request_id="3", **at),
                await shop.JoinMatch(request_id="4", player_id="boris", **at),
                await ann.move(text="attack 7C", request_id="5", **at),
                await shop.AbortMatch(request_id="6", reason="closing", **at),
            ]

    assert await story() == await story()


async def test_p2_a_rule_that_came_later_does_not_refuse_a_retry(ann, shop):
    async def story():
        created = await ann.CreateMatch(request_id="1", settings={"rules": {"durak": {}}})
        at = {"match_id": created.match.match_id}
        return (
            created,
            await ann.JoinMatch(request_id="2", **at),
            await ann.LeaveMatch(request_id="3", **at),
        )

    first = await story()
    await shop.SetTenantPolicy(
        policy={f"reserve_{what}": True for what in ("create", "join", "leave")}
    )

    assert await story() == first
    with refused("RESERVED_TO_PLATFORM"):
        await ann.JoinMatch(request_id="4", match_id=first[0].match.match_id)


async def test_a_late_move_is_stale_but_a_simultaneous_one_counts(users, shop):
    script = [position("7C 9D 6H", "8C 9C KS AS", "7D QH")]
    options = {"throw_order": "THROW_ORDER_FREE"}
    match_id = (await shop.create(options=options, max_seats=3, script=script)).match_id
    ann, boris, clara = players = [users(name) for name in ("ann", "boris", "clara")]
    for player in players:
        await player.JoinMatch(match_id=match_id)
    seen = await ann.move(match_id, "attack 7C")

    await clara.move(match_id, "attack 7D", seen_version=seen)
    await boris.move(match_id, "take", seen_version=seen)
    await ann.move(match_id, "pass", seen_version=seen)
    await clara.move(match_id, "pass", seen_version=seen)

    with refused("STALE_MOVE", "ABORTED"):
        await clara.move(match_id, "attack QH", seen_version=seen)
    await clara.move(match_id, "resign", seen_version=seen)


@pytest.mark.parametrize("room", [0, 2])
async def test_p5_a_match_that_left_the_cache_goes_on_as_if_it_had_not(
    tmp_path, database_url, room
):
    async with (
        node_at(tmp_path, database_url, limits={"max_cached_matches": room}) as node,
        Users(node.grpc_address, tmp_path) as users,
    ):
        ann = users("ann")
        match_id = (await ann.create()).match_id
        joined = await ann.JoinMatch(match_id=match_id, request_id="r")
        for _ in range(5):
            await ann.create()
        await until_metric(node.http_address, "kozyr_cached_matches", room)

        assert await ann.JoinMatch(match_id=match_id, request_id="r") == joined
        with refused("ALREADY_SEATED"):
            await ann.JoinMatch(match_id=match_id)
