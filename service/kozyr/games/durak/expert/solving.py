"""Exact results, once two seats are left and each knows the other's hand."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.core.simulation import Solved
from kozyr.games.durak.bot.endgame import DRAW, WIN, Endgame, Unsolved
from kozyr.games.durak.bot.memory import a_state_like, is_open_duel, recall
from kozyr.games.durak.expert.playing import worth_of_a_draw


def solve(
    sight: Sight, moves: Sequence[Move], has_time: Callable[[], bool]
) -> Iterator[tuple[Move, Solved]]:
    """The last card of the stock is the trump that everybody has seen, so it hides nothing."""
    if sight.view.stock_size > 1 or not is_open_duel(sight, memory := recall(sight)):
        return
    state, endgame = a_state_like(sight, memory), Endgame(sight.options, has_time)
    drawn = Solved(worth_of_a_draw(state.seats, sight.options.teams), draw=1)
    with suppress(Unsolved):
        for move in moves:
            if endgame.move_forces(WIN, state, move):
                yield move, Solved(1, draw=0)
            else:
                yield move, drawn if endgame.move_forces(DRAW, state, move) else Solved(0, draw=0)
