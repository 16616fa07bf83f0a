"""A player's rank, and the leaderboard around them or among their friends."""

import random

import pytest

from kozyr.features.ratings import ranks
from kozyr.features.ratings.folding import rebuild_standings
from kozyr.features.ratings.tables import UNIT, Standing, save_standings
from kozyr.match.times import SECOND
from tests.support.calls import refused
from tests.support.platform_calls import beat, on_sqlite
from tests.support.servers import eventually

NAMES = [f"{letter}{number}" for letter in "aB-" for number in range(14)]


def lines(page):
    return [(entry.rank, entry.player_id) for entry in page.entries]


async def rank_of(user, player):
    return next((each.rank for each in (await user.GetPlayer(player_id=player)).player.stats), 0)


@pytest.fixture
def rate(member):
    """Many have the same rating."""
    dice = random.Random(0)

    def standing():
        return Standing(played=9, rated=dice.choice([0, 1, 7, 7]), mu=dice.randrange(6) * UNIT)

    def rate_anew(count):
        changed = {(name, "durak"): standing() for name in dice.sample(NAMES, count)}
        return member.node.matches.store.write(save_standings, "default", changed)

    return rate_anew


async def test_a_rank_is_the_leaderboard_s_line_whatever_changes(
    rate, shop, keeper, clock, monkeypatch
):
    async def has_marks():
        await rank_of(shop, last)
        clock.advance(SECOND)
        return await keeper.count("rank_marks") > 5

    async def check():
        for chosen in ({}, {"without_provisional": True}):
            for rank, player in lines(await shop.ListLeaderboard(game="durak", **chosen)):
                own = await shop.ListLeaderboard(
                    game="durak", around_player_id=player, page_size=1, **chosen
                )
                assert lines(own) == [(rank, player)]

    monkeypatch.setattr(ranks, "SPACING", 3)
    monkeypatch.setattr(ranks, "MARKS_AT_ONCE", 2)
    await rate(len(NAMES))
    *_, (count, last) = lines(await shop.ListLeaderboard(game="durak"))
    assert await rank_of(shop, last) == count
    await eventually(has_marks)
    await check()
    await rate(25)
    (marked,), (other,), *_ = await keeper.sql("SELECT DISTINCT after_id FROM rank_marks")
    await shop.ErasePlayer(player_id=marked)
    await shop.SuspendPlayer(player_id=other, reason="Cheating")
    clock.advance(SECOND)
    await check()
    assert (marked,) not in await keeper.sql("SELECT after_id FROM rank_marks")
    assert await rank_of(shop, other) == 0
    await rebuild_standings(keeper.nodes[0].matches.store.database)
    assert await keeper.count("rank_marks") == 0


async def test_the_page_around_a_player_goes_on_like_any_other(rate, ann):
    await rate(len(NAMES))
    whole = lines(await ann.ListLeaderboard(game="durak"))
    asked = {"game": "durak", "page_size": 5, "around_player_id": whole[10][1]}
    first = await ann.ListLeaderboard(**asked)
    second = await ann.ListLeaderboard(**asked, page_token=first.next_page_token)
    assert (lines(first), lines(second)) == (whole[8:13], whole[13:18])
    assert (
        lines(await ann.ListLeaderboard(**asked | {"around_player_id": whole[0][1]})) == whole[:5]
    )
    assert lines(await ann.ListLeaderboard(**asked | {"around_player_id": "nobody"})) == []


async def test_friends_are_numbered_among_themselves(users, ann, boris, vera, shop):
    await beat(vera, users("gleb"), shop)
    await beat(vera, ann, shop)
    await beat(boris, ann, shop)
    await shop.SetFriends(player_id="ann", friend_ids=["vera", "unrated"])
    asked = {"game": "durak", "friends_of_player_id": "ann", "page_size": 1}
    first = await ann.ListLeaderboard(**asked)
    second = await ann.ListLeaderboard(**asked, page_token=first.next_page_token)
    assert (lines(first), lines(second), second.next_page_token) == (
        [(1, "vera")],
        [(2, "ann")],
        "",
    )
    with refused("NOT_YOUR_SEAT"):
        await boris.ListLeaderboard(**asked)


@on_sqlite
async def test_lifetime_totals_span_the_seasons(ann, boris, shop, set_policy):
    await beat(ann, boris, shop)
    await set_policy(season="spring")
    await beat(boris, ann, shop)
    player = (await ann.GetPlayer()).player
    assert [(each.played, each.won, each.rank) for each in player.stats] == [(1, 0, 2)]
    assert [(each.game, each.played, each.won, each.lost) for each in player.lifetime] == [
        ("durak", 2, 1, 1)
    ]
