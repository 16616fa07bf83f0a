"""Putting a player out of all the matches that they are playing."""

from kozyr.match.model import PLAYING, CommandEnvelope, Match
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.matches.projections import open_matches_of
from kozyr.runtime.matches.sweeps import all_found, sweep
from kozyr.v1.log_pb2 import Command


async def eject_everywhere(matches: Matches, caller: Caller, player: str, reason: str) -> int:
    """Gives the number of held matches that it had to leave alone."""

    async def choose(match: Match) -> CommandEnvelope | None:
        seat = match.seat_of(player)
        if match.status != PLAYING or seat is None or match.chairs[seat].ejected:
            return None
        others = sum(chair.player != player and not chair.quit for chair in match.people)
        eject = Command.Eject(player_id=player, reason=reason, play_on=others > 1)
        return CommandEnvelope(caller.actor, Command(eject=eject))

    found = all_found(matches, open_matches_of(caller.tenant, player, PLAYING))
    return await sweep(matches, caller, (each.match_id async for each in found), choose)
