"""Kozel for `expert`."""

from kozyr.core.simulation import Simulator
from kozyr.games.kozel.expert import deals, features, playing, scoring, unseen

SIMULATOR = Simulator(
    most_seats=features.MOST_SEATS,
    depth=4,
    of_states=deals.of_states,
    of_sight=unseen.of_sight,
    action=deals.action,
    move=deals.move,
    actions=playing.actions,
    play=playing.play,
    results=scoring.results,
    usual_swing=0.4,  # most deals cost 2 penalty points, and the worst cost 6
    chance=scoring.chance,
    table_features=features.table_features,
    action_features=features.action_features,
    hidden_features=features.hidden_features,
    places=unseen.places,
    clues=unseen.clues,
    redeal=unseen.redeal,
)
