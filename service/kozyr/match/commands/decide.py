"""Who may give which command, and where each is decided."""

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.commands import clock, devices, endings, playing, seating, starting
from kozyr.match.fields import REASON_BYTES, check_text, invalid
from kozyr.match.fold import Draft, note_command
from kozyr.match.model import BOT, CLOCK, PLATFORM, PLAYER, WAITING, Actor, CommandEnvelope, Match
from kozyr.v1.match_pb2 import Event


def decide(match: Match, envelope: CommandEnvelope, time: int) -> Draft:
    """The match's next version, or a refusal. `match` itself is left as it is."""
    draft, actor, command = Draft(match, time), envelope.actor, envelope.command
    match command.WhichOneof("kind"):
        case "play":
            play = command.play
            playing.play(draft, actor, acting_for(actor, play.player_id), play)
        case "join":
            acting_for(actor, command.join.player_id)
            seating.join(draft, command.join)
        case "reveal":
            starting.reveal(
                draft, actor, acting_for(actor, command.reveal.player_id), command.reveal
            )
        case "change_device":
            change = command.change_device
            devices.change_device(draft, acting_for(actor, change.player_id), change.device)
        case "leave":
            seating.leave(draft, acting_for(actor, command.leave.player_id))
        case "add_bot" if actor.role != PLATFORM and match.terms.settings.entry_required:
            raise Refusal(Reason.WRONG_ROLE, "Only the platform may bring a bot to a stake")
        case "add_bot":
            _require_host(match, actor)
            seating.add_bot(draft, command.add_bot)
        case "remove":
            _require_host(match, actor)
            seating.remove(draft, command.remove.player_id, by_host=actor.role == PLAYER)
        case "start" if actor == CLOCK and command == clock.overdue_command(match, time):
            starting.start(draft)
        case "start":
            _require_host(match, actor)
            starting.start(draft)
        case "abort":
            _require_host(match, actor)
            endings.abort(draft, actor, command.abort)
        case "close" if actor.role == PLATFORM:
            seating.close(draft)
        case "reclaim":
            reclaim = command.reclaim
            playing.reclaim(draft, actor, acting_for(actor, reclaim.player_id), reclaim)
        case "eject" if actor.role == PLATFORM and match.status == WAITING:
            check_text("reason", command.eject.reason, REASON_BYTES, required=True)
            seating.remove(draft, command.eject.player_id, by_host=False)
        case "eject" if actor.role == PLATFORM:
            playing.eject(draft, command.eject)
        case "void_result" if actor.role == PLATFORM:
            endings.void(draft, command.void_result)
        case "bot_move" if actor == BOT:
            playing.bot_move(draft, command.bot_move)
        case "time_out" if actor == CLOCK and command == clock.overdue_command(match, time):
            playing.time_out(draft, command.time_out)
        case "expire" if actor == CLOCK and command == clock.overdue_command(match, time):
            endings.expire(draft)
        case "extend" if actor == CLOCK and not match.over:
            draft.add(Event(deadline_extended=Event.DeadlineExtended()))
            if match.turn is not None:
                draft.set_clock(clock.restarted_turn(draft.match, match.turn))
        case _:
            raise Refusal(Reason.WRONG_ROLE, "Your role may not do this")
    note_command(match, draft.match, actor, command)
    return draft


def acting_for(actor: Actor, named: str) -> str:
    """The player whom a call is about."""
    if actor.role == PLAYER:
        if named and named != actor.subject:
            raise Refusal(Reason.NOT_YOUR_SEAT, "You may act only for yourself")
        return actor.subject
    if actor.role != PLATFORM:
        raise Refusal(Reason.WRONG_ROLE, "Only a player or a platform may act for a player")
    if not named:
        raise invalid("player_id", "is required, since a platform acts for a player")
    return named


def _require_host(match: Match, actor: Actor) -> None:
    if actor.role != PLATFORM and actor != Actor(PLAYER, match.host):
        raise Refusal(Reason.NOT_HOST, "Only the host or the platform may do this")
