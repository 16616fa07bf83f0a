"""A move, and the pieces from which games describe their legal moves."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from kozyr.core.cards import Card, Cards
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat

RESIGN = "resign"
# That are ever spelled out for one seat. Without a cap, Durak's throw-ins can number millions.
MOST_MOVES = 10_000


class Move(NamedTuple):
    seat: Seat
    verb: str
    cards: Cards = ()

    def __str__(self) -> str:
        return " ".join(map(str, (self.seat, self.verb, *self.cards)))


class Choice(NamedTuple):
    """Any `least` to `most` of these cards."""

    cards: Cards
    least: int
    most: int

    def moves(self, seat: Seat, verb: str) -> Iterator[Move]:
        for count in range(self.least, self.most + 1):
            for cards in combinations(self.cards, count):
                yield Move(seat, verb, cards)


class Cover(NamedTuple):
    """The cards of a hand that beat one card on the table."""

    target: Card
    cards: Cards


def require_held(cards: Cards, hand: Cards) -> None:
    for index, card in enumerate(cards):
        if card not in hand:
            raise Refusal(Reason.CARD_NOT_HELD, "{card} is not in your hand", card=card.pretty)
        if card in cards[:index]:
            raise Refusal(Reason.CARD_NOT_HELD, "{card} is named twice", card=card.pretty)


def not_your_turn() -> Refusal:
    return Refusal(Reason.NOT_YOUR_TURN, "It is not your turn")


def verb_not_open(verb: str) -> Refusal:
    return Refusal(Reason.MOVE_NOT_ALLOWED, "You cannot {verb} now", verb=verb)
