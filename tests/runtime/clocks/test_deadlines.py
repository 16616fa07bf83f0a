"""P7. Time moves only when a test moves it."""

import asyncio
from contextlib import asynccontextmanager

import grpc
import pytest

from kozyr.match.times import DAY, HOUR, SECOND, milliseconds
from kozyr.v1 import match_pb2 as pb
from tests.support.calls import OVER, Users, cards, position, refused
from tests.support.servers import ManualTime, node_at

HANDS = ("7C 7D 9H KD", "8C 6D AH QD")


@pytest.fixture
def clock():
    return ManualTime()


@pytest.fixture
def wait(node, clock):
    async def let_pass(seconds):
        clock.advance(int(seconds * SECOND), wake=False)
        await node.deadlines.sweep()

    return let_pass


def time_control(move=10, bank=0, **fields):
    return {"move_time": {"seconds": move}, "bank": {"seconds": bank}, **fields}


async def seated(users, hands=HANDS, game="durak", **settings):
    shop, script = users("shop", "platform"), [position(*hands)] if hands else []
    seats = settings.pop("max_seats", len(hands or HANDS))
    match_id = (await shop.create(game, script=script, max_seats=seats, **settings)).match_id
    for name in ("ann", "boris", "clara", "dmitri")[:seats]:
        await users(name).JoinMatch(match_id=match_id)
    return match_id


def kinds(update):
    return [
        event.game.durak.WhichOneof("kind") if event.HasField("game") else event.WhichOneof("kind")
        for event in update.events
    ]


def time_left(update):
    return (milliseconds(update.turn.deadline) - milliseconds(update.server_time)) / SECOND


async def test_a_harmless_move_is_made_at_the_deadline_and_not_before(users, ann, wait):
    match_id = await seated(users, clock=time_control())
    await wait(9.999)
    assert time_left(await ann.look(match_id)) == 0.001

    await wait(0.001)
    led = await ann.look(match_id)
    assert (kinds(led), time_left(led)) == (["timed_out", "attacked"], 10)
    assert led.view.durak.table[0].target == cards("7C")[0]
    await wait(10)
    assert kinds(await ann.look(match_id)) == ["timed_out", "took"]


async def test_the_bank_runs_only_once_the_moves_time_is_up(users, ann, boris, wait):
    match_id = await seated(users, clock=time_control(bank=60))
    await wait(25)
    await ann.move(match_id, "attack 7C")
    await wait(9)
    await boris.move(match_id, "beat 7C 8C")

    update = await ann.look(match_id)
    assert [bank.seconds for bank in update.turn.banks] == [45, 60]
    assert time_left(update) == 55
    await wait(55)
    assert [bank.seconds for bank in (await ann.look(match_id)).turn.banks] == [0, 60]


async def test_a_turn_that_is_due_sooner_than_the_last_is_not_missed(users, ann, boris, wait):
    match_id = await seated(users, clock=time_control(bank=60))
    await wait(70)  # Ann's bank is gone, and Boris has 70 seconds
    await boris.move(match_id, "beat 7C 8C")
    await wait(10)
    assert kinds(await ann.look(match_id))[:2] == ["timed_out", "passed"]


async def test_free_throwers_share_one_deadline(users, ann, boris, wait):
    hands, free = (*HANDS, "JC JD", "KC KH"), {"throw_order": "THROW_ORDER_FREE"}
    match_id = await seated(users, hands, options=free, clock=time_control(bank=60))
    await ann.move(match_id, "attack 7C")
    version = await boris.move(match_id, "beat 7C 8C")
    await wait(6)
    await users("clara").move(match_id, "pass")

    update = await ann.look(match_id)
    assert (list(update.waiting_on), time_left(update)) == ([0, 3], 4)
    await wait(4)
    update = await ann.look(match_id)
    assert (update.version, list(update.turn.timeouts)) == (version + 3, [1, 0, 0, 1])
    assert [bank.seconds for bank in update.turn.banks] == [60] * 4


async def test_a_seat_may_forfeit(users, ann, wait):
    match_id = await seated(users, clock=time_control(on_timeout="ON_TIMEOUT_FORFEIT"))
    await wait(10)
    result = (await ann.GetMatch(match_id=match_id)).match.result
    assert (result.ending, list(result.seat_places)) == (pb.ENDING_FORFEITED, [2, 1])


async def test_a_bot_takes_over_after_timeouts_in_a_row_until_the_player_moves(tmp_path, clock):
    async with (
        node_at(tmp_path, time=clock, server={"bot_pause_ms": 500}) as node,
        Users(node.grpc_address, tmp_path) as users,
    ):
        ann, boris = users("ann"), users("boris")
        match_id = await seated(users, clock=time_control(on_timeout="ON_TIMEOUT_BOT"))
        for reply in ("beat 7C 8C", "attack 6D"):
            clock.advance(10 * SECOND, wake=False)
            await node.deadlines.sweep()
            timed_out = await ann.look(match_id)
            await boris.move(match_id, reply)
        assert kinds(timed_out)[:3] == ["timed_out", "bot_took_over", "passed"]
        assert (await ann.GetMatch(match_id=match_id)).match.seats[0].stand_in

        await ann.move(match_id, "take")

        back = await ann.GetMatch(match_id=match_id)
        assert kinds(back.update) == ["player_returned", "took"]
        assert (back.match.seats[0].stand_in, back.update.turn.timeouts[0]) == (False, 0)


