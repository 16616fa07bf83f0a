"""Whose turn it is, and what follows a move by itself. Only K4 looks at a hidden card (G5)."""

from kozyr.core.cards import ACE, JACK, KING, QUEEN, Card, Cards, in_order
from kozyr.core.seats import Seat, clockwise_from
from kozyr.core.table import Outcome, conceded, places
from kozyr.games.kozel.model import (
    HAND_SIZE,
    DealScored,
    Drew,
    Followed,
    Options,
    State,
    TrickBegan,
    TrickWon,
)

POINTS_BY_RANK = {ACE: 11, 10: 10, KING: 4, QUEEN: 3, JACK: 2}


def points_in(cards: Cards) -> int:
    """K10"""
    return sum([POINTS_BY_RANK.get(card.rank, 0) for card in cards])


def waiting(state: State) -> tuple[Seat, ...]:
    """K6"""
    if state.phase != "trick" or state.resigned is not None:
        return ()
    return ((state.leader + len(state.trick)) % state.seats,)


def consequence(state: State) -> Followed | None:
    if state.phase == "trick":
        return TrickWon(state.best.seat) if len(state.trick) == state.seats else None  # K8
    if state.phase == "deal_over":
        return None
    if state.stock and len(state.hands[0]) < HAND_SIZE:
        return _draw(state)
    return _next_trick(state) if state.hands[0] else _scoring(state)


def _draw(state: State) -> Drew:
    """K9: one card at a time, clockwise from the trick's winner."""
    seats = state.seats
    count = min(HAND_SIZE - len(state.hands[0]), len(state.stock) // seats)
    drawn = state.stock[: count * seats]
    by_seat = (drawn[(seat - state.leader) % seats :: seats] for seat in range(seats))
    return Drew(count, tuple(map(in_order, by_seat)))


def _next_trick(state: State) -> TrickBegan:
    """K4: a hammer takes the lead. The due leader's own stays a secret."""
    rule = state.options.hammer
    if rule == "any_trick" or (rule == "first_trick" and state.first_trick):
        weights = [hammer_weight(hand, state.trump, state.options) for hand in state.hands]
        seat = max(clockwise_from(state.leader, state.seats), key=weights.__getitem__)
        return TrickBegan(seat, hammer=seat != state.leader)
    return TrickBegan(state.leader, hammer=False)


def hammer_weight(hand: Cards, trump: Card, options: Options) -> int:
    """K4: four trumps outweigh a molodka, and any other hand is no hammer."""
    if len(hand) < HAND_SIZE or any(card.suit != hand[0].suit for card in hand):
        return 0
    return 2 if hand[0].suit == trump.suit else int(options.molodka)


def _scoring(state: State) -> DealScored:
    """K10, K11"""
    won = tuple(map(points_in, state.piles))
    factor = 2 if state.doubled else 1
    penalties = (factor * _penalty(state, pile, max(won)) for pile in state.piles)
    return DealScored(state.piles, won, tuple(penalties))


def _penalty(state: State, pile: Cards, most: int) -> int:
    won = points_in(pile)
    if won == most:
        return 0
    if won >= 31:
        return 2
    return 4 if won or (pile and state.options.six_for == "no_tricks") else 6


def points(state: State) -> tuple[int, ...] | None:
    """None until the scoring, since a running total would give the discards away."""
    return tuple(map(points_in, state.piles)) if state.deal_over else None


def outcome(state: State) -> Outcome | None:
    """K12, G6, G8"""
    if state.resigned is not None:
        return conceded(state.scores, [state.sides[state.resigned]])
    limit = state.options.penalty_limit
    if max(state.scores) < limit:
        return None
    goats = tuple(side for side, score in enumerate(state.scores) if score >= limit)
    return Outcome(places(state.scores), goats)
