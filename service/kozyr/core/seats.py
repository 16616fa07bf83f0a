"""Seats, sides and viewers."""

from functools import cache
from typing import TypeVar

T = TypeVar("T")

Seat = int
Side = int

# A viewer is a seat, or one of these two.
Viewer = int
SPECTATOR: Viewer = -1
OPEN_CARDS: Viewer = -2


def sees_hand(viewer: Viewer, seat: Seat) -> bool:
    return viewer in (seat, OPEN_CARDS)


@cache
def clockwise_from(seat: Seat, seats: int) -> tuple[Seat, ...]:
    """G1: every seat, starting with this one."""
    return tuple((seat + step) % seats for step in range(seats))


def clockwise_after(seat: Seat, seats: int) -> tuple[Seat, ...]:
    """G1: every seat, starting with this one's left neighbour."""
    return clockwise_from(seat + 1, seats)


@cache
def sides_of(seats: int, teams: bool) -> tuple[Side, ...]:
    """G2: the side of each seat."""
    return tuple(seat % 2 if teams else seat for seat in range(seats))


def replaced(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """The values by seat or by side, with one of them changed."""
    changed = list(values)
    changed[index] = value
    return tuple(changed)
