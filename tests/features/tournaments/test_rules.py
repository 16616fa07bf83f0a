"""The rules of arenas and knockouts, without a server."""

import random
from collections import Counter
from datetime import UTC, datetime

import pytest

from kozyr.features.tournaments import arena, knockout
from kozyr.features.tournaments.model import IN, WITHDRAWN, Team, with_places
from kozyr.features.tournaments.scoring import outcomes
from kozyr.features.tournaments.terms import next_start
from kozyr.match.times import SECOND
from kozyr.v1.feed_pb2 import RatingBasis
from kozyr.v1.match_pb2 import CAUSE_PLAYED_OUT, CAUSE_RESIGNED, Match
from kozyr.v1.tournament_pb2 import TournamentTable, TournamentTerms


def numbers(tables):
    return [[team.number for team in table] for table in tables]


def field(size):
    return {n: Team(n, [f"p{n}"], seed=n, has_played=True) for n in range(1, size + 1)}


def test_an_arena_pairs_by_points():
    teams = [Team(number, points=points) for number, points in enumerate([8, 0, 7, 1, 4], 1)]
    assert numbers(arena.pair(teams, 2, now=0)) == [[1, 3], [5, 4]]


def test_whoever_has_waited_longest_is_not_the_one_left_over():
    teams = [Team(1, points=8, free_since=5), Team(2, points=8, free_since=5), Team(3)]
    assert numbers(arena.pair(teams, 2, now=5)) == [[3, 1]]


def test_two_meet_twice_running_only_if_nobody_else_is_there():
    pair = [Team(1, opponents="2"), Team(2, opponents="7")]
    assert numbers(arena.pair([*pair, Team(3, match_id="busy")], 2, now=3600 * SECOND)) == []
    assert numbers(arena.pair([*pair, Team(3, state=WITHDRAWN)], 2, now=0)) == [[1, 2]]


def test_a_large_table_takes_old_opponents_after_a_wait():
    teams = [Team(1, opponents="2"), Team(2), Team(3), Team(4, match_id="busy")]
    assert numbers(arena.pair(teams, 3, now=9 * SECOND)) == []
    assert numbers(arena.pair(teams, 3, now=10 * SECOND)) == [[1, 3, 2]]


@pytest.mark.parametrize("sides", [2, 3, 6])
def test_nobody_is_paired_twice_and_nearly_everybody_once(sides):
    dice = random.Random(sides)
    teams = [
        Team(n, points=dice.randrange(30), opponents=str(dice.randrange(200))) for n in range(200)
    ]
    seated = Counter(n for table in numbers(arena.pair(teams, sides, 0)) for n in table)
    assert (max(seated.values()), len(seated) > 200 - 3 * sides) == (1, True)


def test_the_best_seeds_get_the_byes_and_meet_the_worst():
    heats = knockout.next_round(list(field(6).values()), sides=2, advancing=1)
    assert numbers(heat.teams for heat in heats) == [[3, 6], [4, 5]]
    heats = knockout.next_round(list(field(8).values()), sides=4, advancing=2)
    assert numbers(heat.teams for heat in heats) == [[1, 4, 5, 8], [2, 3, 6, 7]]


def table_with(places, advancing=1, absent=(), replay=0):
    sides = [{"entrant": n, "place": place, "absent": n in absent} for n, place in places.items()]
    return TournamentTable(sides=sides, advancing=advancing, replay=replay)


def still_in(teams):
    return [number for number, team in teams.items() if team.state == IN]


def test_only_those_who_tie_across_the_cut_play_again():
    teams = field(4)
    again = knockout.count(table_with({1: 2, 2: 1, 3: 2, 4: 4}, advancing=2), teams, False)
    assert (numbers([again.teams]), again.advancing, still_in(teams)) == ([[1, 3]], 1, [1, 2, 3])


