"""Whose turn it is, and what follows a move by itself. Only D3 looks at a hidden card (G5)."""

from kozyr.core.cards import in_order
from kozyr.core.seats import Seat, clockwise_after, clockwise_from
from kozyr.core.table import Outcome, conceded, places
from kozyr.games.durak.model import (
    HAND_SIZE,
    BeatenOff,
    BoutBegan,
    DealEnded,
    Drew,
    Followed,
    Options,
    PickedUp,
    State,
    WentOut,
)

IDLE_TAKES_FOR_A_DRAW = 50


def next_opponent(state: State, seat: Seat) -> Seat:
    """D4: the first seat clockwise after this one that is in play and on another side."""
    sides = state.sides
    after = clockwise_after(seat, state.seats)
    return next(other for other in after if state.in_play(other) and sides[other] != sides[seat])


def bout_limit(state: State, defender: Seat) -> int:
    """D5: nobody faces more cards than they could beat."""
    rule, past = state.options.first_bout, state.past
    short = (rule == "five" and not past.bouts) or (rule == "until_discard" and not past.beaten_off)
    return min(5 if short else full_cap(state.options), len(state.hands[defender]))


def full_cap(options: Options) -> int:
    return 6 if options.cap == "six" else options.deck


def transfers_are_open(state: State) -> bool:
    """D12"""
    options = state.options
    return options.transfer and (options.transfer_from == "first_bout" or state.past.bouts > 0)


def throwers_to_hear(state: State) -> list[Seat]:
    """D7: the throwers who have cards and have not passed, clockwise from the leader."""
    bout, sides, hands = state.bout, state.sides, state.hands
    seats = [
        seat
        for seat in clockwise_from(bout.leader, len(hands))
        if hands[seat] and sides[seat] != sides[bout.defender] and seat not in bout.passed
    ]
    if state.options.throwers == "neighbours":
        neighbours = (bout.leader, next_opponent(state, bout.defender))
        return [seat for seat in seats if seat in neighbours]
    return seats


def throwers_in_turn(state: State) -> list[Seat]:
    """D10, D11: those who may throw in to an open bout now."""
    bout, order = state.bout, state.options.throw_order
    if order == "turns":
        return throwers_to_hear(state)[:1] if bout.settled else []
    if order == "leader_first" and not bout.leader_has_passed and state.hands[bout.leader]:
        return [bout.leader]
    return throwers_to_hear(state)


def waiting(state: State) -> tuple[Seat, ...]:
    bout = state.bout
    if state.phase != "bout" or state.resigned is not None:
        return ()
    if not bout.attacks:
        return (bout.leader,)
    return tuple(throwers_in_turn(state)) if bout.settled else (bout.defender,)


def consequence(state: State) -> Followed | None:
    if state.phase == "bout":
        return _end_of_bout(state)
    if state.phase == "between_bouts":
        return (
            _next_draw(state)
            or _next_out(state)
            or _end_of_deal(state)
            or _bout_led_by(state, _next_leader(state))
        )
    if state.phase == "dealt":
        return _bout_led_by(state, _first_leader(state))
    return None


def _first_leader(state: State) -> Seat:
    """D3: the lowest trump leads."""
    if state.first_leader is not None:
        return state.first_leader
    hands, trump = state.hands, state.trump.suit
    held = [(card, seat) for seat, hand in enumerate(hands) for card in hand if card.suit == trump]
    return min(held)[1] if held else (state.dealer + 1) % state.seats


def _bout_led_by(state: State, leader: Seat) -> BoutBegan:
    defender = next_opponent(state, leader)
    return BoutBegan(leader, defender, bout_limit(state, defender))


def _end_of_bout(state: State) -> PickedUp | BeatenOff | None:
    """D13"""
    bout = state.bout
    if not bout.settled or (len(bout.attacks) < bout.limit and throwers_to_hear(state)):
        return None
    cards = in_order(bout.cards)
    return PickedUp(bout.defender, cards) if bout.taking else BeatenOff(cards)


def _next_draw(state: State) -> Drew | None:
    """D14: the leader first, the others clockwise, the defender last."""
    if not state.stock:
        return None
    bout = state.bout
    others = [seat for seat in clockwise_from(bout.leader, state.seats) if seat != bout.defender]
    for seat in (*others, bout.defender):
        if (missing := HAND_SIZE - len(state.hands[seat])) > 0:
            cards = in_order(state.stock[:missing])
            return Drew(seat, len(cards), cards, trump_card=missing >= len(state.stock))
    return None


def _next_out(state: State) -> WentOut | None:
    """D15"""
    for seat, hand in enumerate(state.hands):
        if not hand and state.in_play(seat):
            return WentOut(seat)
    return None


def _end_of_deal(state: State) -> DealEnded | None:
    """D16"""
    left = {side for seat, side in enumerate(state.sides) if state.in_play(seat)}
    if not left and state.options.no_draws:
        return DealEnded(fool=state.sides[state.bout.defender])
    if len(left) <= 1:
        return DealEnded(fool=left.pop() if left else None)
    return DealEnded(fool=None) if state.past.idle_takes >= IDLE_TAKES_FOR_A_DRAW else None


def _next_leader(state: State) -> Seat:
    """D17"""
    defender, sides = state.bout.defender, state.sides
    if state.bout.taking:
        return next_opponent(state, defender)
    return next(
        seat
        for seat in clockwise_from(defender, state.seats)
        if state.in_play(seat) and (not state.options.teams or sides[seat] == sides[defender])
    )


def outcome(state: State) -> Outcome | None:
    """D18, G6, G8"""
    if state.resigned is not None:
        return conceded(_standings(state), [state.sides[state.resigned]])
    if not state.deal_over or state.deal + 1 < state.options.deals:
        return None
    best, worst = min(state.scores), max(state.scores)
    losers = tuple(side for side, score in enumerate(state.scores) if score == worst > best)
    return Outcome(places(_standings(state)), losers)


def _standings(state: State) -> tuple[int, ...]:
    if state.options.deals > 1:
        return state.scores
    never = state.past.bouts + 1
    went_out = [
        never if bout is None or side == state.fool else bout
        for bout, side in zip(state.out_after, state.sides, strict=True)
    ]
    return tuple(
        max(bout for seat, bout in enumerate(went_out) if state.sides[seat] == side)
        for side in range(len(state.scores))
    )