@pytest.mark.parametrize("head_start", [0, 2, 4, 8])
async def test_a_move_that_races_its_timeout_gives_one_outcome(users, ann, wait, head_start):
    match_id = await seated(users, clock=time_control())

    async def move_late():
        for _ in range(head_start):
            await ann.ListSigningKeys()
        await ann.move(match_id, "attack 9H")

    _, outcome = await asyncio.gather(wait(10), move_late(), return_exceptions=True)

    update = await ann.look(match_id)
    assert update.version == 4
    assert ("timed_out" in kinds(update)) == isinstance(outcome, grpc.aio.AioRpcError)


async def test_a_table_plays_on_and_the_quitter_is_last(users, ann, boris):
    match_id = await seated(users, None, max_seats=3, play_on=True)
    await boris.move(match_id, "resign")
    with refused("NOT_YOUR_TURN"):
        await boris.move(match_id, "resign")

    seen, _ = await asyncio.gather(ann.play_out(match_id), users("clara").play_out(match_id))

    match = seen[-1].match
    assert (match.result.ending, match.seats[1].quit) == (pb.ENDING_PLAYED_OUT, True)
    assert (match.result.seat_places[1], match.result.sides[1].lost) == (3, True)
    assert match.rated


async def test_the_last_player_to_quit_ends_the_match_ahead_of_the_first(users, ann, boris):
    match_id = await seated(users, None, "kozel", options={"penalty_limit": 60}, play_on=True)
    await boris.move(match_id, "resign")
    await ann.move(match_id, "resign")
    result = (await ann.GetMatch(match_id=match_id)).match.result
    assert [(side.place, side.lost) for side in result.sides] == [(1, False), (2, True)]


async def test_a_match_that_never_starts_names_who_did_not_come(ann, wait):
    match_id = (await ann.create(seats=[{"player_id": "boris"}, {"player_id": "ann"}])).match_id
    await wait(HOUR / SECOND - 1)
    await ann.JoinMatch(match_id=match_id)
    await wait(1)

    match = (await ann.GetMatch(match_id=match_id)).match
    assert (match.result.ending, match.result.absent_player_ids) == (
        pb.ENDING_NEVER_STARTED,
        ["boris"],
    )
    assert len(match.seeds.server_seed) == 32


async def test_a_match_without_a_clock_is_abandoned_a_day_after_its_last_move(users, ann, wait):
    match_id = await seated(users)
    await wait(DAY / SECOND - 1)
    await ann.move(match_id, "attack 7C")
    await wait(DAY / SECOND - 1)
    assert (await ann.look(match_id)).status == pb.STATUS_PLAYING

    await wait(1)
    result = (await ann.GetMatch(match_id=match_id)).match.result
    assert (result.ending, result.absent_player_ids) == (pb.ENDING_ABANDONED, ["boris"])


@pytest.fixture
def restarted(tmp_path, database_url, clock):
    @asynccontextmanager
    async def run(**server):
        async with (
            node_at(tmp_path, database_url, clock, server=server) as node,
            Users(node.grpc_address, tmp_path) as users,
        ):
            yield node, users

    return run


@pytest.mark.parametrize("down_for", [9, 3600])
async def test_nobody_loses_on_time_because_the_server_was_down(restarted, clock, down_for):
    async with restarted() as (node, users):
        match_id = await seated(users, clock=time_control(on_timeout="ON_TIMEOUT_FORFEIT"))
    clock.advance(down_for * SECOND)

    async with restarted() as (node, users):
        stream = users("ann").updates(match_id, after_version=3)
        clock.advance(SECOND, wake=False)
        await node.deadlines.sweep()
        assert kinds(await anext(stream)) == ["deadline_extended"]
        await users("ann").move(match_id, "attack 7C")


async def test_matches_whose_players_all_walk_away_end_across_a_restart(restarted, clock):
    async with restarted(bot_pause_ms=1000) as (node, users):
        short = {"durak": {"deck": 24}, "kozel": {"penalty_limit": 2}}
        matches = [
            await seated(users, None, game, options=options, **settings)
            for game, options in short.items()
            for settings in (
                {},
                *({"clock": time_control(on_timeout=action)} for action in (1, 2, 3)),
            )
        ]
        for seats in ([], [{"bot": "BOT_LEVEL_EASY"}] * 2):
            matches.append((await users("ann").create(seats=seats)).match_id)
        for _ in range(3):
            clock.advance(10 * SECOND, wake=False)
            await node.deadlines.sweep()

    async with restarted() as (node, users):
        for _ in range(3000):
            clock.advance(HOUR, wake=False)
            await node.deadlines.sweep()
            over = (await users("ann").ListMatches(statuses=OVER)).matches
            if len(over) == len(matches):
                break
        endings = {match.match_id: match.result.ending for match in over}
        for_a_game = [
            pb.ENDING_ABANDONED,
            pb.ENDING_PLAYED_OUT,
            pb.ENDING_PLAYED_OUT,
            pb.ENDING_FORFEITED,
        ]
        expected = [*for_a_game, *for_a_game, pb.ENDING_NEVER_STARTED, pb.ENDING_PLAYED_OUT]
        assert [endings.get(match_id) for match_id in matches] == expected
