"""The deals that `expert` imagines, and what its policy is told."""

from random import Random

import numpy as np
import pytest

from kozyr.bots.expert.model import model_for
from kozyr.bots.expert.worlds import Worlds
from kozyr.core.card_sets import TRUMPS, count, union
from kozyr.core.moves import Move
from kozyr.games import DURAK, KOZEL
from kozyr.record.words import parse_cards
from tests.bots.tables import position, two_seats, versions

every_game = pytest.mark.parametrize("game", [DURAK, KOZEL], ids=lambda game: game.name)


def imagined(sight, worlds):
    model = model_for(sight)
    seen = model.simulator.of_sight(sight)
    return model.simulator, seen, Worlds(model, seen, Random(0)).imagine(worlds)


def some_sights(game):
    for seed in range(20):
        for table, seat in list(versions(game, seed))[::7]:
            yield table.sight(seat)


@every_game
def test_a_world_moves_only_unseen_cards_and_the_policy_cannot_tell(game):
    differed = 0
    for sight in some_sights(game):
        simulator, seen, worlds = imagined(sight, 3)
        before, after = simulator.places(seen), simulator.places(worlds)
        assert (count(after) == count(before)).all()
        assert (union(after) == union(before)).all()
        assert (count(worlds.hands) == sight.view.hand_sizes).all()

        assert (simulator.table_features(worlds) == simulator.table_features(seen)).all()
        expected = simulator.action_features(seen, simulator.actions(seen))
        found = simulator.action_features(worlds, simulator.actions(worlds))
        assert (found == np.tile(expected, (3, 1))).all()
        differed += (simulator.hidden_features(worlds) != simulator.hidden_features(seen)).any()
    assert differed > 20


@every_game
def test_any_card_that_a_position_lacks_may_be_in_the_other_hand_only_while_there_is_a_stock(game):
    def possible_cards(stock):
        table = position(game, ["7C 8D 7S 8S", "9C JD 9S JS"], "6H", stock)
        _, _, worlds = imagined(table.sight(), 2000)
        return count(union(worlds.hands[None, :, 1]))

    assert possible_cards("7H 6H") == 36 - 4 - (game is DURAK)  # its trump lies face up
    assert possible_cards("") == 4


def test_a_seat_that_took_probably_had_no_higher_card_of_the_suit():
    def higher_clubs_expected(table):
        simulator, _, worlds = imagined(table.sight(), 1000)
        _, higher = simulator.action(table.sight(), Move(0, "attack", parse_cards("8C 9C TC JC")))
        return count(worlds.hands[:, 1] & higher).mean()

    table = position(DURAK, ["7C 8D 9D JS QS KS", "6C 6D 6S 7S 8S 9S"], "AH", "7D TD JD QD AH")
    took = table.after("0 attack 7C", "1 take", "0 pass")
    assert higher_clubs_expected(took) < 0.6 * higher_clubs_expected(table)


def test_late_in_a_deal_an_unseen_trump_is_more_likely_to_have_been_kept_than_to_be_in_the_stock():
    held = even = 0
    for seed in range(10):
        table = two_seats(DURAK, seed)
        while len(table.state.stock) > 8:
            table = table.after(table.choice("normal"))
        simulator, seen, worlds = imagined(table.sight(), 200)
        hidden, other = simulator.places(seen), 1 - table.mover
        held += count(simulator.places(worlds)[:, other] & TRUMPS).mean()
        even += count(union(hidden) & TRUMPS) * count(hidden[:, other]) / count(union(hidden))
    assert held > 1.15 * even
