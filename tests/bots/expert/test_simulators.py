"""The rules on arrays, held equal to the rules proper."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from kozyr.bots.expert.model import simulator_of
from kozyr.core.simulation import OVER, Actions
from kozyr.games import DURAK, KOZEL
from kozyr.games.kozel.expert.scoring import penalties
from tests.bots.tables import any_table

every_game = pytest.mark.parametrize("game", [DURAK, KOZEL], ids=lambda game: game.name)
NOT_IN_A_STATE = {
    "known",
    "lacks",
    "lacked",
    "last_draw",
    "drawn",
    "face_up",
    "discards",
    "last_count",
}
KEPT_OTHERWISE = {"stock", "passed"}


def in_turns(table):
    """The simulator takes throw-ins in turns."""
    if table.game is not DURAK:
        return table
    options = table.state.options._replace(throw_order="turns")
    return table._replace(state=replace(table.state, options=options))


def past_idle_passes(table):
    """It does not ask a seat that can only pass."""
    while not table.state.deal_over:
        moves = table.game.legal_moves(table.state, table.mover)
        if [move.verb for move in moves] != ["pass"]:
            break
        table = table.after(*moves)
    return table


def side_by_side(game, seed):
    """A deal of random moves: the table and its simulation, before each move and at the end."""
    simulator, random = simulator_of(game.name), Random(seed)
    table = in_turns(any_table(game, random))
    deals = simulator.of_states([table.state])
    while not table.state.deal_over:
        yield table, deals
        move = random.choice(game.legal_moves(table.state, table.mover))
        verb, cards = simulator.action(table.sight(), move)
        simulator.play(deals, Actions(*np.array([[0], [verb], [cards]])))
        table = past_idle_passes(table.after(move))
    yield table, deals


@every_game
def test_a_simulated_deal_goes_as_the_real_one_does_under_any_options(game):
    simulator = simulator_of(game.name)
    for seed in range(60):
        *during, (end, deals) = (
            (table, deals.at([0])) for table, deals in side_by_side(game, seed)
        )
        for table, then in during:
            for name, expected in vars(simulator.of_states([table.state])).items():
                if isinstance(expected, np.ndarray) and name not in NOT_IN_A_STATE | KEPT_OTHERWISE:
                    assert getattr(then, name).tolist() == expected.tolist(), (seed, name)
        assert deals.mover == [OVER]
        *worth, draw = simulator.results(deals)[0]
        if game is DURAK:
            assert draw == (end.state.fool is None), seed
            assert draw or worth == [side != end.state.fool for side in end.state.sides], seed
        else:
            assert tuple(penalties(deals)[0]) == end.events[-1].penalties, seed


@every_game
def test_every_simulated_move_is_legal_and_no_verb_is_left_out(game):
    simulator = simulator_of(game.name)
    for seed in range(60, 100):
        for table, deals in side_by_side(game, seed):
            if not table.state.deal_over:
                sight, actions = table.sight(), simulator.actions(deals)
                moves = [simulator.move(sight, *each) for each in zip(*actions[1:], strict=True)]
                legal = game.legal_moves(table.state, table.mover)
                assert len(set(moves)) == len(moves)
                assert set(moves) <= set(legal), seed
                if game is KOZEL:
                    assert set(moves) == set(legal), seed
                else:  # a beat is left out if the dearest attack has no answer
                    assert {m.verb for m in legal} - {m.verb for m in moves} <= {"beat"}, seed
