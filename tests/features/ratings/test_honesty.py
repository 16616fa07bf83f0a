"""The rules that keep ratings honest."""

import asyncio
import random
from itertools import combinations

import pytest

from kozyr.features.ratings.places import skill_as_last, skills_by_place
from kozyr.features.ratings.tables import UNIT, Skill
from kozyr.match.times import DAY, SECOND
from kozyr.v1.player_service_pb2 import Counted
from tests.support.calls import random_move
from tests.support.platform_calls import (
    beat,
    quick,
    resign,
    seated,
    state_of,
    stats_of,
)
from tests.support.servers import eventually

FULL_GAIN = skills_by_place([[0], [1]], [1, 2], [Skill()] * 2)[0].value - Skill().value


async def last_of(player):
    """The rule, the share and the change in value of the player's latest match."""
    item = (await player.ListHistory()).matches[0]
    rule = Counted.Rule.Name(item.counted.rule).removeprefix("RULE_")
    return rule, item.counted.share, item.rating_after.value - item.rating_before.value


async def lose_after_five_moves(match_id, winner, loser):
    """Kozel, which nobody can lose so soon."""
    players, choose, made = (winner, loser), random.Random(0), 0
    while made < 5:
        (seat,) = (await winner.look(match_id)).waiting_on
        legal = (await players[seat].look(match_id)).legal
        await players[seat].Play(match_id=match_id, move=random_move(legal, choose))
        made += seat
    await resign(loser, match_id)


async def test_resigning_at_a_players_table_earns_the_winner_nothing(ann, boris, vera):
    first = await beat(ann, boris)
    assert await last_of(ann) == ("TOO_FEW_MOVES", 0, 0)
    assert (await last_of(boris))[2] < 0
    assert (await state_of(ann, first)).rated

    again = (await boris.Rematch(match_id=first)).match.match_id
    for player in (ann, boris):
        await player.JoinMatch(match_id=again)
    await resign(boris, again)
    assert await last_of(ann) == ("TOO_FEW_MOVES", 0, 0)
    assert [line.player_id for line in (await vera.ListLeaderboard(game="durak")).entries] == [
        "boris"
    ]


async def test_a_newcomer_is_worth_a_quarter_and_a_regular_all(ann, boris, vera, users, shop):
    await lose_after_five_moves(await seated(ann, ann, boris, game="kozel"), ann, boris)
    assert await last_of(ann) == ("PROVISIONAL_OPPONENT", 0.25, pytest.approx(FULL_GAIN / UNIT / 4))

    for _ in range(5):
        await beat(users("gleb"), vera, shop, game="kozel")
        assert (await last_of(users("gleb")))[:2] == ("IN_FULL", 1)
    await lose_after_five_moves(await seated(ann, ann, vera, game="kozel"), ann, vera)
    assert (await last_of(ann))[:2] == ("IN_FULL", 1)


async def test_each_further_win_over_one_opponent_in_a_day_earns_half(ann, boris, clock):
    async def share():
        await resign(boris, await quick(ann, boris, clock=clock))
        assert (await last_of(boris))[1] == 1
        return (await last_of(ann))[1]

    assert [await share() for _ in range(3)] == [1, 0.5, 0.25]
    clock.advance(DAY)
    assert await share() == 1


async def test_one_who_leaves_the_moves_to_the_bot_is_rated_as_a_quitter(ann, boris, clock):
    match_id = await quick(ann, boris, clock=clock, rules={"durak": {"deck": 24}})

    async def server_has_moved_for_ann():
        update = await boris.look(match_id)
        if 1 in update.waiting_on:
            chosen = random_move(update.legal, random.Random(0))
            await boris.Play(match_id=match_id, move=chosen)
        elif not any(update.turn.timeouts):
            clock.advance(30 * SECOND)
            await anext(boris.updates(match_id, after_version=update.version))
        return any((await boris.look(match_id)).turn.timeouts)

    await eventually(server_has_moved_for_ann)
    await resign(boris, match_id)

    assert (await state_of(ann, match_id)).result.seat_places == [1, 2]
    rule, _, change = await last_of(ann)
    assert (rule, change < 0) == ("MOSTLY_ABSENT", True)
    assert ((await stats_of(ann)).won, (await stats_of(ann)).lost) == (0, 1)


@pytest.mark.parametrize(
    ("settings", "counts"),
    [
        ({"abandon_after": {"seconds": 59}}, False),
        ({"abandon_after": {"seconds": 60}}, True),
        ({"clock": {"move_time": {"seconds": 2}, "bank": {"seconds": 59}}}, False),
        ({"clock": {"move_time": {"seconds": 2}, "bank": {"seconds": 60}}}, True),
        ({"clock": {"move_time": {"seconds": 3}}}, True),
    ],
)
async def test_limits_that_a_player_made_too_short_cost_nobody(ann, boris, shop, settings, counts):
    match_id = await beat(ann, boris, **settings)
    assert (await state_of(boris, match_id)).limits_too_short != counts
    assert (await last_of(boris))[0] == ("GAVE_UP" if counts else "LIMITS_TOO_SHORT")
    await beat(ann, boris, shop, **settings)
    assert (await last_of(boris))[0] == "GAVE_UP"


async def test_the_leaderboard_can_leave_out_friendly_games_and_newcomers(ann, boris, vera, shop):
    await asyncio.gather(*(beat(ann, boris, shop) for _ in range(5)), beat(vera, ann, shop))
    await beat(boris, ann, unrated=True)
    assert await last_of(ann) == ("UNRATED", 0, 0)

    async def board(**filters):
        lines = (await ann.ListLeaderboard(game="durak", **filters)).entries
        return {line.player_id: (line.stats.played, line.stats.won) for line in lines}

    assert await board() == {"ann": (7, 5), "boris": (6, 1), "vera": (1, 1)}
    assert await board(rated_only=True, without_provisional=True) == {
        "ann": (6, 5),
        "boris": (5, 0),
    }


def any_skill(choose):
    return Skill(choose.randrange(-10 * UNIT, 60 * UNIT), choose.randrange(UNIT // 2, 9 * UNIT))


def any_table(choose):
    count = choose.randint(2, 6)
    teams = count in (4, 6) and choose.random() < 0.2
    sides = [range(side, count, 2) for side in range(2)] if teams else [[s] for s in range(count)]
    scores = [choose.randrange(len(sides)) for _ in sides]
    return count, sides, [1 + sum(other < own for other in scores) for own in scores]


def test_a_first_place_never_lowers_the_value_and_a_last_never_raises_it():
    choose = random.Random(1)
    for _ in range(600):
        count, sides, places = any_table(choose)
        skills = [any_skill(choose) for _ in range(count)]
        after = skills_by_place(sides, places, skills)
        for seats, place in zip(sides, places, strict=True):
            for seat in seats:
                change = after[seat].value - skills[seat].value
                assert place != min(places) or change >= 0
                assert place != max(places) or change <= 0
        assert skill_as_last(0, sides, places, skills).value <= skills[0].value


def test_among_equals_a_better_place_never_gains_less():
    choose = random.Random(2)
    for _ in range(600):
        count, sides, places = any_table(choose)
        equal, others = any_skill(choose), choose.random() * (len(sides) == count)
        skills = [any_skill(choose) if choose.random() < others else equal for _ in range(count)]
        after = skills_by_place(sides, places, skills)
        alike = sorted(
            (p, s[0]) for s, p in zip(sides, places, strict=True) if skills[s[0]] == equal
        )
        for (place, better), (lower, worse) in combinations(alike, 2):
            assert place == lower or after[better].value >= after[worse].value