def test_after_ten_draws_the_better_seed_goes_on():
    teams = field(2)
    assert knockout.count(table_with({2: 1, 1: 1}, replay=8), teams, False)
    assert not knockout.count(table_with({2: 1, 1: 1}, replay=9), teams, False)
    assert still_in(teams) == [1]


def test_a_winner_who_has_withdrawn_does_not_take_the_loser_along():
    teams = field(2)
    teams[1].state = WITHDRAWN
    assert not knockout.count(table_with({1: 1, 2: 2}), teams, False)
    assert still_in(teams) == [2]


@pytest.mark.parametrize(("sides", "advancing"), [(2, 1), (3, 1), (4, 1), (4, 2), (6, 3), (9, 4)])
def test_any_field_comes_down_to_one_winner(sides, advancing):
    dice = random.Random(sides)
    for size in range(2, 70):
        teams, number = field(size), 0
        while len(left := [teams[n] for n in still_in(teams)]) > 1:
            number += 1
            for team in left:
                team.round = number
            heats = knockout.next_round(left, sides, advancing)
            seated = [team.number for heat in heats for team in heat.teams]
            assert len(seated) == len(set(seated))
            while heats:
                playing, going_on, replay = heats.pop()
                assert going_on < len(playing) <= sides
                places = {team.number: dice.randint(1, 3) for team in playing}
                table = table_with(places, going_on, replay=replay)
                heats += filter(None, [knockout.count(table, teams, len(left) <= sides)])
        places = [place for place, _ in with_places(teams.values())]
        assert (places[:2], len(places), number <= 7) == ([1, 2], size, True)


def points(places, moves=None, resigned=None, labels=None, by_server=None):
    seats = range(len(places))
    result = {
        "sides": [{"seats": [seat], "place": places[seat]} for seat in seats],
        "cause": CAUSE_PLAYED_OUT if resigned is None else CAUSE_RESIGNED,
        "player_ids": [] if resigned is None else [str(resigned)],
    }
    match = Match(seats=[{"player_id": str(seat)} for seat in seats], result=result, labels=labels)
    basis = RatingBasis(
        own_moves=moves or [9] * len(places), server_moves=by_server or [0] * len(places)
    )
    return [side.points for side in outcomes(match, basis, len(places))]


def test_a_side_earns_two_for_each_that_it_beats_and_one_for_a_tie():
    assert (points([1, 2]), points([1, 1]), points([1, 1, 3, 4])) == ([2, 0], [1, 1], [5, 5, 2, 0])


def test_a_gift_earns_nothing():
    friends = {"kozyr/friends": "01"}
    assert points([1, 2], resigned=1, moves=[5, 5]) == [2, 0]
    assert points([1, 2], resigned=1, moves=[5, 4]) == [0, 0]
    assert points([1, 2], resigned=1, labels=friends) == [0, 0]
    assert points([1, 2], moves=[20, 9], by_server=[0, 10], labels=friends) == [0, 0]
    assert points([1, 3, 1], resigned=1, labels=friends) == [0, 0, 2]
    assert points([1, 2], labels=friends) == [2, 0]


@pytest.mark.parametrize(
    ("after", "hour", "start"),
    [
        ("2027-03-21 18:00", 19, "2027-03-28 17:00"),  # summer time has begun
        ("2027-03-21 17:59", 19, "2027-03-21 18:00"),
        ("2027-03-22 00:00", 2, "2027-03-28 01:00"),  # 2 o'clock is skipped, so it is at 3
        ("2027-10-25 00:00", 2, "2027-10-31 00:00"),  # 2 o'clock comes twice
        ("2027-10-31 00:00", 2, "2027-11-07 01:00"),
    ],
)
def test_a_weekly_start_keeps_its_local_time(after, hour, start):
    def instant(text):
        return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()) * SECOND

    terms = TournamentTerms(weekly={"time_zone": "Europe/Berlin", "weekday": 7, "hour": hour})
    assert next_start(terms, instant(after)) == instant(start)
