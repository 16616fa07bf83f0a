"""Checks that the services share."""

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import either
from kozyr.games import GAMES
from kozyr.match.commands.decide import acting_for
from kozyr.match.fields import check_id, invalid
from kozyr.match.model import AUDITOR, PLATFORM
from kozyr.match.times import milliseconds
from kozyr.runtime.callers import Caller
from kozyr.v1.audit_service_pb2 import AnalyzeMatchesRequest
from kozyr.v1.match_service_pb2 import ListMatchesRequest

LAST_TIME = 253402300799999  # the end of the year 9999


def require_platform(caller: Caller) -> None:
    if caller.actor.role != PLATFORM:
        raise Refusal(Reason.WRONG_ROLE, "Only a platform may do this")


def require_may_see_hands(caller: Caller) -> None:
    if caller.is_backend:
        raise Refusal(
            Reason.WRONG_ROLE,
            "A backend may not see a live hand, choose the cards, or act in a player's seat",
        )


def seat_meant(caller: Caller, named: str) -> str:
    """The player in whose seat the caller acts."""
    require_may_see_hands(caller)
    return acting_for(caller.actor, named)


def player_meant(caller: Caller, named: str) -> str:
    """The caller, or the player for whom a platform acts."""
    player = acting_for(caller.actor, named)
    check_id("player_id", player)
    return player


def check_game(game: str, *, required: bool = False) -> None:
    if (game or required) and game not in GAMES:
        raise invalid("game", f"must be {either(GAMES)}")


def other_player(field: str, named: str, own: str) -> str:
    check_id(field, named)
    if named == own:
        raise invalid(field, "must be another player")
    return named


def require_staff(caller: Caller) -> None:
    if caller.actor.role not in (PLATFORM, AUDITOR):
        raise Refusal(Reason.WRONG_ROLE, "Only a platform or an auditor may do this")


def creation_period(request: ListMatchesRequest | AnalyzeMatchesRequest) -> list[int | None]:
    return [
        min(max(milliseconds(getattr(request, name)), 0), LAST_TIME)
        if request.HasField(name)
        else None
        for name in ("min_create_time", "max_create_time")
    ]
