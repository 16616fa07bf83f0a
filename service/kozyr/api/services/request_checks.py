"""Checks that the Player, Lobby and Feed services share."""

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import either
from kozyr.games import GAMES
from kozyr.match.commands.decide import acting_for
from kozyr.match.fields import check_id, invalid
from kozyr.match.model import PLATFORM
from kozyr.runtime.callers import Caller


def require_platform(caller: Caller) -> None:
    if caller.actor.role != PLATFORM:
        raise Refusal(Reason.WRONG_ROLE, "Only a platform may do this")


def player_meant(caller: Caller, named: str) -> str:
    """The caller, or the player for whom a platform acts."""
    player = acting_for(caller.actor, named)
    check_id("player_id", player)
    return player


def check_game(game: str, *, required: bool = False) -> None:
    if (game or required) and game not in GAMES:
        raise invalid("game", f"must be {either(GAMES)}")
