"""P9: time in which no node could commit is nobody's time."""

import asyncio
from functools import partial

import pytest

from kozyr.audit.verify import verify
from kozyr.match.times import SECOND, milliseconds
from kozyr.node.keyring import Keyring
from kozyr.runtime.clocks.outages import Outages
from kozyr.runtime.clocks.time_source import SystemTime
from kozyr.store.log.uptime import Period
from kozyr.v1 import match_pb2 as pb
from tests.support.cluster import heartbeat, locked_log, member_at, table_on, until
from tests.support.platform_calls import found, names_in, queued
from tests.support.postgres import PostgresServer
from tests.support.servers import ManualTime

WITH_A_BANK = {"move_time": {"seconds": 10}, "bank": {"seconds": 300}}
FORFEIT = {"move_time": {"seconds": 30}, "on_timeout": "ON_TIMEOUT_FORFEIT"}
MINUTE = {"seconds": 60}


@pytest.fixture
def clock():
    return ManualTime()


@pytest.fixture
def serving(tmp_path, database_url, clock):
    return partial(member_at, tmp_path, database_url, time=clock)


async def serve_for(node, clock, seconds):
    clock.advance(int(seconds * SECOND), wake=False)
    await heartbeat(node)
    await node.deadlines.sweep()


def kinds(update):
    return [event.WhichOneof("kind") for event in update.events]


def banks(update):
    return [bank.seconds for bank in update.turn.banks]


async def ending_of(player, match_id):
    return (await player.GetMatch(match_id=match_id)).match.result.ending


async def test_a_move_right_after_a_restart_costs_no_bank_and_verifies(serving, clock, tmp_path):
    async with serving() as (_, users):
        match_id = await table_on(users, clock=WITH_A_BANK)
    clock.advance(120 * SECOND)

    async with serving() as (_, users):
        ann = users("ann")
        assert await ann.move(match_id, "attack 7C", seen_version=3) == 5
        assert kinds(await ann.look(match_id, version=4)) == ["deadline_extended"]
        assert banks(await ann.look(match_id)) == [300, 300]
        assert await users("boris").move(match_id, "resign") == 6  # one outage, one extension

        keys = [signer.public_key for signer in Keyring(tmp_path).signers()]
        assert verify(await ann.export(match_id), keys=keys).verified


async def test_a_watcher_sees_the_true_deadline_without_a_move(serving, clock):
    async with serving() as (_, users):
        match_id = await table_on(users, clock=WITH_A_BANK)
    clock.advance(120 * SECOND)

    async with serving() as (_, users):
        update = await anext(users("boris").updates(match_id, after_version=3))
        assert milliseconds(update.turn.deadline) == clock.now() + 310 * SECOND


async def test_a_plain_read_shows_the_deadline_that_is_enforced(serving, clock):
    async with serving() as (_, users):
        match_id = await table_on(users, clock=FORFEIT)
    clock.advance(10 * SECOND)

    async with serving() as (node, users):
        shown = milliseconds((await users("boris").look(match_id)).turn.deadline)
        assert shown == clock.now() + 30 * SECOND
        await serve_for(node, clock, 29.999)
        assert not await ending_of(users("ann"), match_id)
        await serve_for(node, clock, 0.001)
        assert await ending_of(users("ann"), match_id) == pb.ENDING_FORFEITED


async def test_an_overdue_turn_that_nobody_watches_begins_again_once(serving, clock):
    async with serving() as (_, users):
        match_id = await table_on(users, clock=FORFEIT)
    clock.advance(120 * SECOND)

    async with serving() as (node, users):
        await serve_for(node, clock, 2)
        await serve_for(node, clock, 29.999)
        assert kinds(await users("ann").look(match_id)) == ["deadline_extended"]
        await serve_for(node, clock, 0.001)
        assert await ending_of(users("ann"), match_id) == pb.ENDING_FORFEITED


@pytest.mark.parametrize("down_for", [20, 120])
async def test_waits_are_put_off_by_each_outage_across_restarts(serving, clock, down_for):
    async with serving() as (node, users):
        idle = await table_on(users, abandon_after=MINUTE)
        empty = (await users("ann").create(start_within=MINUTE)).match_id
        await serve_for(node, clock, 10)
    clock.advance(down_for * SECOND)
    async with serving() as (node, users):
        await serve_for(node, clock, 10)
    clock.advance(down_for * SECOND)

    async with serving() as (node, users):
        await serve_for(node, clock, 39.999)
        assert [await ending_of(users("ann"), each) for each in (idle, empty)] == [0, 0]
        await serve_for(node, clock, 0.001)
        assert await ending_of(users("ann"), idle) == pb.ENDING_ABANDONED
        assert await ending_of(users("ann"), empty) == pb.ENDING_NEVER_STARTED


