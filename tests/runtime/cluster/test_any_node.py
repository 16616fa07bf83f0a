"""Any node serves any call, with the log as the only arbiter."""

import asyncio

import grpc

from kozyr.core.refusals import Reason
from kozyr.match.model import PLATFORM, PLAYER, Actor, CommandEnvelope
from kozyr.match.times import SECOND
from kozyr.runtime.callers import Caller
from kozyr.v1.log_pb2 import Command
from kozyr.v1.match_pb2 import ENDING_PLAYED_OUT
from tests.support.calls import move, refused
from tests.support.cluster import member_at, metrics_of, play_across, seat_two, table_on, until
from tests.support.servers import ManualTime, eventually


async def test_whole_matches_with_a_player_on_each_node(pair):
    east, west = pair
    (durak,) = await play_across(east.users, west.users)
    (kozel,) = await play_across(west.users, east.users, game="kozel")

    for match_id in (durak, kozel):
        assert await east.users("ann").export(match_id) == await west.users("ann").export(match_id)


async def test_of_racing_moves_on_two_nodes_one_wins_and_the_other_is_judged_again(pair):
    east, west = pair
    for _ in range(5):
        match_id = await seat_two(
            east.users("ann"), west.users("boris"), east.users("shop", "platform")
        )
        await east.users("ann").look(match_id)

        results = await asyncio.gather(
            east.users("ann").move(match_id, "attack 7C"),
            west.users("ann").move(match_id, "attack 9H"),
            return_exceptions=True,
        )

        (loser,) = (result for result in results if result != 4)
        assert loser.code() == grpc.StatusCode.FAILED_PRECONDITION
        hers, his = [await member.users("ann").look(match_id) for member in pair]
        assert (hers.version, hers.hash) == (4, his.hash)


async def test_racing_joins_on_two_nodes_both_get_a_seat(pair):
    east, west = pair
    match_id = (await east.users("shop", "platform").create(max_seats=6)).match_id
    players = [pair[seat % 2].users(f"player{seat}") for seat in range(6)]

    await asyncio.gather(*(player.JoinMatch(match_id=match_id) for player in players))

    seats = [(await player.look(match_id)).seat for player in players]
    assert sorted(seats) == list(range(6))
    assert (await west.users("player0").look(match_id)).version == 7


async def test_p2_a_request_id_retried_on_another_node_takes_effect_once(pair):
    east, west = pair
    match_id = await table_on(east.users)
    await west.users("ann").look(match_id)

    twice = [m.users("ann").move(match_id, "attack 7C", request_id="first") for m in pair]
    assert await asyncio.gather(*twice) == [4, 4]
    await east.users("boris").move(match_id, "take")

    assert await west.users("ann").move(match_id, "attack 7C", request_id="first") == 4
    with refused("REQUEST_ID_REUSED"):
        await west.users("ann").move(match_id, "attack 7D", request_id="first")


async def test_p2_a_creation_sent_to_two_nodes_makes_one_match_with_one_seed(pair):
    request = {"request_id": "table-1", "settings": {"rules": {"durak": {}}}}

    first, second = await asyncio.gather(*(m.users("ann").CreateMatch(**request) for m in pair))

    assert first.match == second.match


async def test_a_stale_cache_neither_refuses_a_good_move_nor_serves_an_old_view(pair):
    east, west = pair
    match_id = await table_on(west.users)
    cached = west.node.matches.cache.get(match_id)

    await east.users("ann").move(match_id, "attack 7C")
    assert cached.match.version == 3
    assert await west.users("boris").move(match_id, "take") == 5

    assert east.node.matches.cache.get(match_id).match.version == 4
    assert (await east.users("ann").look(match_id)).version == 5


async def test_a_stale_cache_does_not_let_a_card_be_played_twice(pair):
    east, west = pair
    match_id = await table_on(west.users)
    await east.users("ann").move(match_id, "attack 7C")

    with refused("NOT_YOUR_TURN"):
        await west.users("ann").move(match_id, "attack 7C")

    assert (await metrics_of(west.node.http_address))["kozyr_append_conflicts_total"] == 1


async def test_a_move_that_lost_its_version_stays_ahead_of_those_sent_after_it(pair):
    east, west = pair
    match_id = await table_on(west.users)
    await west.users("ann").move(match_id, "attack 7C")
    await west.users("boris").move(match_id, "take")
    await east.users("ann").look(match_id)
    await west.users("ann").move(match_id, "attack 7D")
    assert east.node.matches.cache.get(match_id).match.version == 5

    def envelope(player, text):
        return CommandEnvelope(Actor(PLAYER, player), Command(play=Command.Play(move=move(text))))

    shop = Caller("default", Actor(PLATFORM, "shop"))
    # The first fits the stale cache as well, and the second is refused once the first is in.
    resigned, too_late = await asyncio.gather(
        east.node.matches.commands.execute(shop, match_id, envelope("boris", "resign")),
        east.node.matches.commands.execute(shop, match_id, envelope("ann", "resign")),
        return_exceptions=True,
    )

    assert (resigned.version, too_late.reason) == (7, Reason.MATCH_OVER)
    assert (await metrics_of(east.node.http_address))["kozyr_append_conflicts_total"] == 1
    assert match_id not in east.node.matches.queues


async def result_of(match_id, member):
    match = (await member.users("shop", "platform").GetMatch(match_id=match_id)).match
    return match.HasField("result") and match.result


async def test_p7_another_node_runs_the_clock_of_one_that_has_gone(tmp_path, url):
    time, clock = ManualTime(), {"move_time": {"seconds": 10}, "on_timeout": "ON_TIMEOUT_FORFEIT"}
    async with member_at(tmp_path, url, time=time) as survivor:
        async with member_at(tmp_path, url, time=time) as doomed:
            match_id = await table_on(doomed.users, clock=clock)

        async def over():
            time.advance(SECOND)
            return await result_of(match_id, survivor)

        assert (await eventually(over)).seat_places == [2, 1]


async def test_p7_another_node_makes_the_move_of_a_bot_that_died_thinking(tmp_path, url):
    time, stopped_time = ManualTime(), ManualTime()
    async with member_at(tmp_path, url, time=time) as survivor:
        slow = {"bot_pause_ms": 1000}
        async with member_at(tmp_path, url, time=stopped_time, server=slow) as doomed:
            bots = [{"bot": "BOT_LEVEL_EASY"}] * 2
            shop = doomed.users("shop", "platform")
            match_id = (await shop.create(options={"deck": 24}, seats=bots)).match_id
            await until(lambda: doomed.node.matches.cache.get(match_id).match.waiting_on)

        async def over():
            time.advance(SECOND)
            return await result_of(match_id, survivor)

        assert (await eventually(over)).ending == ENDING_PLAYED_OUT
