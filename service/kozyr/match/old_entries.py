"""What releases 0.1.0 and 0.2.0 stored, read as today's facts. Nothing here writes.

Neither logged a cause or a change of host, and in both a removal opened any seat. In 0.1.0 a leave
only ever emptied a seat, and the first host stayed in command. 0.2.0 logged a decline, a closing
and a new host's command as plain commands of the lobby, with set phrases as reasons and
"for/KIND/REQUEST/COMMAND" as request ids.
"""

from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import Any

from kozyr.match.causes import USUAL_CAUSES
from kozyr.match.commands import playing, seating
from kozyr.match.commands.decide import acting_for, decide
from kozyr.match.fold import Draft
from kozyr.match.model import CLOCK, LOBBY, PLAYER, Actor, CommandEnvelope, Match
from kozyr.v1 import match_pb2 as pb
from kozyr.v1.match_pb2 import Event

_DECLINED_BY, _HOST_LEFT = "Declined by ", "The host left"
_HOSTS_COMMANDS = ("add_bot", "remove", "start", "abort")


def decide_as_before(match: Match, envelope: CommandEnvelope, time: int) -> Draft:
    """For the verifier: a command at a waiting table, by the rules of those releases."""
    actor, command, _ = envelope
    if command.HasField("leave"):
        draft, player = Draft(match, time), acting_for(actor, command.leave.player_id)
        seat = playing.require_seat(match, player)
        seating.vacate(draft, Event.Left(seat=seat, player_id=player))
    else:
        is_first_host = actor == Actor(PLAYER, match.terms.settings.host_id)
        commands = is_first_host and command.WhichOneof("kind") in _HOSTS_COMMANDS
        draft = decide(match, envelope._replace(actor=LOBBY) if commands else envelope, time)
        if player := command.remove.player_id or command.eject.player_id:
            draft, seat = Draft(match, time), seating.seat_to_empty(match, player)
            seating.vacate(draft, Event.Left(seat=seat, player_id=player, removed=True))
    unlogged = Event(host_changed=Event.HostChanged(player_id=draft.match.host))
    draft.events = [event for event in draft.events if event != unlogged]
    return draft


def amend(match: Match, envelope: CommandEnvelope, events: list[Any]) -> None:
    """Add what an entry of a waiting table left unsaid, once its events are folded."""
    first = events[0]  # it may be shared with other matches, so it is never changed
    match.host = seating.host_after(match, first)
    if envelope.actor != LOBBY:
        return
    if first.HasField("left") and envelope.request_id.startswith("for/leave/"):
        events[0] = Event(left=first.left)
        events[0].left.declined = True
    elif match.result and envelope.command.HasField("abort"):
        _read_phrase(match.result, match.host)


def command_behind(request_id: str, asked: CommandEnvelope) -> bytes | None:
    """None unless the lobby used this id for `asked`'s. Then its command, or b"" for another."""
    if not request_id.startswith("for/"):
        return None
    _, _, request, content = request_id.split("/")
    (role, subject), command = asked.actor, asked.command.SerializeToString()
    if request != _digest(f"{role}\0{subject}\0{asked.request_id}".encode()):
        return None
    return command if content == _digest(command) else b""


def stored_summary(stored: bytes) -> pb.Match:
    summary = pb.Match.FromString(stored)
    bring_up_to_date(summary)
    return summary


def bring_up_to_date(summary: pb.Match, ended_by: pb.Actor | None = None) -> None:
    """For a summary in the match list or the feed."""
    if summary.limits_too_short:
        summary.rated = False
    _add_cause(summary, ended_by)


def _add_cause(summary: pb.Match, ended_by: pb.Actor | None) -> None:
    """It names a player only if it shows which."""
    result = summary.result
    if result.cause or result.ending not in USUAL_CAUSES:
        return
    result.cause = USUAL_CAUSES[result.ending]
    result.player_ids.extend(result.absent_player_ids)
    actor = ended_by and Actor(ended_by.role, ended_by.subject)
    may_be_phrase = summary.creator.subject == LOBBY.subject or result.reason == _HOST_LEFT
    if result.ending in (pb.ENDING_RESIGNED, pb.ENDING_FORFEITED):
        if len(players := _gave_up(summary, actor)) == 1:
            result.player_ids.extend(players)
    elif may_be_phrase and actor in (None, LOBBY) and not summary.HasField("start_time"):
        _read_phrase(result, summary.new_host_id or summary.settings.host_id)


def drop_cause(result: pb.Result) -> None:
    """To compare a result with one that those releases stored or sent."""
    if result.cause:
        result.ClearField("cause")
        result.ClearField("player_ids")


def _read_phrase(result: pb.Result, host: str) -> None:
    if result.reason.startswith(_DECLINED_BY):
        result.cause = pb.CAUSE_DECLINED
        result.player_ids.append(result.reason.removeprefix(_DECLINED_BY))
    elif result.reason == _HOST_LEFT and host:
        result.cause = pb.CAUSE_HOST_LEFT
        result.player_ids.append(host)


def _gave_up(summary: pb.Match, actor: Actor | None) -> list[str]:
    """Who it may have been. A side with a quitter may have lost for that reason alone."""
    if actor and actor.role == PLAYER:
        return [actor.subject]
    result = summary.result
    lost = [[summary.seats[seat] for seat in side.seats] for side in result.sides if side.lost]
    stayed = [seat for side in lost if not any(each.quit for each in side) for seat in side]
    ejected = [seat.player_id for side in lost for seat in side if seat.ejected]
    if result.ending == pb.ENDING_FORFEITED and ejected and not stayed and actor != CLOCK:
        result.cause = pb.CAUSE_EJECTED
        return ejected
    return [seat.player_id for seat in stayed or summary.seats if not (seat.bot or seat.quit)]


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(sha256(content).digest()[:15]).decode()
