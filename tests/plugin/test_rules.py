"""What Kozyr makes of a game's rules."""

from dataclasses import replace

import pytest

from kozyr.audit.verify import verify
from kozyr.core.cards import NO_TRUMP, deck_from
from kozyr.core.moves import Move
from kozyr.core.refusals import Refusal
from kozyr.games import GAMES
from kozyr.games.wire import decode_rules
from kozyr.plugin import Choice, Event, make_game
from kozyr.v1 import games_pb2
from tests.plugin.games import BURY, GUIDE, Buries
from tests.support.log_builder import LogBuilder


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"name": "My Game"}, "small letters"),
        ({"name": "durak"}, "own games"),
        ({"verbs": {"resign": Buries}}, "is taken"),
        ({"seats": (1, 2)}, "2 or more"),
        ({"had_trump": True}, "without trumps"),
        ({"deal_end": int}, "no subclass of Event"),
        ({"other_events": [type("BURIES", (Event,), {})]}, 'logged as "buries"'),
        ({"options": {"deals": ()}}, "the option deals"),
        ({"deck": lambda options: deck_from(9) * 2}, "each of them once"),
        ({"hand_size": 9}, "24 cards do not give 9 to 3 seats"),
    ],
)
def test_rules_that_cannot_work_are_refused(change, error):
    with pytest.raises(ValueError, match=error):
        replace(BURY, **change)


def test_a_move_outside_the_choices_is_refused_with_its_reason():
    def choices(table, seat):
        return {"bury": Choice(table.hands[seat][:2], 1, 1), "burn": Choice((), 1, 1)}

    game = make_game(replace(BURY, choices=choices, verbs={"bury": Buries, "burn": Buries}))
    deal = game.deal(deck_from(9), 2, 1, None)
    table, hand = game.begin(game.new_table(game.make_options({}), 2), deal).state, deal.hands[0]
    for move, sentence in {
        Move(1, "bury", deal.hands[1][:1]): "It is not your turn",
        Move(0, "burn", hand[:1]): "You cannot burn now",
        Move(0, "bury", deal.hands[1][:1]): "10♣ is not in your hand",
        Move(0, "bury", hand[2:]): "You cannot bury K♣ now",
        Move(0, "bury", hand[:2]): "You cannot bury 2 cards now",
    }.items():
        with pytest.raises(Refusal, match=sentence):
            game.play(table, move)


@pytest.mark.parametrize(
    ("scores", "outcome"), [((3, 1, 3), ((2, 1, 2), (0, 2))), ((2, 2, 2), ((1, 1, 1), ()))]
)
def test_the_highest_scores_lose_unless_all_are_equal(scores, outcome):
    game = make_game(BURY)
    table = game.new_table(game.make_options({}), 3).replace(deal=1, scores=scores)
    assert game.outcome(table) == outcome


def test_a_match_of_several_deals_with_secrets_and_a_trump_verifies(monkeypatch):
    monkeypatch.setitem(GAMES, "bury", make_game(BURY))
    export = LogBuilder("bury", 3).fill().play().export()
    assert export.count("\ntrump = ") == 2
    assert verify(export).verified


@pytest.mark.parametrize("game", [*GAMES.values(), make_game(BURY)], ids=lambda game: game.name)
def test_a_game_with_trumps_refuses_a_script_without_one(game, monkeypatch):
    monkeypatch.setitem(GAMES, game.name, game)
    deal = game.deal(game.deck(game.make_options({}), 2), 2, 0, lambda bound: 0)
    with pytest.raises(Refusal, match="no card shows the trump"):
        LogBuilder(game.name, script=[deal._replace(trump=NO_TRUMP)])


def test_a_game_without_trumps_refuses_a_script_with_one(monkeypatch):
    monkeypatch.setitem(GAMES, "duel", GUIDE.DUEL)
    deal = GUIDE.DUEL.deal(deck_from(9), 2, 0, None)
    assert LogBuilder("duel", script=[deal]).fill().match.table.hands == deal.hands
    with pytest.raises(Refusal, match="duel has no trumps"):
        LogBuilder("duel", script=[deal._replace(trump=deal.stock[-1])])


def test_a_game_that_is_not_installed_is_named():
    with pytest.raises(Refusal, match='"pig" is not installed here'):
        decode_rules(games_pb2.Rules(plain={"name": "pig"}))