async def test_a_sweep_waits_for_the_one_that_holds_the_claims(tmp_path, url, clock):
    async with member_at(tmp_path, url, time=clock) as (node, users):
        match_id = await table_on(users, clock=FORFEIT)
        clock.advance(30 * SECOND, wake=False)
        async with locked_log(url) as held_up:
            first = asyncio.create_task(node.deadlines.sweep())
            await held_up()
            second = asyncio.create_task(node.deadlines.sweep())
            done, _ = await asyncio.wait([second], timeout=0.2)
        await asyncio.gather(first, second)

        assert not done
        assert await ending_of(users("ann"), match_id) == pb.ENDING_FORFEITED


async def test_a_stalled_node_gives_the_time_back(node, users, clock):
    match_id, idle = (
        await table_on(users, clock=FORFEIT),
        await table_on(users, abandon_after=MINUTE),
    )
    watching = users("boris").updates(match_id)
    await anext(watching)

    clock.stall_limit = SystemTime.stall_limit
    for seconds in (120, 1, 1, 1):
        await serve_for(node, clock, seconds)

    assert kinds(await anext(watching)) == ["deadline_extended"]
    assert [await ending_of(users("ann"), each) for each in (match_id, idle)] == [0, 0]


async def test_a_node_whose_appends_hang_counts_as_away(tmp_path, url, clock):
    async with member_at(tmp_path, url, time=clock) as (node, users):
        waiting, hanging = await table_on(users, clock=WITH_A_BANK), await table_on(users)
        clock.stall_limit = SystemTime.stall_limit
        async with locked_log(url) as held_up:
            move = asyncio.create_task(users("ann").move(hanging, "attack 7C"))
            await held_up()
            for _ in range(20):
                clock.advance(SECOND, wake=False)
                await asyncio.wait([asyncio.create_task(node.matches.uptime.beat())], timeout=0.05)
        await move

        await users("ann").move(waiting, "attack 7C")
        assert banks(await users("ann").look(waiting)) == [300, 300]


async def test_a_lost_database_costs_no_bank(tmp_path, clock):
    with PostgresServer(fsync="off") as postgres:
        async with member_at(tmp_path, postgres.new_database(), time=clock) as (node, users):
            match_id, store = await table_on(users, clock=WITH_A_BANK), node.matches.store
            postgres.stop()
            await until(lambda: not store.available)
            clock.advance(120 * SECOND)
            postgres.start()
            await until(lambda: store.available)

            await users("ann").move(match_id, "attack 7C")
            assert banks(await users("ann").look(match_id)) == [300, 300]


async def test_restarting_one_node_of_two_gives_nobody_a_fresh_clock(tmp_path, url, clock):
    start = partial(member_at, tmp_path, url, time=clock)
    async with start() as (steady, _):
        async with start() as (_, users):
            match_id = await table_on(users, clock=WITH_A_BANK)
        await serve_for(steady, clock, 120)

        async with start() as (_, users):
            assert await users("ann").move(match_id, "attack 7C") == 4
            assert banks(await users("ann").look(match_id)) == [190, 300]


async def test_an_outage_neither_brings_the_bots_nor_ends_a_place_in_the_queue(serving, clock):
    wish = {"request_id": "mine", "bots_after": {"seconds": 20}}
    async with serving() as (_, users):
        queued_at, stream = clock.now(), await queued(users("ann"), **wish)
        stream.cancel()
    clock.advance(3600 * SECOND)

    async with serving() as (_, users):
        stream = users("ann").QuickMatch(rules={"durak": {}}, **wish)
        assert milliseconds((await stream.read()).queued.queue_time) == queued_at
        await queued(users("boris"))
        assert names_in(await found(stream)) == ["ann", "boris"]


def test_only_what_no_period_covers_is_an_outage():
    outages, spans = Outages(), [(0, 10), (2, 4), (11, 20), (30, 35), (33, 40)]
    periods = [Period("", began * SECOND, ended * SECOND) for began, ended in spans]

    outages.add_gaps(periods, since=0, until=45 * SECOND)

    assert [outages.time_lost_since(s * SECOND) / SECOND for s in (0, 25, 42, 45)] == [15, 10, 3, 0]
    ago = [outages.uptime_ago(s * SECOND, now=50 * SECOND) / SECOND for s in (4, 6, 16)]
    assert ago == [46, 39, 19]
