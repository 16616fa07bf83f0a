"""Who brought a match's players together. The lobby says that in labels, which last."""

from collections.abc import Mapping

from kozyr.match.fields import invalid
from kozyr.match.model import LOBBY, PLATFORM, TOURNAMENTS, Match, Terms
from kozyr.match.times import SECOND, milliseconds
from kozyr.v1.feed_pb2 import RatingBasis

REMATCH_OF, ASKED_BY, ORIGIN = "kozyr/rematch_of", "kozyr/asked_by", "kozyr/origin"
POOL = "kozyr/pool"
TOURNAMENT = "kozyr/tournament"  # a public label
FRIENDS = "kozyr/friends"  # at a tournament's table: the pairs of sides that have friends in them
DIRECT = "kozyr/direct"  # on a rematch that a player asked for without their platform

BY_PLATFORM, BY_PLAYER = RatingBasis.ORIGIN_PLATFORM, RatingBasis.ORIGIN_PLAYER
BY_QUICK_MATCH = RatingBasis.ORIGIN_QUICK_MATCH
ORIGIN_LABELS = {BY_PLAYER: "player", BY_QUICK_MATCH: "quick_match"}

SHORTEST_RATED_MOVE = 3 * SECOND
SHORTEST_RATED_WAIT = 60 * SECOND


def rematch_of(terms: Terms) -> str:
    return terms.labels.get(REMATCH_OF, "") if terms.creator == LOBBY else ""


def tournament_of(terms: Terms) -> str:
    return terms.settings.public_labels.get(TOURNAMENT, "") if terms.creator == TOURNAMENTS else ""


def check_not_a_tournament(labels: Mapping[str, str], field: str = "public_labels") -> None:
    if TOURNAMENT in labels:
        raise invalid(field, f"cannot have {TOURNAMENT}, which only the server sets")


def asker_of(terms: Terms) -> str:
    """The player who created the match or asked for the rematch, if one did."""
    if terms.creator == LOBBY:
        return terms.labels.get(ASKED_BY, "")
    return "" if terms.creator.role == PLATFORM else terms.creator.subject


def origin_of(terms: Terms) -> RatingBasis.Origin.ValueType:
    if terms.creator == TOURNAMENTS:  # in a small one, players can arrange to meet
        return BY_PLAYER if FRIENDS in terms.labels else BY_QUICK_MATCH
    if terms.creator != LOBBY:
        return BY_PLATFORM if terms.creator.role == PLATFORM else BY_PLAYER
    if not rematch_of(terms):
        return BY_QUICK_MATCH
    label = terms.labels.get(ORIGIN)
    return next((origin for origin, own in ORIGIN_LABELS.items() if own == label), BY_PLATFORM)


def limits_too_short(terms: Terms) -> bool:
    """Whether a player has set a trap for a visitor who stops to think."""
    if origin_of(terms) == BY_PLATFORM:
        return False
    if terms.move_time:
        return terms.move_time < SHORTEST_RATED_MOVE and terms.bank < SHORTEST_RATED_WAIT
    return milliseconds(terms.settings.abandon_after) < SHORTEST_RATED_WAIT


def is_rated(match: Match) -> bool:
    return match.rated and not limits_too_short(match.terms)
