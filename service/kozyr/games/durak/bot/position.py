"""Durak for a search: a set of cards is a mask, in which the lowest bit is the cheapest card."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from kozyr.core.cards import ALL_CARDS, Card
from kozyr.core.seats import Seat
from kozyr.games.durak.bot.heuristics import cheapest_first
from kozyr.games.durak.flow import full_cap, transfers_are_open
from kozyr.games.durak.model import State
from kozyr.games.durak.rules import beats

Mask = int


@cache
def bits(trump: Card) -> dict[Card, Mask]:
    return {card: 1 << place for place, card in enumerate(cheapest_first(ALL_CARDS, trump))}


def mask(cards: Iterable[Card], trump: Card) -> Mask:
    return sum(map(bits(trump).__getitem__, cards))


def each(cards: Mask) -> Iterator[Mask]:
    while cards:
        yield (card := cards & -cards)
        cards ^= card


# The layout is the same whichever suit is trump. The tables go by a card's bit_length.
_ANY = ALL_CARDS[0]
PLAIN = mask((card for card in ALL_CARDS if card.suit != _ANY.suit), _ANY)
BEATERS = [0] + [mask((c for c in ALL_CARDS if beats(c, low, _ANY)), _ANY) for low in bits(_ANY)]
SAME_RANK = [0] + [mask((c for c in ALL_CARDS if c.rank == one.rank), _ANY) for one in bits(_ANY)]


class Position(NamedTuple):
    """What everybody can see in the middle of a bout."""

    leader: Seat
    table: Mask
    ranks: Mask  # every card of a rank that is on the table
    unbeaten: Mask
    room: int  # for more attacking cards
    taking: bool
    passed: tuple[Seat, ...]
    out: tuple[Seat, ...]
    cap: int  # D5
    cap_after_take: int
    idle_takes: int  # D16
    may_transfer: bool  # in this bout (D12)
    shown: Mask  # D19


def position_of(state: State) -> Position:
    bout, past, trump, rule = state.bout, state.past, state.trump, state.options.first_bout
    ranks = {card.rank for card in bout.cards}
    cap_after_take = (
        5 if rule == "until_discard" and not past.beaten_off else full_cap(state.options)
    )
    return Position(
        bout.leader,
        mask(bout.cards, trump),
        mask((card for card in ALL_CARDS if card.rank in ranks), trump),
        mask(bout.unbeaten, trump),
        bout.limit - len(bout.attacks),
        bout.taking,
        bout.passed,
        tuple([seat for seat in range(state.seats) if not state.in_play(seat)]),
        5 if rule == "five" and not past.bouts else cap_after_take,
        cap_after_take,
        past.idle_takes,
        transfers_are_open(state),
        mask(past.shown, trump),
    )
