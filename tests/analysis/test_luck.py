"""Reports on luck, against arithmetic and against planted shuffles."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from kozyr.analysis.luck import FIRST_LEADS, TRUMPS, Draw, LuckStudy, distribution
from kozyr.fair.shuffle import Dice
from kozyr.match.model import PLAYER, Actor
from kozyr.v1.analysis_pb2 import LuckFigure
from tests.analysis.planted import concluded, seated
from tests.support.log_builder import NAMES, LogBuilder
from tests.support.signed_matches import locked, signed

PLAYERS = [f"player-{number}" for number in range(40)]


def dealt(count, seed=0, players=PLAYERS, seats=2, **terms):
    choose = random.Random(seed)
    return (seated(choose.sample(players, seats), 10_000 * seed + n, **terms) for n in range(count))


def unusual(analysis):
    return {(each.scope, each.subject, each.measure) for each in analysis.luck if each.unusual}


def test_the_distribution_is_exact():
    found = distribution(Counter({Draw(4, 2, 2): 1, Draw(3, 1, 1): 2}))
    first, second = [Fraction(n, 6) for n in (1, 4, 1)], [Fraction(n, 9) for n in (4, 4, 1)]
    exact = [
        sum(a * b for i, a in enumerate(first) for j, b in enumerate(second) if i + j == total)
        for total in range(5)
    ]
    assert list(found) == pytest.approx(exact)


def test_a_player_is_told_their_counts_and_the_exact_expectation():
    builders = list(dealt(50, seed=2, players=["ann", "boris"]))
    analysis = concluded(LuckStudy("ann"), builders)
    figures = {each.measure: each for each in analysis.luck}
    tables = [(each.match.table, each.match.seat_of("ann")) for each in builders]
    trumps = sum(
        card.suit == table.trump.suit for table, seat in tables for card in table.hands[seat]
    )
    assert (figures[TRUMPS].observed, figures[TRUMPS].deals) == (trumps, 50)
    assert figures[TRUMPS].expected == pytest.approx(50 * 6 * 8 / 35)
    assert (figures[FIRST_LEADS].low, figures[FIRST_LEADS].high) == (18, 32)
    assert f"{trumps} trumps (a fair average is 68.6)" in analysis.summary
    assert "within what chance explains" in analysis.summary
    assert "no shuffled deals" in concluded(LuckStudy("vera"), builders).summary


@pytest.mark.parametrize(
    ("game", "seats", "rules"),
    [("durak", 6, {}), ("durak", 4, {"deck": 24}), ("kozel", 5, {}), ("kozel", 9, {})],
)
def test_tables_with_no_stock_or_a_short_deck_raise_no_alarm(game, seats, rules):
    builders = dealt(300, players=NAMES, seats=seats, game=game, rules=rules)
    assert unusual(concluded(LuckStudy(), builders)) == set()


def test_false_alarms_keep_to_their_rate_with_many_players_at_once():
    """Of 200 reports at 1%, more than 6 alarm less than once in 200 such tests."""
    pool, choose = list(dealt(3000, seed=1)), random.Random(0)
    reports = [concluded(LuckStudy(), choose.sample(pool, 60)) for _ in range(200)]
    assert min(report.comparisons for report in reports) > 120
    assert sum(bool(unusual(report)) for report in reports) <= 6
    figures = [each for player in PLAYERS for each in concluded(LuckStudy(player), pool).luck]
    assert 0.9 < sum(each.low <= each.observed <= each.high for each in figures) / 120 < 1


def test_a_shuffle_that_sorts_by_coin_flips_is_found(monkeypatch):
    def shuffled(dice, cards):
        return tuple(sorted(cards, key=lambda card: dice.below(4)))

    monkeypatch.setattr(Dice, "shuffled", shuffled)
    found = unusual(concluded(LuckStudy(), dealt(600)))
    assert LuckFigure.SCOPE_CARD in {scope for scope, *_ in found}


def test_a_server_that_deals_again_for_one_player_is_found():
    def favoured(builder):
        seat, table = builder.match.seat_of(PLAYERS[0]), builder.match.table
        return seat is None or sum(card.suit == table.trump.suit for card in table.hands[seat]) > 1

    builders = list(filter(favoured, dealt(800, players=PLAYERS[:10])))
    found = unusual(concluded(LuckStudy(), builders))
    assert (LuckFigure.SCOPE_PLAYER, PLAYERS[0], TRUMPS) in found
    assert {subject for scope, subject, _ in found if scope == LuckFigure.SCOPE_PLAYER} == {
        PLAYERS[0]
    }
    assert "strays that far" in concluded(LuckStudy(PLAYERS[0]), builders).summary


def test_tables_that_are_called_off_are_counted_for_each_player_and_for_the_house():
    boris = Actor(PLAYER, "boris")
    builders = [
        signed().fill().move("0 resign"),
        locked().reveal("ann").run_out_of_time(),
        locked().send(boris, leave={"player_id": "boris"}),
        locked().reveal("ann").abort(),
        signed().fill().abort(),
        LogBuilder().join("ann").join("clara").abort(),
        signed().join("ann").abort(),  # nobody could know the cards
    ]

    def counts(*player):
        listed = concluded(LuckStudy(*player), builders).called_off
        return [
            (c.player_id, c.tables, c.withheld, c.withheld_by_others, c.aborted) for c in listed
        ]

    ann, boris, clara = ("ann", 6, 0, 3, 2), ("boris", 5, 2, 1, 1), ("clara", 1, 0, 0, 1)
    assert counts() == [("", 6, 1, 2, 2), ann, boris, clara]
    assert counts("boris") == [("", 5, 1, 2, 1), boris]
