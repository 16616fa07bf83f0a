"""Arrays of sets of cards, in which each set is one 64-bit number.

Each suit has a lane of 16 bits, and the trumps have the highest lane. Within a lane, a higher bit
is a stronger card. So a set means the same whichever suit is trump.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kozyr.core.cards import Card

Sets = NDArray[np.int64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]

LANE = 16
TRUMP_LANE = 3
_ONE_LANE = 0x7FFF
TRUMPS = _ONE_LANE << TRUMP_LANE * LANE
PLAIN = (1 << TRUMP_LANE * LANE) - 1
_EVERY_LANE = sum(1 << LANE * lane for lane in range(4))

# These go by a card's bit. The last bit is no card's, and stands for the top of an empty set.
CARD = np.array([1 << bit for bit in range(63)] + [0])
SUIT = np.array([_ONE_LANE << bit // LANE * LANE for bit in range(63)] + [0])
RANK = np.array([_EVERY_LANE << bit % LANE if bit % LANE < 15 else 0 for bit in range(64)])
BELOW = SUIT & (CARD - 1)
ABOVE = SUIT & ~BELOW & ~CARD
BEATERS = ABOVE | np.where(CARD & PLAIN, TRUMPS, 0)
STRENGTH = np.where(CARD, np.arange(64) % LANE, 0)

# These go by the content of one lane.
_LANE_BITS = np.arange(_ONE_LANE + 1)[:, None] >> np.arange(LANE) & 1
_UNDER_TOP = ((1 << np.frexp(np.arange(_ONE_LANE + 1) >> 1)[1]) - 1).astype(np.uint16)


def lane_of(card: Card, trump: Card) -> int:
    return (card.suit - trump.suit - 1) % 4


def count(sets: Sets) -> Ints:
    return np.bitwise_count(sets).astype(np.int64)


def top(sets: Sets) -> Ints:
    """The bit of the highest card, or -1."""
    return np.frexp(sets)[1].astype(np.int64) - 1


def lowest(sets: Sets) -> Sets:
    return sets & -sets


def union(sets: Sets) -> Sets:
    """Of each row."""
    joined: Sets = np.bitwise_or.reduce(sets, axis=1)
    return joined


def lanes(sets: Sets) -> NDArray[np.uint16]:
    """With one more axis, for the four suits."""
    return np.ascontiguousarray(sets).view(np.uint16).reshape(*sets.shape, 4)


def same_ranks(sets: Sets) -> Sets:
    """Every card that has the rank of one of these."""
    folded = sets | sets >> 2 * LANE
    return ((folded | folded >> LANE) & _ONE_LANE) * _EVERY_LANE


def beaten_in_suit(sets: Sets) -> Sets:
    """Every card that one of these beats in its own suit."""
    under: Sets = _UNDER_TOP[lanes(sets)].view(np.int64)[..., 0]
    return under


def beaten(sets: Sets) -> Sets:
    return beaten_in_suit(sets) | np.where(sets & TRUMPS, PLAIN, 0)


def each_card(sets: Sets) -> tuple[Ints, Ints]:
    """For every card of every set, in order: the set's index and the card's bit."""
    found = np.flatnonzero(_bits(sets).view(np.bool_))
    return found >> 6, found & 63


def by_rank(sets: Sequence[Sets], ranks: slice) -> Floats:
    """For each set: how many plain cards it has of each rank, and which trumps."""
    bits = _bits(np.stack(sets, axis=1)).reshape(-1, len(sets), 4, LANE)
    bits[:, :, 2] += bits[:, :, 0] + bits[:, :, 1]
    return bits[:, :, 2:, ranks].astype(np.float32).reshape(len(bits), -1)


def by_card(sets: Sequence[Sets], ranks: slice, hand: Sets) -> Floats:
    """For each set, which plain cards it has. The suits go by how many the hand has of them."""
    held = lanes(hand)[:, :TRUMP_LANE]
    order = np.argsort(np.bitwise_count(held).astype(np.int32) << LANE | held, kind="stable")
    suits = np.take_along_axis(lanes(np.stack(sets, axis=1)), order[:, None], axis=2)
    return _bits(suits).reshape(-1, LANE)[:, ranks].reshape(len(hand), -1).astype(np.float32)


def which_ranks(sets: Sequence[Sets], ranks: slice) -> Floats:
    """For each set, which ranks it has."""
    bits = _bits(same_ranks(np.stack(sets, axis=1)).astype(np.uint16)).reshape(-1, LANE)
    return bits[:, ranks].reshape(len(sets[0]), -1).astype(np.float32)


def columns(numbers: Sequence[NDArray[Any]], counted: Sequence[Sets]) -> Floats:
    """A column for each of the numbers, and one for the size of each of the sets."""
    rows = np.concatenate([np.array(numbers, np.float32), np.bitwise_count(np.array(counted))])
    return rows.T


class CardValueSum:
    """Adds up a value for each card of a set. The values go by strength."""

    def __init__(self, values: Sequence[int]) -> None:
        self._by_lane = _LANE_BITS[:, : len(values)] @ np.array(values)

    def __call__(self, sets: Sets) -> Ints:
        of = self._by_lane[lanes(sets)]
        total: Ints = of[..., 0] + of[..., 1] + of[..., 2] + of[..., 3]
        return total


def _bits(sets: NDArray[np.integer]) -> NDArray[np.uint8]:
    return np.unpackbits(np.ascontiguousarray(sets).view(np.uint8), bitorder="little")
