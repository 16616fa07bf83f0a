"""A third game, to show that the shared code and the shared tests need to know none.

Each seat is dealt two cards and shows one in turn. Whoever showed the lowest card loses.
"""

from dataclasses import dataclass
from typing import NamedTuple

from kozyr.core.cards import Card, Cards, deck_from, without
from kozyr.core.deals import Deal, check_layout, check_whole_deal, deal_hands
from kozyr.core.game import Game
from kozyr.core.moves import RESIGN, Choice, Move, not_your_turn, require_held
from kozyr.core.seats import replaced
from kozyr.core.table import Dealt, Outcome, Resigned, conceded, places, view_of


class Options(NamedTuple):
    lowest_rank: int = 9


class State(NamedTuple):
    sides: tuple[int, ...]
    scores: tuple[int, ...]
    deal: int = -1
    deal_over: bool = True
    dealer: int = 0
    trump: Card | None = None
    hands: tuple[Cards, ...] = ()
    stock: Cards = ()
    shown: Cards = ()
    resigned: int | None = None


@dataclass(frozen=True)
class Showed:
    seat: int
    card: Card


@dataclass(frozen=True)
class Lost:
    seat: int


def deck(options, seats):
    return deck_from(options.lowest_rank)


def deal(shuffled, seats, dealer, pick):
    hands, stock = deal_hands(shuffled, seats, dealer, 2)
    return Deal(dealer, hands, stock, stock[-1])


def check_deal(options, seats, given):
    check_layout(given, deck(options, seats), seats)
    check_whole_deal(given, deck(options, seats), 2)


def waiting(state):
    return () if state.deal_over or state.resigned is not None else (len(state.shown),)


def decide(state, move):
    if move.verb == RESIGN:
        return Resigned(move.seat)
    if move.seat not in waiting(state):
        raise not_your_turn()
    require_held(move.cards, state.hands[move.seat])
    return Showed(move.seat, *move.cards)


def consequence(state):
    if not state.deal_over and len(state.shown) == len(state.sides):
        return Lost(state.shown.index(min(state.shown)))
    return None


def evolve(state, event):
    match event:
        case Dealt(Deal(dealer, hands, stock, trump)):
            return State(state.sides, state.scores, 0, False, dealer, trump, hands, stock)
        case Showed(seat, card):
            hands = replaced(state.hands, seat, without(state.hands[seat], (card,)))
            return state._replace(hands=hands, shown=(*state.shown, card))
        case Lost(seat):
            return state._replace(deal_over=True, scores=replaced(state.scores, seat, 1))
        case Resigned(seat):
            return state._replace(resigned=seat)


def outcome(state):
    if state.resigned is not None:
        return conceded(state.scores, [state.resigned])
    return Outcome(places(state.scores), (state.scores.index(1),)) if any(state.scores) else None


HIGH_CARD = Game(
    name="high_card",
    rules_version=1,
    options=Options,
    option_values={"lowest_rank": (9, 6)},
    seat_counts=lambda options: (2, 3),
    new_table=lambda options, seats: State(tuple(range(seats)), (0,) * seats),
    deck=deck,
    deal=deal,
    check_deal=check_deal,
    next_dealer=lambda state: state.dealer,
    verbs={"show": range(1, 2)},
    decide=decide,
    consequence=consequence,
    evolve=evolve,
    legal=lambda state, seat: Choice(state.hands[seat], 1, 1) if seat in waiting(state) else None,
    moves=lambda seat, choice: choice.moves(seat, "show"),
    waiting=waiting,
    timeout_move=lambda state, seat: Move(seat, "show", state.hands[seat][:1]),
    round_ends=(Lost,),
    deal_end=Lost,
    points=lambda state: None,
    outcome=outcome,
    view=lambda state, viewer: view_of(state, viewer, state.shown),
    redact=lambda event, viewer: (
        Dealt(event.deal.seen_by(viewer)) if type(event) is Dealt else event
    ),
    # It has no proto file, so it is never sent, drawn or given to a bot.
    wire=None,
    notation=None,
    bot=None,
)
