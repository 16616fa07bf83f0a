"""Durak for `expert`."""

from kozyr.core.sight import Sight
from kozyr.core.simulation import Simulator
from kozyr.games.durak.expert import deals, features, playing, solving, unseen


def _chance(sight: Sight, worth: float, draw: float) -> float:
    """Of not being this deal's fool."""
    even = playing.worth_of_a_draw(len(sight.view.hand_sizes), sight.options.teams)
    return worth + draw * (1 - even)


SIMULATOR = Simulator(
    most_seats=features.MOST_SEATS,
    depth=16,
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
