"""Taking a player from their open matches.

Each step is safe to repeat, and gives the number of held matches that it had to leave alone.
"""

from collections.abc import Callable

from kozyr.core.refusals import UNREADABLE, Reason, Refusal
from kozyr.match.model import LOBBY, PLAYING, WAITING, CommandEnvelope, Match
from kozyr.match.origins import asker_of
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.matches.projections import open_matches_of, player_tag
from kozyr.runtime.scheduling import costs
from kozyr.store.log.match_list import Search, find
from kozyr.v1.log_pb2 import Command

MOST_MATCHES = 2000
# A match that cannot be changed now is left as it is. If it is waiting, it expires.
_LEFT_ALONE = (Reason.MATCH_HELD, Reason.UPGRADE_IN_PROGRESS, *UNREADABLE)

# What is to be done to a match as it stands, if anything.
Choose = Callable[[Match], CommandEnvelope | None]


async def leave_waiting_tables(matches: Matches, caller: Caller, player: str) -> int:
    """Their own tables close, and their invitations with those."""

    def choose(match: Match) -> CommandEnvelope | None:
        if match.status != WAITING:
            return None
        if match.host == player and match.terms.creator != LOBBY and asker_of(match.terms):
            return CommandEnvelope(LOBBY, Command(close=Command.Close()))
        is_awaited_by_lobby = match.terms.creator == LOBBY and match.keeps_seat_for(player)
        if is_awaited_by_lobby or match.seat_of(player) is not None:
            return CommandEnvelope(LOBBY, Command(leave=Command.Leave(player_id=player)))
        return None

    waiting = Search(caller.tenant, statuses=[WAITING], sees_all=True)
    held = await _apply(matches, caller, waiting._replace(open_and_created_by=player), choose)
    return held + await _apply(matches, caller, waiting._replace(tags=[player_tag(player)]), choose)


async def decline_invitations(matches: Matches, caller: Caller, player: str, sender: str) -> int:
    leave = CommandEnvelope(caller.actor, Command(leave=Command.Leave(player_id=player)))

    def choose(match: Match) -> CommandEnvelope | None:
        is_invited = match.status == WAITING and match.keeps_seat_for(player)
        is_theirs = asker_of(match.terms) == sender
        return leave if is_invited and is_theirs else None

    return await _apply(matches, caller, open_matches_of(caller.tenant, player, WAITING), choose)


async def eject_everywhere(matches: Matches, caller: Caller, player: str, reason: str) -> int:
    def choose(match: Match) -> CommandEnvelope | None:
        seat = match.seat_of(player)
        if match.status != PLAYING or seat is None or match.chairs[seat].ejected:
            return None
        others = sum(chair.player != player and not chair.quit for chair in match.people)
        eject = Command.Eject(player_id=player, reason=reason, play_on=others > 1)
        return CommandEnvelope(caller.actor, Command(eject=eject))

    return await _apply(matches, caller, open_matches_of(caller.tenant, player, PLAYING), choose)


async def _apply(matches: Matches, caller: Caller, search: Search, choose: Choose) -> int:
    held = 0
    for place, _ in await matches.store.read(find, search, MOST_MATCHES):
        await matches.scheduler.turn(caller, costs.UNARY_MOVE)
        try:
            await _apply_to(matches, caller, place.match_id.hex(), choose)
        except Refusal as refusal:
            if refusal.reason not in _LEFT_ALONE:
                raise
            held += refusal.reason == Reason.MATCH_HELD
    return held


async def _apply_to(matches: Matches, caller: Caller, match_id: str, choose: Choose) -> None:
    def still_chosen(match: Match) -> None:
        if choose(match) != chosen:
            raise Refusal(Reason.STALE_MOVE, "The match has moved on")

    while chosen := choose((await matches.reads.latest(caller, match_id)).match):
        try:
            await matches.commands.execute(caller, match_id, chosen, still_chosen)
            return
        except Refusal as refusal:
            if refusal.reason is not Reason.STALE_MOVE:
                raise
