"""What a seat can tell about the hidden cards from all that it has seen."""

from typing import NamedTuple

from msgspec.structs import replace

from kozyr.core.cards import Card, Cards, in_order
from kozyr.core.seats import replaced
from kozyr.core.sight import Sight
from kozyr.core.table import Dealt
from kozyr.games.durak import fold
from kozyr.games.durak.dealing import DECKS
from kozyr.games.durak.model import (
    HAND_SIZE,
    Attacked,
    Beat,
    BeatenOff,
    Drew,
    Past,
    PickedUp,
    State,
    Transferred,
)


class Memory(NamedTuple):
    held: tuple[Cards, ...]  # by seat, the cards that it is known to hold
    unseen: Cards  # in a position with a stock, some of these left play before it began
    past: Past
    known: tuple[Cards, ...]  # by seat, the cards that everybody knows it to hold


def recall(sight: Sight) -> Memory:
    view = sight.view
    held: list[set[Card]] = [set() for _ in view.hand_sizes]
    seen = {*view.hand, *view.detail.unlisted}
    past = Past()
    for event in sight.events:
        match event:
            case Dealt(deal) if deal.leader is not None:
                past = Past(bouts=1, beaten_off=True)
            case Transferred(seat, shown=card) if card is not None:
                held[seat].add(card)
                past = replace(past, shown=(*past.shown, card))
            case Attacked(seat, cards) | Transferred(seat, cards):
                held[seat].difference_update(cards)
                seen.update(cards)
            case Beat(seat, _, card):
                held[seat].discard(card)
                seen.add(card)
            case PickedUp(seat, cards):
                held[seat].update(cards)
                past = replace(past, bouts=past.bouts + 1, idle_takes=past.idle_takes + 1)
            case BeatenOff():
                past = Past(past.bouts + 1, beaten_off=True, shown=past.shown)
            case Drew(seat, _, _, trump_card):
                past = replace(past, idle_takes=0)
                if trump_card:
                    held[seat].add(view.trump)
            case Dealt(deal) if sight.options.deck == HAND_SIZE * len(held):
                held[deal.dealer].add(deal.trump)  # D2
    seen.update(*held, [view.trump] if view.stock_size else [])
    unseen = tuple([card for card in DECKS[sight.options.deck] if card not in seen])
    known = tuple(map(in_order, held))
    return Memory(replaced(known, sight.seat, view.hand), unseen, past, known)


def a_state_like(sight: Sight, memory: Memory) -> State:
    """One of the states that the seat cannot tell from the true one."""
    view, unseen = sight.view, list(memory.unseen)
    hands = tuple(
        in_order([*held, *(unseen.pop() for _ in range(size - len(held)))])
        for held, size in zip(memory.held, view.hand_sizes, strict=True)
    )
    return replace(
        fold.new_table(sight.options, len(hands)),
        trump=view.trump,
        hands=hands,
        stock=(*unseen[: view.stock_size - 1], view.trump) if view.stock_size else (),
        out_after=tuple(0 if seat in view.detail.out else None for seat in range(len(hands))),
        phase="bout",
        bout=view.detail.bout,
        past=memory.past,
    )


def is_open_duel(sight: Sight, memory: Memory) -> bool:
    """Whether two seats are left, and the other one holds every unseen card."""
    view = sight.view
    hidden = sum(view.hand_sizes) - sum(map(len, memory.held))
    return len(view.hand_sizes) - len(view.detail.out) == 2 and len(memory.unseen) == hidden
