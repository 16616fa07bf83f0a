"""High card, a whole game for Kozyr in one file.

Each seat is dealt two cards and shows one in turn. Whoever showed the lowest card loses.
"""

from typing import NamedTuple

from kozyr.core import plain
from kozyr.core.cards import ALL_CARDS, Card, Cards, deck_from, without
from kozyr.core.deals import Deal, check_layout, check_whole_deal, deal_hands
from kozyr.core.game import Game, Pick
from kozyr.core.moves import RESIGN, Choice, Move, not_your_turn, require_held
from kozyr.core.seats import Seat, Side, Viewer, replaced
from kozyr.core.table import Dealt, Outcome, Resigned, conceded, places, view_of

HAND_SIZE = 2


class Options(NamedTuple):
    lowest_rank: int = 9


class State(NamedTuple):
    sides: tuple[Side, ...]
    scores: tuple[int, ...]
    deal: int = -1
    deal_over: bool = True
    dealer: Seat = 0
    trump: Card = ALL_CARDS[0]
    hands: tuple[Cards, ...] = ()
    stock: Cards = ()
    shown: Cards = ()
    resigned: Seat | None = None


class Shows(plain.Event):
    pass


class Loses(plain.Event):
    pass


Event = Dealt | Shows | Loses | Resigned


def deck(options: Options, seats: int) -> Cards:
    return deck_from(options.lowest_rank)


def deal(shuffled: Cards, seats: int, dealer: Seat, pick: Pick) -> Deal:
    hands, stock = deal_hands(shuffled, seats, dealer, HAND_SIZE)
    return Deal(dealer, hands, stock, stock[-1])


def check_deal(options: Options, seats: int, given: Deal) -> None:
    check_layout(given, deck(options, seats), seats)
    check_whole_deal(given, deck(options, seats), HAND_SIZE)


def waiting(state: State) -> tuple[Seat, ...]:
    return () if state.deal_over or state.resigned is not None else (len(state.shown),)


def legal(state: State, seat: Seat) -> plain.Legal | None:
    return (("show", Choice(state.hands[seat], 1, 1)),) if seat in waiting(state) else None


def decide(state: State, move: Move) -> Event:
    if move.verb == RESIGN:
        return Resigned(move.seat)
    if move.seat not in waiting(state):
        raise not_your_turn()
    require_held(move.cards, state.hands[move.seat])
    return Shows(move.seat, move.cards)


def consequence(state: State) -> Event | None:
    if not state.deal_over and len(state.shown) == len(state.sides):
        return Loses(state.shown.index(min(state.shown)))
    return None


def evolve(state: State, event: Event) -> State:
    match event:
        case Dealt(Deal(dealer, hands, stock, trump)):
            return State(state.sides, state.scores, 0, False, dealer, trump, hands, stock)
        case Shows(seat, cards):
            hands = replaced(state.hands, seat, without(state.hands[seat], cards))
            return state._replace(hands=hands, shown=state.shown + cards)
        case Loses(seat):
            return state._replace(deal_over=True, scores=replaced(state.scores, seat, 1))
        case _:
            assert isinstance(event, Resigned)
            return state._replace(resigned=event.seat)


def outcome(state: State) -> Outcome | None:
    if state.resigned is not None:
        return conceded(state.scores, [state.resigned])
    return Outcome(places(state.scores), (state.scores.index(1),)) if any(state.scores) else None


def redact(event: Event, viewer: Viewer) -> Event:
    return Dealt(event.deal.seen_by(viewer)) if isinstance(event, Dealt) else event


HIGH_CARD: Game[Options, State, Event, plain.Legal] = Game(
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
    legal=legal,
    moves=plain.moves,
    waiting=waiting,
    timeout_move=lambda state, seat: Move(seat, "show", state.hands[seat][:1]),
    round_ends=(Loses,),
    deal_end=Loses,
    points=lambda state: None,
    outcome=outcome,
    view=lambda state, viewer: view_of(state, viewer, state.shown),
    redact=redact,
    wire=plain.wire(Shows, Loses),
    notation=plain.NOTATION,
    bot=plain.BOT,
)
