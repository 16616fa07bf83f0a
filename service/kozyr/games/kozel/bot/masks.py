"""Kozel for a search: a set of cards is a mask, in which the lowest bit is the cheapest card."""

from collections.abc import Iterable
from functools import cache

from kozyr.core.cards import SUIT_LETTERS, Card
from kozyr.games.kozel.dealing import FULL_DECK
from kozyr.games.kozel.flow import POINTS_BY_RANK
from kozyr.games.kozel.model import SHOKHA
from kozyr.games.kozel.rules import STRENGTH, beats, cheapest_first

Mask = int


SHOKHA_BIT = 1 << len(FULL_DECK)  # above every trump. Its place as a spade then stays empty.


@cache
def bits(trump: Card, shokha: bool = False) -> dict[Card, Mask]:
    usual = {card: 1 << place for place, card in enumerate(cheapest_first(FULL_DECK, trump))}
    return usual | {SHOKHA: SHOKHA_BIT} if shokha else usual


def mask(cards: Iterable[Card], trump: Card, shokha: bool = False) -> Mask:
    return sum(map(bits(trump, shokha).__getitem__, cards))


# The layout is the same whichever suit is trump.
_ANY = FULL_DECK[0]
_TRUMP_SUIT, *_PLAIN_SUITS = (
    mask((card for card in FULL_DECK if card.suit == suit), _ANY) for suit in SUIT_LETTERS
)
TRUMPS = _TRUMP_SUIT | SHOKHA_BIT
_BEATERS = [  # by a card's bit_length
    0,
    *(SHOKHA_BIT | mask((c for c in FULL_DECK if beats(c, low, _ANY)), _ANY) for low in bits(_ANY)),
    0,
]
_SCORING = [  # the richest rank first
    (value, mask((card for card in FULL_DECK if card.rank == rank), _ANY))
    for rank, value in sorted(POINTS_BY_RANK.items(), key=lambda item: -item[1])
]


def points(cards: Mask) -> int:
    total = 0
    for value, of_rank in _SCORING:
        total += value * (cards & of_rank).bit_count()
    return total


def cheapest(hand: Mask, count: int) -> Mask:
    kept = hand
    for _ in range(count):
        kept &= kept - 1
    return hand ^ kept


def richest(hand: Mask, count: int) -> Mask:
    given = 0
    for _, of_rank in _SCORING:
        if cards := hand & of_rank & ~TRUMPS:
            given |= cheapest(cards, count - given.bit_count())
    return given | cheapest(hand ^ given, count - given.bit_count())


def cheapest_beat(hand: Mask, best: Mask) -> Mask:
    kept = hand
    while best:
        cards = kept & _BEATERS[best.bit_length()]
        if not cards:
            return 0
        kept ^= cards & -cards
        best ^= 1 << best.bit_length() - 1
    return hand ^ kept


def is_safe(best: Mask, visible: Mask) -> bool:
    """The dearest of the best cards is the hardest to beat."""
    return not _BEATERS[best.bit_length()] & ~visible


def longest_suit(hand: Mask) -> Mask:
    first, second, third = _PLAIN_SUITS
    return min(hand & first, hand & second, hand & third, key=_lead_order) or hand


@cache
def _lead_order(suit: Mask) -> tuple[int, int]:
    cards = [card for card, bit in bits(_ANY).items() if bit & suit]
    return -len(cards), sum(STRENGTH[card.rank] for card in cards)
