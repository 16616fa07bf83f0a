import random

import pytest

from kozyr.client import legal_moves
from kozyr.games import GAMES
from kozyr.games.wire import decode_move
from kozyr.v1.games_pb2 import Legal
from tests.support.log_builder import LogBuilder

OPTIONS = {
    "durak": {"transfer": True, "show_transfer": True, "throw_order": "free"},
    "kozel": {"leads": "suit_or_rank", "shokha": True},
}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seats", [2, 4])
def test_the_expanded_moves_are_exactly_those_that_the_rules_allow(name, seats):
    game, choose, verbs = GAMES[name], random.Random(seats), set()
    for seed in range(6):
        builder = LogBuilder(name, seats, seed=seed, rules=OPTIONS.get(name)).fill()
        while not builder.match.over and builder.match.version < 150:
            state = builder.match.table
            for seat in range(seats):
                message = Legal()
                if (legal := game.legal(state, seat)) is not None:
                    getattr(message, name).MergeFromString(game.wire.encode_legal(legal))
                expanded = [decode_move(game, seat, each) for each in legal_moves(message)]
                assert sorted(expanded) == sorted(game.legal_moves(state, seat))
                verbs |= {each.verb for each in expanded}
            builder.move(choose.choice(game.legal_moves(state, builder.match.waiting_on[0])))
    assert verbs == set(game.verbs)


def test_of_a_family_that_is_too_large_only_the_moves_of_few_cards_are_given():
    throw_in = {"cards": range(1, 14), "min_count": 1, "max_count": 13}
    assert len(legal_moves(Legal(durak={"attack": [throw_in]}))) == 2**13 - 1
    throw_in["cards"] = range(1, 14 + 6)
    moves = legal_moves(Legal(durak={"attack": [throw_in]}))
    assert {len(move.durak.attack.cards) for move in moves} == {1, 2, 3, 4}
