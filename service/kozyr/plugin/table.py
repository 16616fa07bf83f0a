"""The state of a plug-in game. Kozyr owns its shape, and so knows what to hide."""

from itertools import chain
from types import SimpleNamespace
from typing import Any, NamedTuple

from kozyr.core.cards import NO_TRUMP, Card, Cards, in_order, without
from kozyr.core.seats import Seat, Side, replaced


class Options(SimpleNamespace):
    """A match's options, each as an attribute."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(vars(self).items()))


class Table(NamedTuple):
    options: Options
    scores: tuple[int, ...]  # by seat, and lower is better
    hands: tuple[Cards, ...]  # each seen by its seat alone
    face_down: tuple[Cards, ...]  # likewise
    face_up: Cards = ()
    stock: Cards = ()  # seen by nobody, with the next card first
    notes: Any = None  # whatever else the rules remember in a deal, which must be public
    trump: Card = NO_TRUMP
    dealer: Seat = 0
    deal: int = -1
    deal_over: bool = True
    resigned: Seat | None = None

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(range(self.seats))

    def replace(self, **fields: Any) -> "Table":
        return self._replace(**fields)

    def take_from(self, seat: Seat, cards: Cards) -> "Table":
        return self._replace(hands=replaced(self.hands, seat, without(self.hands[seat], cards)))

    def give_to(self, seat: Seat, cards: Cards) -> "Table":
        return self._replace(hands=replaced(self.hands, seat, in_order(self.hands[seat] + cards)))

    def lay_face_down(self, seat: Seat, cards: Cards) -> "Table":
        return self._replace(face_down=replaced(self.face_down, seat, self.face_down[seat] + cards))

    def add_score(self, seat: Seat, points: int) -> "Table":
        return self._replace(scores=replaced(self.scores, seat, self.scores[seat] + points))


def empty_table(options: Options, seats: int) -> Table:
    return Table(options, (0,) * seats, ((),) * seats, ((),) * seats)


def hidden_cards(table: Table) -> Cards:
    """Those that a spectator cannot see."""
    return tuple(chain(*table.hands, *table.face_down, table.stock))
