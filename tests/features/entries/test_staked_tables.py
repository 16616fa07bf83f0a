"""Entries at a platform's own tables, and in their rematches."""

import asyncio

import grpc
import pytest

from kozyr.match.times import HOUR, SECOND
from kozyr.v1 import match_pb2
from kozyr.v1.settings_pb2 import Clock
from tests.support.calls import details_of, refused
from tests.support.platform_calls import feed_of, kinds, names_in, resign, state_of, until_over
from tests.support.servers import eventually

pytestmark = pytest.mark.two_nodes


async def test_the_ending_names_who_sat_on_which_hold_and_players_see_no_hold(
    ann, boris, shop, cashier, operator
):
    match_id = await cashier.table("ann", "boris")
    holds = [await cashier.seat(ann, match_id)]
    assert await cashier.fates(*holds) == ["seated"]
    holds.append(await cashier.seat(boris, match_id))
    await resign(boris, match_id)
    await shop.VoidMatch(match_id=match_id, reason="Collusion")

    events = await feed_of(shop)

    assert kinds(events)[-5:] == ["started", "used", "used", "finished", "voided"]
    (listed,) = (await shop.ListGrantedEntries(hold_ids=holds)).matches
    for match in (events[-5].match, events[-2].match, events[-1].match, listed):
        sat = [(seat.player_id, seat.hold_id) for seat in match.seats]
        assert sat == [("ann", "ann-1"), ("boris", "boris-2")]
    assert listed == events[-1].match
    assert await cashier.fates(*holds) == ["used", "used"]
    seen = [await ann.ListHistory(), await ann.ListMatches(), await ann.GetMatch(match_id=match_id)]
    assert "boris-2" not in f"{seen}{[await ann.ListEntries(match_id=match_id)]}"
    assert (await operator("audit")).exit_code == 0


async def test_nobody_sits_down_without_an_entry_of_their_own_for_that_table(
    ann, boris, shop, cashier
):
    match_id, other = await cashier.table(), await cashier.table()
    await cashier.grant("ann", match_id=other)
    await cashier.grant("boris", match_id=match_id)

    for join in (ann.JoinMatch, shop.JoinMatch):
        with refused("ENTRY_REQUIRED", "FAILED_PRECONDITION") as caught:
            await join(match_id=match_id, player_id="ann")
        assert details_of(caught.value)[0].metadata == {"match_id": match_id}
    first = await boris.JoinMatch(match_id=match_id, request_id="sit")
    assert await boris.JoinMatch(match_id=match_id, request_id="sit") == first


@pytest.mark.parametrize("has_sat_down", [False, True])
async def test_a_decline_ends_the_match_and_no_stranger_takes_the_seat(
    ann, boris, vera, cashier, has_sat_down
):
    match_id = await cashier.table("ann", "boris", "gleb")
    holds = await cashier.seat(ann, match_id), await cashier.grant("boris", match_id=match_id)
    if has_sat_down:
        await boris.JoinMatch(match_id=match_id)

    result = (await boris.LeaveMatch(match_id=match_id)).match.result

    assert (result.cause, result.player_ids) == (match_pb2.CAUSE_DECLINED, ["boris"])
    with refused("MATCH_OVER"):
        await vera.JoinMatch(match_id=match_id)
    assert await cashier.fates(*holds) == ["table_closed", "declined"]


async def test_who_leaves_an_open_table_gets_the_hold_back_and_cannot_return(
    ann, boris, vera, cashier
):
    match_id = await cashier.table()
    left = await cashier.seat(ann, match_id)
    await ann.LeaveMatch(match_id=match_id)
    assert await cashier.fates(left) == ["declined"]
    with refused("PLAYER_REMOVED"):
        await ann.JoinMatch(match_id=match_id)
    with refused("PLAYER_REMOVED"):
        await cashier.grant("ann", match_id=match_id)

    late, spare = [await cashier.grant(name, match_id=match_id) for name in ("gleb", "vera")]
    sat = await cashier.seat(boris, match_id), await cashier.seat(vera, match_id)

    assert await cashier.fates(late, sat[0]) == ["table_closed", "used"]
    assert sorted(await cashier.fates(spare, sat[1])) == ["table_closed", "used"]


async def test_a_join_that_is_refused_leaves_the_entry_open(ann, cashier):
    match_id = await cashier.table(invite_only=True)
    hold = await cashier.grant("ann", match_id=match_id)
    with refused("MATCH_PRIVATE"):
        await ann.JoinMatch(match_id=match_id, invite_code="WRONG")
    code = (await state_of(cashier.platform, match_id)).invite_code
    with refused("INVALID_FIELD"):
        await ann.JoinMatch(invite_code=code, seat=7)
    assert await cashier.fates(hold) == ["open"]


