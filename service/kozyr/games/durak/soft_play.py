"""Where a seat can go easy on another in Durak."""

from kozyr.core.game import SoftPlayChance
from kozyr.core.moves import Move
from kozyr.games.durak.model import State
from kozyr.games.durak.rules import legal


def soft_play_chance(state: State, move: Move) -> SoftPlayChance | None:
    """A seat that holds a card to throw in may pass instead."""
    if move.verb not in ("attack", "pass") or not state.bout.settled:
        return None
    options = legal(state, move.seat)
    if options is None or not options.attack:
        return None
    trump = state.trump.suit
    cheapest = min((card.suit == trump, card.rank) for card in options.attack[0].cards)
    situation = state.bout.taking, bool(state.stock), cheapest
    return SoftPlayChance(state.bout.defender, move.verb == "pass", situation)
