"""What a game gives to `expert`: its rules for many deals at once, and their features."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Self, TypeVar

import numpy as np

from kozyr.core.card_sets import Flags, Floats, Ints, Sets
from kozyr.core.moves import Move
from kozyr.core.sight import Sight

OVER = -1  # in place of the seat to move


class Actions(NamedTuple):
    """Moves as arrays, in the order of their deals."""

    deal: Ints
    verb: Ints
    cards: Sets

    def at(self, index: Ints | Flags) -> "Actions":
        return Actions(self.deal[index], self.verb[index], self.cards[index])

    @staticmethod
    def joined(*kinds: tuple[Ints, int, Sets]) -> "Actions":
        """From the deals, the verb and the cards of each kind of move."""
        deals, verbs, cards = zip(*kinds, strict=True)
        every = Actions(
            np.concatenate(deals), np.repeat(verbs, list(map(len, deals))), np.concatenate(cards)
        )
        return every.at(np.argsort(every.deal, kind="stable"))


@dataclass
class Deals:
    """Deals under the same options. Every array has a row for each deal."""

    options: Any
    hands: Sets  # by seat
    mover: Ints

    @property
    def seats(self) -> int:
        return int(self.hands.shape[1])

    def __len__(self) -> int:
        return len(self.mover)

    def at(self, index: Ints | Flags) -> Self:
        """A copy of some of the deals."""
        arrays = {name: of[index] for name, of in vars(self).items() if isinstance(of, np.ndarray)}
        return replace(self, **arrays)

    def of_seat(self, by_seat: Sets, seat: Ints) -> Sets:
        return by_seat[np.arange(len(self)), seat]

    def from_mover(self) -> tuple[Ints, Ints]:
        """An index that puts an array by seat in clockwise order, with the mover first."""
        seats = (self.mover[:, None] + np.arange(self.seats)) % self.seats
        return np.arange(len(self))[:, None], seats


D = TypeVar("D", bound=Deals)


class Solved(NamedTuple):
    """How a move ends when all play perfectly, as `Simulator.results` has it."""

    worth: float
    draw: float


class Lookahead(NamedTuple):
    """How a search pays best. Late in a deal, it finds moves that the policy thinks little of."""

    depth: int  # the moves of a playout, after which the critic judges it
    least_chance: float  # of a candidate by the policy, as a share of the favourite's


# Solves the moves one by one, while it has time. Where cards are still hidden, it gives nothing.
Solver = Callable[[Sight, Sequence[Move], Callable[[], bool]], Iterable[tuple[Move, Solved]]]


@dataclass(frozen=True, kw_only=True)
class Simulator(Generic[D]):
    most_seats: int
    weights: Callable[[Any, int], str]  # the name of those that play these options and seats
    lookahead: Callable[[D], Lookahead]  # for the one deal of a search

    # To and from the rules
    of_states: Callable[[Sequence[Any]], D]  # in which nobody has learned anything of a hand yet
    of_sight: Callable[[Sight], D]  # one deal, with the unseen cards in any places that fit
    action: Callable[[Sight, Move], tuple[int, int]]  # its verb and cards
    move: Callable[[Sight, int, int], Move]

    # Playing
    actions: Callable[[D], Actions]  # the legal moves, less those that are hardly ever better
    play: Callable[[D, Actions], None]  # one for each deal, with all that follows by itself
    # Of deals that are over: the worth for each seat, from 0 to 1, and then 1 for a draw.
    results: Callable[[D], Floats]
    usual_swing: float  # in worth, between a usual win of a deal and a usual loss
    # The chance of not losing, from the expected worth and the chance of a draw.
    chance: Callable[[Sight, float, float], float]
    solve: Solver = lambda sight, moves, has_time: ()

    # What the networks are told. Only the third may depend on a card that the mover cannot see.
    table_features: Callable[[D], Floats]
    action_features: Callable[[D, Actions], Floats]
    hidden_features: Callable[[D], Floats]

    # Guessing at the unseen cards
    places: Callable[[D], Sets]  # by place, the unseen cards in it; the last has all the rest
    clues: Callable[[D, Ints, Ints, Ints], Floats]  # for a deal, a place and a card's bit
    redeal: Callable[[D, Sets, Sets], None]  # the new places, and the last one's cards in order
