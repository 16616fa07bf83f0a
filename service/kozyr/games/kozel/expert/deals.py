"""Many deals of Kozel as arrays, and how states and moves are put into them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from kozyr.core.card_sets import LANE, TRUMP_LANE, Flags, Ints, Sets, lane_of
from kozyr.core.cards import Card, in_order
from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.core.simulation import Deals
from kozyr.games.kozel.dealing import FULL_DECK
from kozyr.games.kozel.flow import waiting
from kozyr.games.kozel.model import SHOKHA, State
from kozyr.games.kozel.rules import STRENGTH

VERBS = ("lead", "beat", "discard")
LEAD, BEAT, DISCARD = range(len(VERBS))

WEAKEST = 1  # the bit of a six in its lane
SHOKHA_CARD = 1 << TRUMP_LANE * LANE + WEAKEST + len(STRENGTH)  # K13: above the ace of trumps


@dataclass
class KozelDeals(Deals):
    stock: Sets  # a card in each column, and the bottom one first
    stock_size: Ints
    missing: Sets  # cards that a position began without, which nobody can tell from the unseen
    piles: Sets  # by side
    trump_card: Sets
    six_of_spades: Sets  # where the shokha would be if it were an ordinary card

    # The match
    margins: Ints  # by side, how far its score is from the limit
    factor: Ints  # of this deal's penalties (K11)

    # The trick
    leader: Ints
    hammer: Flags
    winner: Ints  # so far
    best: Sets
    table: Sets

    # What each seat has seen, and what everybody has learned of its hand
    face_up: Sets
    discards: Sets  # by seat
    lacks: Sets  # cards that the seat might have played in its last move, and did not
    lacked: Sets  # the same, in the move before
    last_count: Ints  # of the cards in each trick of the last two


@cache
def _bits(trump: Card, shokha: bool) -> dict[Card, int]:
    bits = {c: 1 << LANE * lane_of(c, trump) + WEAKEST + STRENGTH[c.rank] for c in FULL_DECK}
    return bits | {SHOKHA: SHOKHA_CARD} if shokha else bits


def card_set(cards: Iterable[Card], trump: Card, shokha: bool) -> int:
    return sum(map(_bits(trump, shokha).__getitem__, cards))


def action(sight: Sight, move: Move) -> tuple[int, int]:
    return VERBS.index(move.verb), card_set(move.cards, sight.view.trump, sight.options.shokha)


def move(sight: Sight, verb: int, cards: int) -> Move:
    bits = _bits(sight.view.trump, sight.options.shokha)
    return Move(sight.seat, VERBS[verb], in_order(c for c in sight.view.hand if bits[c] & cards))


def of_states(states: Sequence[State]) -> KozelDeals:
    rows = [_row(state) for state in states]
    arrays = {name: np.array([row[name] for row in rows], np.int64) for name in rows[0]}
    for name in ("lacks", "lacked"):
        arrays[name] = np.zeros_like(arrays["hands"])
    return KozelDeals(states[0].options, hammer=arrays.pop("hammer") != 0, **arrays)


def _row(state: State) -> dict[str, object]:
    def cards_of(cards: Iterable[Card]) -> int:
        return card_set(cards, state.trump, state.options.shokha)

    played = {play.seat: cards_of(play.cards) for play in state.trick}
    face_down = {play.seat: played[play.seat] for play in state.trick if play.face_down}
    return {
        "hands": list(map(cards_of, state.hands)),
        "mover": waiting(state)[0],
        "stock": [cards_of([card]) for card in reversed(state.stock)],
        "stock_size": len(state.stock),
        "missing": 0,
        "piles": list(map(cards_of, state.piles)),
        "trump_card": cards_of([state.trump] if state.trump in FULL_DECK else []),
        "six_of_spades": card_set([SHOKHA], state.trump, shokha=False),
        "margins": [state.options.penalty_limit - score for score in state.scores],
        "factor": 2 if state.doubled else 1,
        "leader": state.leader,
        "hammer": state.hammer and not state.trick,
        "winner": state.best.seat if state.trick else state.leader,
        "best": played[state.best.seat] if state.trick else 0,
        "table": sum(played.values()),
        "face_up": sum(played.values()) - sum(face_down.values()),
        "discards": [face_down.get(seat, 0) for seat in range(state.seats)],
        "last_count": [0, 0],
    }
