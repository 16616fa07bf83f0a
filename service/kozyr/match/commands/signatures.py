"""Whether a player's device signed a command, and whether it meant the table as it is now."""

from itertools import groupby

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat
from kozyr.fair.devices import command_statement, is_signed_by_device
from kozyr.match.fields import invalid
from kozyr.match.model import PLATFORM, Actor, Match, PastCommand
from kozyr.v1.log_pb2 import Command

Signed = Command.Play | Command.Reveal | Command.Reclaim


def signed_play_required(what: str) -> Refusal:
    sentence = f"This has signed play, so the client must {what}. Use a client that can do that"
    return Refusal(Reason.SIGNED_PLAY_REQUIRED, sentence)


def not_signed_play(field: str) -> Refusal:
    return invalid(field, "is only for a match with signed play")


def no_such_version(version: int, match: Match) -> Refusal:
    sentence = "There is no version {version}; the match has 1 to {latest}"
    return Refusal(Reason.VERSION_NOT_FOUND, sentence, version=version, latest=match.version)


def stale(match: Match, seen: int) -> Refusal:
    sentence = "Play has moved on since version {seen}; the match is at version {version}"
    return Refusal(Reason.STALE_MOVE, sentence, seen=seen, version=match.version)


def require_signed(match: Match, actor: Actor, seat: Seat, command: Signed) -> None:
    """A platform may move unsigned, since the log then says so. It may not do that for a seed."""
    if not match.terms.signed_play:
        if command.signature:
            raise not_signed_play("signature")
        return
    if not command.signature:
        if actor.role == PLATFORM and not isinstance(command, Command.Reveal):
            return
        raise signed_play_required("sign each of its commands")
    seen, chair = command.seen_version, match.chairs[seat]
    since = _commands_since(match, seen)
    # This is what stops a replay, and the use of a move that the player has replaced with another.
    if seen < match.locked_in or any(each.player == chair.player for each in since):
        raise stale(match, seen)
    if _is_for_one_turn(command) and _turns_of(seat, since, match) > 1:
        raise stale(match, seen)
    seen_hash = since[0].hash_before if since else match.hash
    statement = command_statement(match.terms.match_id, seen, seen_hash, seat, *_content(command))
    if not is_signed_by_device(chair.public_key, statement, command.signature):
        raise Refusal(Reason.SIGNATURE_INVALID, "The command is not signed with the seat's key")


def _commands_since(match: Match, seen: int) -> tuple[PastCommand, ...]:
    if seen > match.version:
        raise no_such_version(seen, match)
    if (first := len(match.recent_commands) - (match.version - seen)) < 0:
        raise stale(match, seen)
    return match.recent_commands[first:]


def _is_for_one_turn(command: Signed) -> bool:
    return isinstance(command, Command.Play) and not command.move.HasField("resign")


def _turns_of(seat: Seat, since: tuple[PastCommand, ...], match: Match) -> int:
    waited_on = (*(each.waiting_before for each in since), match.waiting_on)
    return sum(is_turn for is_turn, _ in groupby(seat in seats for seats in waited_on))


def _content(command: Signed) -> tuple[str, bytes]:
    if isinstance(command, Command.Play):
        return "play", command.move.SerializeToString()
    return ("reveal", command.seed) if isinstance(command, Command.Reveal) else ("reclaim", b"")
