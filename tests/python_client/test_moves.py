import random

import pytest

from kozyr.client import legal_moves
from kozyr.games import GAMES
from kozyr.games.wire import decode_move
from kozyr.v1.games_pb2 import Legal
from tests.support.log_builder import LogBuilder

OPTIONS = {"durak": {"transfer": True, "throw_order": "free"}}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seats", [2, 4])
def test_the_expanded_moves_are_exactly_those_that_the_rules_allow(name, seats):
    game, choose, verbs = GAMES[name], random.Random(seats), set()
    for seed in range(3):
        builder = LogBuilder(name, seats, seed=seed, rules=OPTIONS.get(name)).fill()
        while not builder.match.over and builder.match.version < 150:
            state = builder.match.table
            for seat in range(seats):
                message = Legal()
                if (legal := game.legal(state, seat)) is not None:
                    getattr(message, name).CopyFrom(game.wire.encode_legal(legal))
                expanded = [decode_move(game, seat, each) for each in legal_moves(message)]
                assert sorted(expanded) == sorted(game.legal_moves(state, seat))
                verbs |= {each.verb for each in expanded}
            builder.move(choose.choice(game.legal_moves(state, builder.match.waiting_on[0])))
    assert verbs == set(game.verbs)
