"""`kozyr arena`"""

import json
from itertools import islice

import pytest
from click.testing import CliRunner

from kozyr.bots.arena import Arena, interval
from kozyr.bots.search import steps
from kozyr.cli.main import main
from kozyr.games import DURAK, GAMES


def arena(arguments):
    return CliRunner().invoke(main, ["arena", *arguments.split()])


def result(arguments):
    return json.loads(arena(f"{arguments} --json").stdout)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("table", ["", "--players 3", "--teams"])
def test_equal_bots_lose_equally_since_each_deal_is_played_from_both_seats(game, table):
    found = result(f"--game {game} --bots normal,normal --matches 6 {table}")
    assert found["losses"][0] == found["losses"][1] > 0
    assert sum(found["losses"]) + found["draws"] == found["matches"] == 6
    assert found["players"] == {"": 2, "--players 3": 3, "--teams": 4}[table]


def test_losses_are_in_the_order_of_the_bots_and_follow_from_the_seed():
    found = result("--game durak --bots normal,easy --matches 60 --seed 3")
    normal, easy = found["losses"]
    assert normal < easy
    assert found["intervals"][0] == pytest.approx(interval(normal, 60), abs=1e-4)
    assert result("--game durak --bots easy,normal --matches 60 --seed 3")["losses"] == [
        easy,
        normal,
    ]
    assert result("--game durak --bots normal,easy --matches 60")["losses"] != [normal, easy]


def test_the_report_is_for_a_person():
    arguments = "--game durak --bots easy,easy --matches 2"
    assert arena(arguments).stdout.splitlines() == [
        "Durak, 2 seats, seed 0",
        "easy lost 1 of 2: 50.0% (95% interval 9.5% to 90.5%)",
        "easy lost 1 of 2: 50.0% (95% interval 9.5% to 90.5%)",
        "draws: 0",
        "easy won 1 of the 2 that were decided: 50.0% (95% interval 9.5% to 90.5%)",
    ]


def test_hard_plays_with_the_shortest_time_to_think():
    found = result("--game durak --bots hard,easy --matches 1 --think-ms 1")
    assert (found["think_ms"], sum(found["losses"]) + found["draws"]) == (1, 1)


def test_hard_beats_easy_even_on_a_small_budget():
    table = Arena(DURAK, DURAK.make_options({}), 2, ("hard", "easy"), lambda: steps(100), seed=0)
    losers = list(islice(table.losers(), 24))
    assert 2 * losers.count(0) < losers.count(1)


@pytest.mark.parametrize("game", ["durak", "kozel --rule penalty_limit=6"])
def test_expert_beats_normal_with_no_search_at_all(game):
    found = result(f"--game {game} --bots expert,normal --matches 40 --think-ms 0")
    expert, normal = found["losses"]
    assert 1.5 * expert < normal


@pytest.mark.parametrize(
    ("losses", "matches", "bounds"),
    [(0, 10, (0, 0.2775)), (81, 263, (0.2553, 0.3662)), (10, 10, (0.7225, 1))],
)
def test_the_interval_is_wilsons(losses, matches, bounds):
    assert interval(losses, matches) == pytest.approx(bounds, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--game durak --bots hard", 'name two bots, as in hard,easy, not "hard"'),
        ("--game durak --bots hard,brutal", 'a bot is easy, normal, hard or expert, not "brutal"'),
        ("--game durak --bots easy,easy --players 7", "needs 2, 3, 4, 5 or 6 seats, not 7"),
        ("--game kozel --bots easy,easy --teams --players 3", "needs 4, 6 or 8 seats, not 3"),
        ("--game kozel --bots easy,easy --matches 0", "--matches"),
        ("--game durak --bots easy,easy --rule transfr", 'did you mean "transfer"'),
        ("--game chess --bots easy,easy", "--game"),
    ],
)
def test_bad_arguments_are_named(arguments, complaint):
    ran = arena(arguments)
    assert ran.exit_code == 2
    assert complaint in ran.stderr
