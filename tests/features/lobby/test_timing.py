"""Grace, forfeits, taking a seat back, and matches that start at a set time."""

import pytest

from kozyr.match.times import DAY, SECOND, timestamp
from kozyr.v1 import match_pb2
from tests.support.calls import position, refused
from tests.support.platform_calls import ids_in, names_in, seated, state_of, until_over
from tests.support.servers import token
from tests.support.sessions import session_at

pytestmark = pytest.mark.two_nodes

HANDS = [position("6C 7D 8H 9C TD JH", "AC AD AH KC KD KH")]


@pytest.fixture
def node_settings():
    return {"server": {"bot_pause_ms": 1}}  # with none, a stand-in does not wait either


@pytest.fixture
def timed(ann, boris, shop):
    def start(**clock):
        return seated(shop, ann, boris, script=HANDS, clock={"move_time": {"seconds": 10}} | clock)

    return start


async def after(viewer, match_id, version):
    return await anext(viewer.updates(match_id, after_version=version))


def events_in(update):
    return [event.WhichOneof("kind") for event in update.events]


async def test_a_move_within_the_grace_costs_nothing(ann, boris, timed, clock):
    match_id = await timed(grace={"seconds": 2}, bank={"seconds": 5})
    assert (await ann.look(match_id)).turn.deadline == timestamp(clock.now() + 15 * SECOND)
    clock.advance(12 * SECOND)
    version = await ann.move(match_id, "attack 6C")
    assert (await ann.look(match_id)).turn.banks[0].seconds == 5

    clock.advance(17 * SECOND - 1)
    assert await boris.move(match_id, "take") == version + 1


async def test_the_clock_moves_once_the_grace_is_over(ann, timed, clock):
    match_id = await timed(grace={"seconds": 2})
    clock.advance(12 * SECOND)
    assert "timed_out" in events_in(await after(ann, match_id, 3))


async def test_a_seat_forfeits_after_so_many_timeouts_in_a_row(ann, boris, timed, clock):
    match_id = await timed(timeouts_before_forfeit=2)
    clock.advance(10 * SECOND)
    await after(boris, match_id, 3)
    await boris.move(match_id, "take")
    clock.advance(10 * SECOND)
    result = (await until_over(boris, match_id)).result
    assert (result.ending, result.seat_places) == (match_pb2.ENDING_FORFEITED, [2, 1])


async def test_a_seat_is_taken_back_with_a_whole_turn(
    ann, boris, vera, timed, clock, members, tmp_path
):
    match_id = await timed(on_timeout="ON_TIMEOUT_BOT", timeouts_before_bot=1)
    with refused("NO_STAND_IN", "FAILED_PRECONDITION"):
        await ann.ReclaimSeat(match_id=match_id)
    clock.advance(10 * SECOND)
    assert "bot_took_over" in events_in(await after(boris, match_id, 3))
    version = await boris.move(match_id, "take")
    waiting = await after(ann, match_id, version - 1)
    assert waiting.stand_in_deadline == timestamp(clock.now() + 3 * SECOND)
    with refused("NOT_SEATED"):
        await vera.ReclaimSeat(match_id=match_id)

    clock.advance(2 * SECOND)
    reclaim = {"match_id": match_id, "request_id": "back"}
    async with session_at(members[-1].node, "json", token(tmp_path, "ann")) as session:
        await session.send({"tag": 1, "reclaim_seat": reclaim})
        reclaimed = (await session.reply("reclaimed")).reclaimed

    assert not reclaimed.match.seats[0].stand_in
    assert await ann.ReclaimSeat(**reclaim) == reclaimed
    back = await after(ann, match_id, version)
    assert (back.turn.deadline, back.turn.timeouts) == (timestamp(clock.now() + 10_000), [0, 0])
    assert not back.HasField("stand_in_deadline")
    clock.advance(9 * SECOND)
    assert await ann.move(match_id, "pass") == back.version + 1


async def test_a_match_with_a_time_waits_for_it_and_starts_with_those_who_came(
    ann, boris, vera, shop, clock
):
    start_at = timestamp(clock.now() + DAY)
    full, short = [
        (await shop.create(min_seats=2, max_seats=most, start_at=start_at)).match_id
        for most in (2, 4)
    ]
    for match_id in (full, short):
        for player in (ann, boris):
            joined = await player.JoinMatch(match_id=match_id)
        assert joined.match.status == match_pb2.STATUS_WAITING

    clock.advance(DAY)

    for match_id in (full, short):
        started = (await after(vera, match_id, 3)).match
        assert (started.start_time, names_in(started)) == (start_at, ["ann", "boris"])


async def test_a_match_with_a_time_lapses_only_after_it(ann, shop, clock):
    start_at = timestamp(clock.now() + DAY)
    match = await shop.create(max_seats=2, start_at=start_at, start_within={"seconds": 60})
    clock.advance(DAY + 59 * SECOND)
    await ann.JoinMatch(match_id=match.match_id)
    clock.advance(SECOND)
    assert (await until_over(ann, match.match_id)).status == match_pb2.STATUS_ABORTED


async def test_anybody_may_watch_a_table_that_only_the_invited_may_join(ann, boris, vera, shop):
    seats = [{"player_id": "ann"}, {}]
    match = await shop.create(invite_only=True, open_to_spectators=True, seats=seats)
    assert ids_in(await vera.ListMatches()) == [match.match_id]
    assert not ids_in(await vera.ListOpenTables())
    assert not (await state_of(vera, match.match_id)).invite_code
    assert not (await vera.ListMatches()).matches[0].invite_code
    assert not (await after(vera, match.match_id, 0)).match.invite_code
    with refused("MATCH_PRIVATE"):
        await vera.JoinMatch(match_id=match.match_id)
    await boris.JoinMatch(invite_code=match.invite_code)
    await ann.JoinMatch(match_id=match.match_id)
    assert not (await after(vera, match.match_id, 2)).HasField("seat")


async def test_impossible_timing_is_refused(ann, shop, clock):
    move_time = {"move_time": {"seconds": 5}}
    for settings in [
        {"clock": move_time | {"grace": {"seconds": 11}}},
        {"clock": move_time | {"grace": {"seconds": -1}}},
        {"clock": move_time | {"timeouts_before_forfeit": 101}},
        {"clock": move_time | {"timeouts_before_forfeit": 2, "on_timeout": "ON_TIMEOUT_BOT"}},
        {"start_at": timestamp(clock.now() + 31 * DAY)},
        {"start_at": {"seconds": -5}},
    ]:
        with refused("INVALID_SETTINGS"):
            await shop.create(**settings)
    with refused("WRONG_ROLE"):
        await ann.create(start_at=timestamp(clock.now() + DAY))
