"""What leaving a waiting table means, and who hosts it. Each gives the command to log."""

from kozyr.match.commands.decide import not_host
from kozyr.match.delegation import DECLINED_BY, HOST_LEFT, delegated
from kozyr.match.model import LOBBY, PLAYER, WAITING, Actor, CommandEnvelope, Match
from kozyr.v1.log_pb2 import Command

HOSTS_COMMANDS = ("add_bot", "remove", "start", "abort")


def as_logged(match: Match, asked: CommandEnvelope) -> CommandEnvelope:
    command, kind = asked.command, asked.command.WhichOneof("kind")
    if match.status != WAITING:
        return asked
    if kind == "leave":
        instead = departure(match, command.leave.player_id)
        return asked if instead == command else delegated(asked, instead)
    if kind not in HOSTS_COMMANDS or asked.actor.role != PLAYER:
        return asked
    if asked.actor != Actor(PLAYER, match.host):
        raise not_host()
    if command.remove.player_id == match.host and _is_last_host(match, match.host):
        return delegated(asked, _abort(HOST_LEFT))
    return asked if match.host == match.terms.settings.host_id else delegated(asked, command)


def departure(match: Match, player: str) -> Command:
    is_expected = match.keeps_seat_for(player)
    if is_expected or match.seat_of(player) is not None:
        if match.terms.creator == LOBBY:  # it is for just these players
            return _abort(DECLINED_BY + player)
        if _is_last_host(match, player):
            return _abort(HOST_LEFT)
    if is_expected:
        return Command(remove=Command.Remove(player_id=player))
    return Command(leave=Command.Leave(player_id=player))


def _is_last_host(match: Match, player: str) -> bool:
    is_at_table = any(chair.player == player for chair in match.chairs)
    is_alone = all(chair.player == player for chair in match.people)
    return player == match.host and is_at_table and is_alone


def _abort(reason: str) -> Command:
    return Command(abort=Command.Abort(reason=reason))
