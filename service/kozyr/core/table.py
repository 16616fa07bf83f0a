"""What the states, events, views and outcomes of all games have in common."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from kozyr.core.cards import Card, Cards
from kozyr.core.deals import Deal
from kozyr.core.seats import OPEN_CARDS, Seat, Side, Viewer

Detail = TypeVar("Detail")


class Table(Protocol):
    """The part of a game's state that code for any game may read."""

    @property
    def sides(self) -> tuple[Side, ...]:
        """The side of each seat."""

    @property
    def deal(self) -> int:
        """The deal's index, or -1 before the first."""

    @property
    def deal_over(self) -> bool: ...
    @property
    def dealer(self) -> Seat: ...
    @property
    def trump(self) -> Card: ...
    @property
    def hands(self) -> tuple[Cards, ...]: ...
    @property
    def stock(self) -> Cards: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def resigned(self) -> Seat | None: ...


class Dealt(Struct, frozen=True):
    deal: Deal


class Resigned(Struct, frozen=True):
    seat: Seat


class View(Struct, Generic[Detail], frozen=True):
    hand: Cards
    deal: int
    dealer: Seat
    trump: Card
    hand_sizes: tuple[int, ...]
    stock_size: int
    scores: tuple[int, ...]
    open_hands: tuple[Cards, ...]
    open_stock: Cards
    detail: Detail


def view_of(table: Table, viewer: Viewer, detail: Detail) -> View[Detail]:
    """Where hands and the stock are hidden."""
    hands, is_open = table.hands, viewer == OPEN_CARDS
    return View(
        hands[viewer] if viewer >= 0 else (),
        table.deal,
        table.dealer,
        table.trump,
        tuple(map(len, hands)),
        len(table.stock),
        table.scores,
        hands if is_open else (),
        table.stock if is_open else (),
        detail,
    )


class Outcome(NamedTuple):
    """By side."""

    places: tuple[int, ...]
    losers: tuple[Side, ...]


def places(standings: Sequence[float]) -> tuple[int, ...]:
    """G8: the lower standing has the better place, and equals share one."""
    return tuple(1 + sum(other < own for other in standings) for own in standings)


def conceded(standings: Sequence[float], losers: Sequence[Side]) -> Outcome:
    """G6, G8: the sides that gave up are the only losers, and last whatever else holds."""
    last = [float("inf") if side in losers else own for side, own in enumerate(standings)]
    return Outcome(places(last), tuple(sorted(losers)))
