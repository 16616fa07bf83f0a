"""Playing cards."""

from collections.abc import Iterable
from itertools import filterfalse
from typing import Self

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANK_LETTERS = dict(enumerate("23456789TJQKA", start=2))
SUIT_LETTERS = dict(enumerate("CDHS", start=1))
SUIT_SYMBOLS = dict(enumerate("♣♦♥♠", start=1))


class Card(int):
    """A card is its number in the API, so cards sort by suit and then by rank."""

    suit: int
    rank: int

    def __new__(cls, number: int) -> Self:
        card = super().__new__(cls, number)
        card.suit, card.rank = divmod(number, 16)
        return card

    def __repr__(self) -> str:
        return RANK_LETTERS[self.rank] + SUIT_LETTERS[self.suit]

    __str__ = __repr__

    @property
    def pretty(self) -> str:
        return RANK_LETTERS[self.rank].replace("T", "10") + SUIT_SYMBOLS[self.suit]


class _NoCard(Card):
    def __repr__(self) -> str:
        return "NO_TRUMP"

    __str__ = __repr__


# The trump of a deal that has none. It is false, shares no card's suit, and is unset in the API.
NO_TRUMP: Card = _NoCard(0)

Cards = tuple[Card, ...]

ALL_CARDS: Cards = tuple(Card(16 * suit + rank) for suit in SUIT_LETTERS for rank in RANK_LETTERS)
CARD_BY_NUMBER: dict[int, Card] = {card: card for card in ALL_CARDS}
CARD_BY_NAME = {str(card): card for card in ALL_CARDS}


def deck_from(lowest_rank: int) -> Cards:
    return tuple(card for card in ALL_CARDS if card.rank >= lowest_rank)


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards))


def without(cards: Cards, gone: Cards) -> Cards:
    return tuple(filterfalse(gone.__contains__, cards))


def pretty(cards: Iterable[Card]) -> str:
    return " ".join(card.pretty for card in cards)