async def test_an_open_entry_expires_and_a_seated_one_lasts_as_long_as_its_table(
    ann, boris, cashier, clock
):
    match_id = await cashier.table("ann", "boris")
    holds = await cashier.seat(ann, match_id), await cashier.grant("boris", match_id=match_id)

    clock.advance(300 * SECOND, wake=False)
    with refused("ENTRY_REQUIRED"):
        await boris.JoinMatch(match_id=match_id)

    async def has_expired():
        clock.advance(SECOND)
        return not (await boris.ListGrantedEntries()).entries

    await eventually(has_expired)
    assert await cashier.fates(*holds) == ["seated", "expired"]
    clock.advance(HOUR)
    await until_over(ann, match_id)
    assert await cashier.fates(*holds) == ["table_closed", "expired"]


async def test_a_cancel_and_a_join_at_once_never_both_succeed(ann, boris, shop, cashier):
    for _ in range(8):
        match_id = await cashier.table("ann", "boris")
        await cashier.seat(boris, match_id)
        hold = await cashier.grant("ann", match_id=match_id)
        calls = ann.JoinMatch(match_id=match_id), shop.CancelEntry(hold_id=hold)
        joined, _ = await asyncio.gather(*calls, return_exceptions=True)
        was_refused = isinstance(joined, grpc.aio.AioRpcError)
        assert await cashier.fates(hold) == ["cancelled" if was_refused else "used"]
        assert (await state_of(ann, match_id)).HasField("start_time") is not was_refused


async def test_of_many_who_rush_for_two_seats_just_two_pay(users, cashier):
    match_id, names = await cashier.table(), ["ann", "boris", "vera", "gleb", "dina"]
    holds = [await cashier.grant(name, match_id=match_id) for name in names]

    joins = (users(name).JoinMatch(match_id=match_id) for name in names)
    await asyncio.gather(*joins, return_exceptions=True)

    sat = names_in(await state_of(cashier.platform, match_id))
    assert len(sat) == 2
    assert await cashier.fates(*holds) == ["used" if n in sat else "table_closed" for n in names]


async def test_a_suspension_and_an_erasure_release_what_has_not_been_used(
    ann, boris, vera, shop, cashier
):
    playing, waiting, other = [await cashier.table() for _ in range(3)]
    used, _ = await cashier.seat(ann, playing), await cashier.seat(boris, playing)
    holds = await cashier.seat(ann, waiting), await cashier.grant("ann", match_id=other)
    erased = await cashier.grant("vera", match_id=other)

    await shop.SuspendPlayer(player_id="ann", reason="Fraud")
    await vera.ErasePlayer()

    fates = await cashier.fates(used, *holds, erased)
    assert fates == ["used", "player_suspended", "player_suspended", "player_erased"]
    with refused("PLAYER_SUSPENDED"):
        await cashier.grant("ann", match_id=other)


async def test_a_rematch_shows_the_stake_and_needs_new_entries(ann, boris, shop, cashier):
    old = await cashier.table("ann", "boris")
    for player in (ann, boris):
        await cashier.seat(player, old)
    await resign(ann, old)

    offer = (await ann.Rematch(match_id=old)).match

    assert (offer.settings.entry_required, offer.settings.public_labels) == (True, {"stake": "100"})
    with refused("ENTRY_REQUIRED"):
        await ann.JoinMatch(match_id=offer.match_id)
    holds = [await cashier.seat(player, offer.match_id) for player in (ann, boris)]
    await resign(boris, offer.match_id)
    assert [seat.hold_id for seat in (await feed_of(shop))[-1].match.seats] == holds


@pytest.mark.parametrize("asked", [None, {"move_time": {"seconds": 30}}])
async def test_a_loser_who_walks_away_forfeits(ann, boris, cashier, clock, asked):
    match_id = await cashier.table("ann", "boris", clock=asked)
    for player in (ann, boris):
        await cashier.seat(player, match_id)
    terms = (await state_of(ann, match_id)).settings.clock
    assert (terms.move_time.seconds, terms.on_timeout) == (30, Clock.ON_TIMEOUT_MOVE)

    async def ended():
        clock.advance(30 * SECOND)
        return (await state_of(ann, match_id)).result.cause

    assert await eventually(ended) == match_pb2.CAUSE_TIMED_OUT


async def test_a_player_can_neither_require_an_entry_nor_bring_a_bot_to_a_stake(ann, shop, cashier):
    with refused("WRONG_ROLE"):
        await ann.create(entry_required=True)
    match_id = await cashier.table(host_id="ann")
    with refused("WRONG_ROLE"):
        await ann.AddBot(match_id=match_id)

    await shop.AddBot(match_id=match_id)
    hold = await cashier.seat(ann, match_id)

    started = next(event for event in await feed_of(shop) if event.type.endswith("started"))
    assert [seat.hold_id for seat in started.match.seats] == ["", hold]
