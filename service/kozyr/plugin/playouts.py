"""The search of a plug-in game: each move is judged by playing the deal out at random."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from kozyr.core.game import AnyGame
from kozyr.core.moves import Move
from kozyr.core.sight import Randomness, Sight
from kozyr.plugin.table import Table
from kozyr.plugin.unseen import DealUnseen, Guesses

MOST_CANDIDATES = 200  # a search tries each once before it looks at its budget
LONGEST_PLAYOUT = 200  # moves, after which the scores count as they stand


class World(NamedTuple):
    table: Table
    luck: int  # all later moves follow from it, so that every candidate meets the same luck


class Playouts:
    head_start = 0.0

    def __init__(self, game: AnyGame, deal_unseen: DealUnseen, sight: Sight) -> None:
        self._game, self._sight = game, sight
        deck = game.deck(sight.options, len(sight.view.hand_sizes))
        self._guesses = Guesses(sight, deck, deal_unseen)

    def candidates(self, has_time: Callable[[], bool]) -> Sequence[Move]:
        return list(islice(self._game.moves(self._sight.seat, self._sight.legal), MOST_CANDIDATES))

    def imagine(self, random: Randomness) -> World:
        return World(self._guesses.table(random.shuffle), random.randrange(0, 2**64))

    def worth(self, move: Move, world: World) -> float:
        """By how much the seat's score is better than the table's average."""
        game, luck = self._game, world.luck
        table = game.play(world.table, move).state
        for _ in range(LONGEST_PLAYOUT):
            if table.deal_over:
                break
            (seat,) = game.waiting(table)
            moves = list(islice(game.moves(seat, game.legal(table, seat)), MOST_CANDIDATES))
            luck = (luck * 6364136223846793005 + 1442695040888963407) % 2**64  # Knuth's generator
            table = game.play(table, moves[(luck >> 32) % len(moves)]).state
        return float(sum(table.scores) / table.seats - table.scores[move.seat])
