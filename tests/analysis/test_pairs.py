"""Reports on pairs, against planted colluders and honest players of unequal strength."""

import random
from collections import Counter
from itertools import combinations

import pytest
from scipy.special import expit

from kozyr.analysis.pairs import PairStudy
from kozyr.analysis.results import Placing, Results
from kozyr.analysis.significance import FALSE_ALARM_RATE, adjusted
from kozyr.analysis.soft_play import Encounter, SoftPlayRecord
from tests.analysis.planted import MatchPool, concluded, league

PLAYERS = [*(f"normal-{number}" for number in range(5)), "easy-0"]
ALLIES = "normal-0", "normal-1"


def unusual(analysis):
    return [tuple(each.player_id for each in p.players) for p in analysis.pairs if p.unusual]


@pytest.mark.parametrize("game", ["durak", "kozel"])
def test_a_pair_that_spares_each_other_is_found_among_honest_ones(game):
    builders = list(league(PLAYERS, 200, seats=3, game=game, allies=ALLIES))
    ranking = concluded(PairStudy(), builders)
    assert (unusual(ranking), len(ranking.pairs)) == ([ALLIES], 15)

    (pair,) = concluded(PairStudy(*ALLIES[::-1]), builders).pairs
    together = [b for b in builders if set(ALLIES) <= {chair.player for chair in b.match.chairs}]
    assert (pair.meetings, pair.unusual) == (len(together), True)
    for own in pair.players:
        assert own.spared == own.chances > 0
        assert own.spared_elsewhere < own.chances_elsewhere


def test_a_player_who_throws_matches_is_found_and_a_weak_one_is_not():
    ranking = concluded(PairStudy(), league(PLAYERS, 600, allies=ALLIES, thrower=ALLIES[1]))
    assert unusual(ranking) == [ALLIES]
    assert ranking.pairs[0].results_p_value < FALSE_ALARM_RATE
    assert ranking.pairs[0].players[1].ahead == 0


@pytest.mark.parametrize("thrower", [None, ALLIES[1]])
def test_colluders_are_found_in_team_games(thrower):
    matches = league(
        PLAYERS, 500, seats=4, game="kozel", teams=True, allies=ALLIES, thrower=thrower
    )
    assert unusual(concluded(PairStudy(), matches))[0] == ALLIES


@pytest.mark.parametrize("game", ["kozel", "durak"])
def test_honest_team_leagues_of_real_bots_keep_to_the_false_alarm_rate(game):
    """Each has a regular foursome, whose members always have the same partner and seat."""
    pool, choose, alarms = MatchPool(game, each=100), random.Random(0), 0
    players = [f"{level}-{number}" for level in ("normal", "easy") for number in range(4)]
    for _ in range(60):
        tables = [choose.sample(players, 4) for _ in range(200)] + [choose.sample(players, 4)] * 70
        alarms += bool(unusual(pool.league(tables, choose)))
    assert alarms <= 3


def test_two_who_never_met_get_no_verdict():
    analysis = concluded(PairStudy("normal-0", "vera"), league(PLAYERS[:2], 2))
    assert (list(analysis.pairs), analysis.comparisons) == ([], 0)
    assert "have not been opponents" in analysis.summary


def test_results_of_honest_leagues_keep_to_the_false_alarm_rate():
    """Of 60 reports at 1%, more than 3 alarm less than once in 200 such tests."""
    choose, pairs, alarms = random.Random(0), list(combinations("abcdefghijkl", 2)), 0
    for _ in range(60):
        strength, ahead = {player: choose.gauss(0, 1) for player in "abcdefghijkl"}, Counter()
        for one, other in pairs:
            for _ in range(choose.choice([10, 20, 200])):
                wins = choose.random() < expit(strength[one] - strength[other])
                seats = ((0,), (1,)) if wins else ((1,), (0,))
                ahead[Placing((one, other), *seats)] += 1
        results = Results(ahead)
        lowest = min(results.flow(*pair).p_value for pair in pairs)
        alarms += adjusted(lowest, len(pairs)) < FALSE_ALARM_RATE
    assert alarms <= 3


def test_soft_play_that_follows_the_situation_or_the_mood_keeps_to_it_too():
    """Each opponent brings about other situations, and a mood lasts for a whole match."""
    choose, alarms = random.Random(0), 0
    for _ in range(60):
        encounters = []
        for opponent in range(20):
            for _ in range(15):
                mood = choose.choice([0.8, 1.2])
                situations = choose.choices([0.3, 0.6], [opponent + 1, 20 - opponent], k=6)
                chances = [(usual, choose.random() < usual * mood) for usual in situations]
                encounters.append(Encounter(str(opponent), chances))
        record = SoftPlayRecord(encounters)
        lowest = min(record.towards(str(opponent)).p_value for opponent in range(20))
        alarms += adjusted(lowest, 20) < FALSE_ALARM_RATE
    assert alarms <= 3
