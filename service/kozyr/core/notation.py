"""How a game is put into words. It works from the API's messages, so that clients can use it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kozyr.core.cards import in_order, pretty
from kozyr.core.moves import Move
from kozyr.core.seats import Seat, Side
from kozyr.core.wire import decode_cards
from kozyr.v1.games_pb2 import View


class Names(NamedTuple):
    seats: tuple[str, ...]
    sides: tuple[str, ...]

    def by_side(self, values: Iterable[object]) -> str:
        """As in "Ann 2, Boris 0"."""
        return ", ".join(f"{name} {value}" for name, value in zip(self.sides, values, strict=True))


def names_of(players: Sequence[str], sides: Sequence[Side]) -> Names:
    teams: dict[Side, list[str]] = {}
    for player, side in zip(players, sides, strict=True):
        teams.setdefault(side, []).append(player)
    return Names(tuple(players), tuple(" & ".join(teams[side]) for side in sorted(teams)))


@dataclass(frozen=True, kw_only=True)
class Notation:
    sentence: Callable[[Any, Names], str]  # for the game's own event message
    table_lines: Callable[[View, Names], list[str]]  # what lies between the players
    seat_note: Callable[[View, Seat], str]  # its part in this round, if it has one
    ordered_verbs: tuple[str, ...] = ()  # those in which the order of the cards matters

    def tidy(self, move: Move) -> Move:
        """The one way in which a record writes this move."""
        if move.verb in self.ordered_verbs:
            return move
        return Move(move.seat, move.verb, in_order(move.cards))


def shown(*numbers: int) -> str:
    """Cards of the API, with their suits' symbols."""
    return pretty(decode_cards(numbers))
