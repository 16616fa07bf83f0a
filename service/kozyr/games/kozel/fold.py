"""How each event changes the table. The fold never judges."""

from operator import add

from msgspec.structs import replace

from kozyr.core.cards import in_order, without
from kozyr.core.deals import Deal
from kozyr.core.seats import replaced, sides_of
from kozyr.core.table import Dealt, Resigned
from kozyr.games.kozel.dealing import deck
from kozyr.games.kozel.model import (
    DealScored,
    Drew,
    Event,
    Options,
    Played,
    State,
    TrickBegan,
    TrickWon,
)


def new_table(options: Options, seats: int) -> State:
    sides = sides_of(seats, options.teams)
    return State(options, sides, scores=(0,) * len(set(sides)))


def evolve(state: State, event: Event) -> State:
    match event:
        case Played(seat, _, cards):
            hands = replaced(state.hands, seat, without(state.hands[seat], cards))
            return replace(state, hands=hands, trick=(*state.trick, event))
        case TrickBegan(leader, hammer):
            return replace(state, phase="trick", leader=leader, hammer=hammer)
        case TrickWon(seat):
            side = state.sides[seat]
            pile = in_order(sum((play.cards for play in state.trick), state.piles[side]))
            return replace(
                state,
                phase="between_tricks",
                piles=replaced(state.piles, side, pile),
                first_trick=False,
                leader=seat,
                hammer=False,
                trick=(),
            )
        case Drew(count, drawn):
            hands = tuple(map(in_order, map(add, state.hands, drawn)))
            return replace(state, hands=hands, stock=state.stock[count * state.seats :])
        case DealScored(_, points, penalties):
            scores = tuple(map(add, state.scores, penalties))
            return replace(state, phase="deal_over", scores=scores, after_tie=len(set(points)) == 1)
        case Dealt(deal):
            return _dealt(state, deal)
        case Resigned(seat):
            return replace(state, resigned=seat)


def _dealt(state: State, deal: Deal) -> State:
    return State(
        state.options,
        state.sides,
        deal.scores or state.scores,
        deal=state.deal + 1,
        dealer=deal.dealer,
        trump=deal.trump,
        hands=deal.hands,
        stock=deal.stock,
        piles=deal.piles or ((),) * len(state.scores),
        phase="between_tricks",
        first_trick=deal.leader is None,
        leader=deal.dealer if deal.leader is None else deal.leader,  # K3
        doubled=state.after_tie and state.options.tie == "double",  # K11
        unlisted=deal.unlisted(deck(state.options, state.seats)),
    )
