"""Pools that require an entry, or fix their terms."""

import pytest

from kozyr.match.times import SECOND
from kozyr.v1.settings_pb2 import BOT_LEVEL_HARD
from tests.support.calls import details_of, refused
from tests.support.platform_calls import (
    feed_of,
    found,
    on_sqlite,
    queued,
    quick,
    resign,
    until_over,
)
from tests.support.stakes import GOLD

pytestmark = pytest.mark.two_nodes


@pytest.fixture(autouse=True)
async def gold(set_policy):
    await set_policy(pools={"gold": GOLD, "silver": GOLD})


@pytest.fixture
def booked(cashier, clock):
    async def book(*players):
        """A quick match that nobody has joined yet, and the players' holds."""
        holds = [await cashier.grant(player.name, pool="gold") for player in players]
        streams = [await queued(player, pool="gold") for player in players]
        (match_id,) = {(await found(stream)).match_id for stream in streams}
        return match_id, holds

    return book


async def test_a_player_without_an_entry_is_not_queued_and_free_play_needs_none(
    ann, boris, cashier, clock
):
    await cashier.grant("ann", pool="silver")
    with refused("ENTRY_REQUIRED") as caught:
        await queued(ann, pool="gold")
    assert details_of(caught.value)[0].metadata == {"pool": "gold"}
    assert await quick(ann, boris, clock=clock)


async def test_an_entry_buys_one_match(ann, boris, shop, cashier, booked):
    match_id, holds = await booked(ann, boris)
    for player in (ann, boris):
        await player.JoinMatch(match_id=match_id)
    await resign(ann, match_id)

    assert {seat.hold_id for seat in (await feed_of(shop))[-1].match.seats} == set(holds)
    assert await cashier.fates(*holds) == ["used", "used"]
    with refused("ENTRY_REQUIRED"):
        await queued(ann, pool="gold")
    await cashier.grant("ann", pool="gold")
    offer = (await ann.Rematch(match_id=match_id)).match
    assert offer.settings.public_labels == {"stake": "100"}
    with refused("ENTRY_REQUIRED"):
        await ann.JoinMatch(match_id=offer.match_id)


async def test_one_entry_takes_no_two_seats(ann, boris, vera, cashier, booked):
    first, _ = await booked(ann, boris)
    await cashier.grant("vera", pool="gold")
    streams = [await queued(player, pool="gold") for player in (ann, vera)]
    second = (await found(streams[0])).match_id
    await ann.JoinMatch(match_id=first)
    with refused("ENTRY_REQUIRED"):
        await ann.JoinMatch(match_id=second)


async def test_who_declines_loses_the_entry_and_the_other_queues_again_with_theirs(
    ann, boris, vera, cashier, booked
):
    match_id, holds = await booked(ann, boris)
    await ann.JoinMatch(match_id=match_id)
    await boris.LeaveMatch(match_id=match_id)
    assert await cashier.fates(*holds) == ["open", "declined"]

    await cashier.grant("vera", pool="gold")
    await quick(ann, vera, clock=cashier.clock, pool="gold")
    assert await cashier.fates(*holds) == ["used", "declined"]


async def test_after_a_no_show_both_entries_are_open(ann, boris, cashier, booked, clock):
    match_id, holds = await booked(ann, boris)
    await ann.JoinMatch(match_id=match_id)
    clock.advance(31 * SECOND)
    await until_over(ann, match_id)
    assert await cashier.fates(*holds) == ["open", "open"]


async def test_leaving_the_queue_releases_the_entry_but_not_a_later_one(ann, cashier):
    first, elsewhere = [await cashier.grant("ann", pool=pool) for pool in ("gold", "silver")]
    await queued(ann, pool="gold", request_id="q")
    await ann.CancelQuickMatch(quick_match_request_id="q")
    later = await cashier.grant("ann", pool="gold")
    await ann.CancelQuickMatch(quick_match_request_id="q")
    assert await cashier.fates(first, elsewhere, later) == ["cancelled", "open", "open"]


