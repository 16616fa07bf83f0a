"""Where a seat can go easy on another in Kozel."""

from kozyr.core.game import SoftPlayChance
from kozyr.core.moves import Move
from kozyr.games.kozel.model import State
from kozyr.games.kozel.rules import legal


def soft_play_chance(state: State, move: Move) -> SoftPlayChance | None:
    """A seat that can beat the best cards of the trick may discard instead."""
    if move.verb not in ("beat", "discard"):
        return None
    options = legal(state, move.seat)
    if options is None or not options.beat:
        return None
    trump, best = state.trump.suit, state.best
    costs_a_trump = any(all(card.suit == trump for card in each.cards) for each in options.beat)
    top = max(card.rank for card in best.cards)
    situation = costs_a_trump, bool(state.stock), best.count, top
    return SoftPlayChance(best.seat, move.verb == "discard", situation)
