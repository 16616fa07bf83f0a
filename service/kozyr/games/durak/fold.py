"""How each event changes the table. The fold never judges."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from kozyr.core.cards import Cards, in_order, without
from kozyr.core.seats import Seat, replaced, sides_of
from kozyr.core.table import Dealt, Resigned
from kozyr.games.durak.dealing import DECKS
from kozyr.games.durak.model import (
    Attacked,
    Beat,
    BeatenOff,
    Bout,
    BoutBegan,
    DealEnded,
    Drew,
    Event,
    Options,
    Passed,
    Past,
    PickedUp,
    State,
    Took,
    Transferred,
    WentOut,
)


def new_table(options: Options, seats: int) -> State:
    sides = sides_of(seats, options.teams)
    return State(options, sides, scores=(0,) * len(set(sides)))


def evolve(state: State, event: Event) -> State:
    return _FOLDS[type(event)](state, event)


def _attacked(state: State, event: Attacked) -> State:
    """D10: a throw-in wipes out the passes, but after a take it is itself a pass."""
    bout = state.bout
    if bout.taking:
        bout = _with_pass(_with_attack(bout, event.cards, bout.passed), event.seat)
    else:
        bout = _with_attack(bout, event.cards, passed=())
    return replace(state, hands=_played(state, event.seat, event.cards), bout=bout)


def _beat(state: State, event: Beat) -> State:
    bout = state.bout
    defences = replaced(bout.defences, bout.attacks.index(event.target), event.card)
    hands = _played(state, event.seat, (event.card,))
    return replace(state, hands=hands, bout=replace(bout, defences=defences))


def _transferred(state: State, event: Transferred) -> State:
    bout = Bout(event.seat, event.defender, event.limit)
    bout = _with_attack(bout, state.bout.attacks + event.cards, passed=())
    past = state.past
    if event.shown is not None:
        past = replace(past, shown=(*past.shown, event.shown))
    return replace(state, hands=_played(state, event.seat, event.cards), bout=bout, past=past)


def _took(state: State, _: Took) -> State:
    return replace(state, bout=replace(state.bout, taking=True, passed=()))


def _passed(state: State, event: Passed) -> State:
    return replace(state, bout=_with_pass(state.bout, event.seat))


def _bout_began(state: State, event: BoutBegan) -> State:
    bout = Bout(event.leader, event.defender, event.limit)
    return replace(state, phase="bout", bout=bout)


def _picked_up(state: State, event: PickedUp) -> State:
    past = replace(state.past, bouts=state.past.bouts + 1, idle_takes=state.past.idle_takes + 1)
    return _cleared(state, past, _gained(state, event.seat, event.cards))


def _beaten_off(state: State, event: BeatenOff) -> State:
    last = state.past
    past = Past(last.bouts + 1, True, last.discard_size + len(event.cards), shown=last.shown)
    return _cleared(state, past, state.hands)


def _drew(state: State, event: Drew) -> State:
    past = replace(state.past, idle_takes=0)
    hands = _gained(state, event.seat, event.cards)
    return replace(state, past=past, stock=state.stock[event.count :], hands=hands)


def _went_out(state: State, event: WentOut) -> State:
    return replace(state, out_after=replaced(state.out_after, event.seat, state.past.bouts))


def _deal_ended(state: State, event: DealEnded) -> State:
    scores = tuple(score + (side == event.fool) for side, score in enumerate(state.scores))
    return replace(state, phase="deal_over", fool=event.fool, scores=scores)


def _resigned(state: State, event: Resigned) -> State:
    return replace(state, resigned=event.seat)


def _played(state: State, seat: Seat, cards: Cards) -> tuple[Cards, ...]:
    return replaced(state.hands, seat, without(state.hands[seat], cards))


def _gained(state: State, seat: Seat, cards: Cards) -> tuple[Cards, ...]:
    return replaced(state.hands, seat, in_order(state.hands[seat] + cards))


def _with_attack(bout: Bout, cards: Cards, passed: tuple[Seat, ...]) -> Bout:
    defences = bout.defences + (None,) * len(cards)
    return replace(bout, attacks=bout.attacks + cards, defences=defences, passed=passed)


def _with_pass(bout: Bout, seat: Seat) -> Bout:
    leader_has_passed = bout.leader_has_passed or seat == bout.leader
    return replace(bout, passed=(*bout.passed, seat), leader_has_passed=leader_has_passed)


def _cleared(state: State, past: Past, hands: tuple[Cards, ...]) -> State:
    last = state.bout
    bout = Bout(last.leader, last.defender, last.limit, taking=last.taking)
    return replace(state, phase="between_bouts", past=past, hands=hands, bout=bout)


def _dealt(state: State, event: Dealt) -> State:
    deal = event.deal
    past, leader, unlisted = Past(), deal.leader, deal.unlisted(DECKS[state.options.deck])
    if leader is not None:
        past = Past(bouts=1, beaten_off=True, discard_size=len(unlisted))
    elif state.fool is not None and (rule := state.options.next_lead) != "lowest_trump":
        leader = (deal.dealer + (1 if rule == "after_fool" else -1)) % state.seats  # D18
    return State(
        state.options,
        state.sides,
        state.scores,
        deal=state.deal + 1,
        dealer=deal.dealer,
        trump=deal.trump,
        hands=deal.hands,
        stock=deal.stock,
        out_after=tuple(None if hand else 0 for hand in deal.hands),
        unlisted=unlisted,
        phase="dealt",
        first_leader=leader,
        past=past,
    )


_FOLDS: dict[type, Callable[[State, Any], State]] = {
    Attacked: _attacked,
    Beat: _beat,
    Transferred: _transferred,
    Took: _took,
    Passed: _passed,
    BoutBegan: _bout_began,
    PickedUp: _picked_up,
    BeatenOff: _beaten_off,
    Drew: _drew,
    WentOut: _went_out,
    DealEnded: _deal_ended,
    Dealt: _dealt,
    Resigned: _resigned,
}
