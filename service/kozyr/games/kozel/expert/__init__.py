"""Kozel for `expert`."""

from kozyr.core.simulation import Lookahead, Simulator
from kozyr.games.kozel.expert import deals, features, playing, scoring, unseen


def _lookahead(seen: deals.KozelDeals) -> Lookahead:
    """Until the last six rounds of draws, playouts find nothing better than the policy's move."""
    is_late = seen.stock_size[0] <= 6 * seen.seats
    return Lookahead(8, least_chance=0.0001) if is_late else Lookahead(4, least_chance=1)


SIMULATOR = Simulator(
    most_seats=features.MOST_SEATS,
    weights=lambda options, seats: "kozel",
    lookahead=_lookahead,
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