@pytest.mark.parametrize("how", ["cancelled", "expired"])
async def test_a_ticket_ends_with_its_entry(ann, shop, cashier, clock, how):
    hold = await cashier.grant("ann", pool="gold", seconds=3)
    stream = await queued(ann, pool="gold")
    if how == "cancelled":
        await shop.CancelEntry(hold_id=hold)
    else:
        clock.advance(3 * SECOND)
    with refused("ENTRY_REQUIRED"):
        await found(stream)


@pytest.mark.parametrize("now", [{}, {"gold": GOLD | {"public_labels": {"stake": "500"}}}])
async def test_a_pool_that_closes_or_changes_releases_its_entries(
    ann, boris, cashier, booked, set_policy, now
):
    match_id, holds = await booked(ann, boris)
    await ann.JoinMatch(match_id=match_id)
    elsewhere = await cashier.grant("vera", pool="silver")

    await set_policy(pools=now | {"silver": GOLD})

    assert await cashier.fates(*holds, elsewhere) == ["pool_closed", "pool_closed", "open"]


@on_sqlite
async def test_a_pool_gives_its_terms_to_a_player_who_names_only_the_pool(ann, set_policy):
    terms = {"rules": {"kozel": {}}, "seat_count": 3, "clock": {"move_time": {"seconds": 9}}}
    await set_policy(pools={"fixed": terms | {"bot_level": BOT_LEVEL_HARD}})
    for wish in ({}, terms):
        settings = (await found(ann.QuickMatch(pool="fixed", bots_after={}, **wish))).settings
        assert (settings.rules.WhichOneof("game"), settings.clock.move_time.seconds) == ("kozel", 9)
        assert [seat.bot for seat in settings.seats] == [0, BOT_LEVEL_HARD, BOT_LEVEL_HARD]


def timed(seconds):
    return {"clock": {"move_time": {"seconds": seconds}}}


@on_sqlite
@pytest.mark.parametrize(
    ("pool", "wish", "field"),
    [
        (GOLD, {"rules": {"durak": {"deck": 24}}}, "rules"),
        (GOLD | {"seat_count": 2}, {"seat_count": 3}, "seat_count"),
        (timed(9), timed(8), "clock"),
        (GOLD, timed(86400), "clock"),
        (GOLD, {"bots_after": {}}, "bots"),
        ({"forbid_bots": True}, {"bots_after": {}}, "bots"),
        ({"bot_level": BOT_LEVEL_HARD}, {"bots_after": {}, "bot_level": "BOT_LEVEL_EASY"}, "bots"),
    ],
)
async def test_a_wish_against_the_pool_is_refused(ann, set_policy, pool, wish, field):
    await set_policy(pools={"gold": pool})
    with refused("INVALID_SETTINGS") as caught:
        await queued(ann, pool="gold", **wish)
    assert details_of(caught.value)[0].metadata["field"] == field


@on_sqlite
@pytest.mark.parametrize(
    "now", [{"forbid_bots": True}, {"entry_required": True}, {"rules": {"kozel": {}}}]
)
async def test_a_ticket_does_not_outlast_the_terms_of_its_pool(ann, set_policy, now):
    await set_policy(pools={"free": {}})
    stream = await queued(ann, pool="free", bots_after={"seconds": 60})
    await set_policy(pools={"free": now})
    with refused("POOL_CHANGED"):
        await found(stream)


@on_sqlite
async def test_a_pool_in_which_nobody_could_play_is_refused(set_policy):
    for pool, reason in [
        ({"seat_count": 2}, "INVALID_FIELD"),
        ({"forbid_bots": True, "bot_level": "BOT_LEVEL_EASY"}, "INVALID_FIELD"),
        ({"rules": {"durak": {}}, "seat_count": 40}, "INVALID_SETTINGS"),
        ({"clock": {}}, "INVALID_SETTINGS"),
    ]:
        with refused(reason):
            await set_policy(pools={"gold": pool})
