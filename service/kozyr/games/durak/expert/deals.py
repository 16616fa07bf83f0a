"""Many deals of Durak as arrays, and how states and moves are put into them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from kozyr.core.card_sets import LANE, Flags, Ints, Sets, lane_of
from kozyr.core.cards import ALL_CARDS, Card, in_order
from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.core.simulation import Deals
from kozyr.games.durak.flow import waiting
from kozyr.games.durak.model import State

VERBS = ("attack", "beat", "transfer", "show", "take", "pass")
ATTACK, BEAT, TRANSFER, SHOW, TAKE, PASS = range(len(VERBS))


@dataclass
class DurakDeals(Deals):
    stock: Sets  # at [n], the lowest n cards of the stock
    stock_size: Ints
    missing: Sets  # cards that a position began without, which nobody can tell from the unseen
    in_play: Ints  # a bit for each seat

    # The bout
    leader: Ints
    defender: Ints
    table: Sets
    unbeaten: Sets
    room: Ints  # for more attacking cards
    taking: Flags
    passed: Ints  # a bit for each seat

    # The bouts before
    bouts: Ints
    beaten_off: Flags
    idle_takes: Ints  # D16
    shown: Sets  # D19

    # What everybody has learned of each hand
    known: Sets
    lacks: Sets  # cards that the seat might have played since its last draw, and did not
    lacked: Sets  # the same, before that draw
    last_draw: Ints
    drawn: Ints


@cache
def _bits(trump: Card) -> dict[Card, int]:
    return {card: 1 << LANE * lane_of(card, trump) + card.rank for card in ALL_CARDS}


def card_set(cards: Iterable[Card], trump: Card) -> int:
    return sum(map(_bits(trump).__getitem__, cards))


def action(sight: Sight, move: Move) -> tuple[int, int]:
    return VERBS.index(move.verb), card_set(move.cards, sight.view.trump)


def move(sight: Sight, verb: int, cards: int) -> Move:
    named = in_order(card for card, bit in _bits(sight.view.trump).items() if bit & cards)
    if verb == BEAT and named[0] in sight.view.hand:  # the target comes first
        named = named[::-1]
    return Move(sight.seat, VERBS[verb], named)


def of_states(states: Sequence[State]) -> DurakDeals:
    rows = [_row(state) for state in states]
    arrays = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    for name in ("known", "lacks", "lacked", "last_draw", "drawn"):
        arrays[name] = np.zeros_like(arrays["hands"])
    arrays["stock"] = arrays["stock"].cumsum(axis=1)
    return DurakDeals(states[0].options, **arrays)


def _row(state: State) -> dict[str, object]:
    bout, past, trump = state.bout, state.past, state.trump
    return {
        "hands": [card_set(hand, trump) for hand in state.hands],
        "mover": waiting(state)[0],
        "stock": [0, *map(_bits(trump).__getitem__, reversed(state.stock))],
        "stock_size": len(state.stock),
        "missing": 0,
        "in_play": sum(1 << seat for seat in range(state.seats) if state.in_play(seat)),
        "leader": bout.leader,
        "defender": bout.defender,
        "table": card_set(bout.cards, trump),
        "unbeaten": card_set(bout.unbeaten, trump),
        "room": bout.limit - len(bout.attacks),
        "taking": bout.taking,
        "passed": sum(1 << seat for seat in bout.passed),
        "bouts": past.bouts,
        "beaten_off": past.beaten_off,
        "idle_takes": past.idle_takes,
        "shown": card_set(past.shown, trump),
    }
