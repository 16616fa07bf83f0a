"""A voided match is as if it had never been played."""

import pytest

from kozyr.features.ratings import rerating
from kozyr.match.times import SECOND
from kozyr.v1.player_service_pb2 import Counted
from tests.support.platform_calls import beat, quick, resign, seated, state_of, stats_of
from tests.support.servers import eventually

pytestmark = pytest.mark.two_nodes

NAMES = ("ann", "boris", "vera", "gleb")


async def ratings_in(users, tenant):
    players = [users(name, tenant=tenant) for name in NAMES]
    histories = [(await player.ListHistory()).matches for player in players]
    return [(await player.GetPlayer()).player for player in players], [
        [(p.rating_before, p.rating_after, p.counted) for p in own if not p.match.voided]
        for own in histories
    ]


@pytest.mark.parametrize("page", [2, 200])
async def test_everybody_ends_up_where_they_would_be_without_it(users, clock, monkeypatch, page):
    monkeypatch.setattr(rerating, "PAGE", page)
    for tenant in ("with", "without"):
        ann, boris, vera, gleb = (users(name, tenant=tenant) for name in NAMES)
        shop = users("shop", "platform", tenant=tenant)
        await beat(vera, boris, shop)
        if tenant == "with":
            await resign(boris, voided := await quick(ann, boris, clock=clock))
        await resign(boris, await quick(ann, boris, clock=clock))  # it earns half until the void
        await beat(boris, vera, shop)
        await beat(gleb, vera, shop)  # neither played in the voided match
    ann, shop = users("ann", tenant="with"), users("shop", "platform", tenant="with")

    await shop.VoidMatch(match_id=voided, reason="A fault of ours")

    async def is_settled():
        is_behind = (await ann.ListHistory()).rerating
        clock.advance(SECOND)
        return not is_behind

    assert await is_settled() == (page == 200)
    await eventually(is_settled)
    assert await ratings_in(users, "with") == await ratings_in(users, "without")
    (item,) = (await ann.ListHistory(match_id=voided)).matches
    assert (item.counted, item.HasField("rating_after")) == (Counted(rule="RULE_VOIDED"), False)


async def test_a_void_under_an_earlier_release_is_followed_up(users, members, clock, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(rerating, "step", lambda *_, **__: False)
        for tenant in ("with", "without"):
            ann, boris, shop = (
                users("ann", tenant=tenant),
                users("boris", tenant=tenant),
                users("shop", "platform", tenant=tenant),
            )
            voided = [await beat(ann, boris, shop)] if tenant == "with" else []
            await beat(ann, boris, shop)
            for match_id in voided:
                await shop.VoidMatch(match_id=match_id, reason="Cheating")
        assert await ratings_in(users, "with") != await ratings_in(users, "without")

    await rerating.catch_up(members[0].node.matches.store)

    assert await ratings_in(users, "with") == await ratings_in(users, "without")


async def test_a_player_whose_only_match_is_voided_has_no_statistics(ann, boris, shop):
    await shop.VoidMatch(match_id=await beat(ann, boris, shop), reason="Cheating")
    assert await stats_of(ann) is None


@pytest.mark.parametrize("through_platform", [False, True])
async def test_a_rematch_that_players_ask_for_is_their_own_table(
    ann, boris, shop, through_platform
):
    match_id = await beat(ann, boris, shop)
    rating = (await stats_of(ann)).rating
    for _ in range(3):
        asked = (shop if through_platform else ann).Rematch(match_id=match_id, player_id="ann")
        match_id = (await asked).match.match_id
        for player in (ann, boris):
            await player.JoinMatch(match_id=match_id)
        await resign(boris, match_id)
    assert (await stats_of(ann)).rating == rating
    assert (await ann.ListHistory()).matches[0].counted.rule == Counted.RULE_TOO_FEW_MOVES


async def test_a_match_with_too_short_a_clock_is_nowhere_called_rated(ann, boris):
    match_id = await seated(ann, ann, boris, clock={"move_time": {"seconds": 1}})
    told = await state_of(boris, match_id)
    await resign(boris, match_id)
    (item,), (listed,) = (await ann.ListHistory()).matches, (await ann.ListMatches()).matches
    assert (told.rated, item.match.rated, listed.rated) == (False, False, False)
    assert item.counted.rule == Counted.RULE_LIMITS_TOO_SHORT
