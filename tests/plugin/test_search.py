"""The search bot of a plug-in game, with a budget in playouts."""

import pickle
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import mean, stdev

import pytest

from kozyr.bots.levels import think
from kozyr.bots.search import steps
from kozyr.core.cards import deck_from
from kozyr.fair.shuffle import Dice
from kozyr.games import GAMES
from kozyr.plugin import make_game
from tests.plugin.games import BURY, GUIDE

DECKS, PLAYOUTS = 30, 40
OPPONENTS = {
    "first": lambda moves, random: moves[0],
    "random": lambda moves, random: random.choice(moves),
}


def lead_of_hard(game, opponent, deck, own):
    """In tricks."""
    options, random = game.make_options({}), Random(2 * deck + own)
    deal = game.deal(Dice(b"duel", deck).shuffled(deck_from(9)), 2, 0, None)
    table, events = game.begin(game.new_table(options, 2), deal)
    while not table.deal_over:
        if (seat := game.waiting(table)[0]) == own:
            move = think(game.sight(options, table, seat, events), "hard", steps(PLAYOUTS), random)
        else:
            move = opponent(game.legal_moves(table, seat), random)
        table, more = game.play(table, move)
        events += more
    return table.scores[1 - own] - table.scores[own]


def leads_by_deck(game, opponent):
    """Each deck is played from both seats, so that the luck of the cards cancels out."""
    return [sum(lead_of_hard(game, opponent, deck, own) for own in (0, 1)) for deck in range(DECKS)]


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_it_clearly_beats_play_without_skill(opponent, monkeypatch):
    monkeypatch.setitem(GAMES, "duel", GUIDE.DUEL)
    leads = leads_by_deck(GUIDE.DUEL, OPPONENTS[opponent])
    assert mean(leads) > 3 * stdev(leads) / sqrt(DECKS)  # three standard errors


def test_without_deal_unseen_it_is_no_better_than_the_first_move(monkeypatch):
    monkeypatch.setitem(GAMES, "duel", game := make_game(replace(GUIDE.RULES, deal_unseen=None)))
    assert set(leads_by_deck(game, OPPONENTS["first"])) == {0}


def test_imagined_tables_differ_and_keep_the_trump_under_the_stock():
    game, random = make_game(BURY), Random(0)
    options = game.make_options({})
    table, events = game.begin(game.new_table(options, 2), game.deal(deck_from(9), 2, 0, None))
    sight = pickle.loads(pickle.dumps(game.sight(options, table, 0, events)))  # as for a worker
    worlds = [game.bot.search_problem(sight).imagine(random).table for _ in range(5)]
    assert len({world.hands[1] for world in worlds}) == 5
    assert {world.stock[-1] for world in worlds} == {table.trump}
