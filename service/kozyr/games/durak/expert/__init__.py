"""Durak for `expert`."""

from kozyr.core.sight import Sight
from kozyr.core.simulation import Lookahead, Simulator
from kozyr.games.durak.expert import deals, features, playing, solving, unseen
from kozyr.games.durak.model import Options


def _weights(options: Options, seats: int) -> str:
    """The table that most people play at has networks of its own."""
    is_classic = seats == 2 and options.deck == 36 and not options.transfer
    return "durak-classic" if is_classic else "durak"


def _lookahead(seen: deals.DurakDeals) -> Lookahead:
    is_late = seen.stock_size[0] <= 8
    return Lookahead(16, least_chance=0) if is_late else Lookahead(8, least_chance=0.005)


def _chance(sight: Sight, worth: float, draw: float) -> float:
    """Of not being this deal's fool."""
    even = playing.worth_of_a_draw(len(sight.view.hand_sizes), sight.options.teams)
    return worth + draw * (1 - even)


SIMULATOR = Simulator(
    most_seats=features.MOST_SEATS,
    weights=_weights,
    lookahead=_lookahead,
    of_states=deals.of_states,
    of_sight=unseen.of_sight,
    action=deals.action,
    move=deals.move,
    actions=playing.actions,
    play=playing.play,
    results=playing.results,
    usual_swing=1,
    chance=_chance,
    solve=solving.solve,
    table_features=features.table_features,
    action_features=features.action_features,
    hidden_features=features.hidden_features,
    places=unseen.places,
    clues=unseen.clues,
    redeal=unseen.redeal,
)
