"""Commands before the start."""

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat
from kozyr.fair.shuffle import SEED_SIZE
from kozyr.match.commands import playing
from kozyr.match.commands.devices import check_device
from kozyr.match.commands.signatures import not_signed_play, signed_play_required
from kozyr.match.commands.starting import require_waiting, start
from kozyr.match.fields import check_id, invalid
from kozyr.match.fold import Draft
from kozyr.match.model import LOBBY, PLATFORM, Chair, Match
from kozyr.v1.log_pb2 import Command
from kozyr.v1.match_pb2 import CAUSE_DECLINED, CAUSE_HOST_LEFT, ENDING_ABORTED, Cause, Event, Result
from kozyr.v1.settings_pb2 import BOT_LEVEL_UNSPECIFIED, BotLevel

# Coming and going would otherwise grow a log without end.
SEATING_VERSIONS = 1000


def level_name(level: BotLevel.ValueType) -> str:
    return BotLevel.Name(level).removeprefix("BOT_LEVEL_").lower()


def seat_planned_bots(draft: Draft) -> None:
    for seat, plan in enumerate(draft.match.terms.settings.seats):
        if plan.bot:
            _seat_bot(draft, seat, plan.bot)


def join(draft: Draft, command: Command.Join) -> None:
    match, player = draft.match, command.player_id
    check_id("player_id", player)
    if len(command.seed) not in (0, SEED_SIZE):
        raise invalid("seed", f"must be {SEED_SIZE} bytes, not {len(command.seed)}")
    seat = require_room_for(match, player, command.seat if command.HasField("seat") else None)
    device = command.device if command.HasField("device") else None
    if match.terms.signed_play:
        if device is None or command.seed:
            raise signed_play_required("name a device when it joins, and keep its seed for later")
        check_device(device)
    elif device is not None:
        raise not_signed_play("device")
    _take_seat(draft, Event.Joined(seat=seat, player_id=player, seed=command.seed, device=device))


def require_room_for(match: Match, player: str, asked: Seat | None = None) -> Seat:
    if not match.over and (seat := match.seat_of(player)) is not None:
        raise Refusal(Reason.ALREADY_SEATED, "You already have seat {seat}", seat=seat)
    require_waiting(match)
    if player in match.removed:
        raise Refusal(Reason.PLAYER_REMOVED, "You were removed from this match, or declined it")
    return _free_seat(match, player, asked)


def add_bot(draft: Draft, command: Command.AddBot) -> None:
    if command.level == BOT_LEVEL_UNSPECIFIED or command.level not in BotLevel.values():
        raise invalid("level", "is not a bot's level")
    require_waiting(draft.match)
    asked = command.seat if command.HasField("seat") else None
    _seat_bot(draft, _free_seat(draft.match, "", asked), command.level)


def leave(draft: Draft, player: str) -> None:
    match = draft.match
    require_waiting(match)
    seat = _place_of(match, player)
    declined = not match.chairs[seat].taken
    # An entry is released when its player leaves, so no join that was on its way may follow.
    for_good = declined or match.terms.settings.entry_required
    if _is_for_just_these_players(match) or (for_good and is_reserved(match, seat)):
        _call_off(draft, CAUSE_DECLINED, player, f"Declined by {player}")
    elif _is_last_host(match, player):
        close(draft)
    else:
        vacate(draft, Event.Left(seat=seat, player_id=player, removed=for_good, declined=declined))


def remove(draft: Draft, player: str, by_host: bool) -> None:
    match, seat = draft.match, seat_to_empty(draft.match, player)
    if is_reserved(match, seat):
        draft.add(Event(ended=Result(ending=ENDING_ABORTED, reason="A player was removed")))
    elif by_host and _is_last_host(match, player):
        close(draft)
    else:
        vacate(draft, Event.Left(seat=seat, player_id=player, removed=True))


def seat_to_empty(match: Match, player: str) -> Seat:
    check_id("player_id", player)
    require_waiting(match)
    players = [chair.player for chair in match.chairs]
    if player not in players:
        raise playing.no_seat_for(player)
    return players.index(player)


def is_reserved(match: Match, seat: Seat) -> bool:
    """Such a seat never opens to anybody else."""
    is_kept = any(plan.player_id for plan in match.terms.settings.seats[seat : seat + 1])
    return _is_for_just_these_players(match) or (match.terms.creator.role == PLATFORM and is_kept)


def _is_for_just_these_players(match: Match) -> bool:
    """Once seats are locked, another player in one of them would mean another deal."""
    return match.terms.creator == LOBBY or bool(match.locked_in)


def close(draft: Draft) -> None:
    require_waiting(draft.match)
    _call_off(draft, CAUSE_HOST_LEFT, draft.match.host, "The host left")


def vacate(draft: Draft, left: Event.Left) -> None:
    _change_seat(draft, Event(left=left))


def host_after(match: Match, event: Event) -> str:
    """A host who leaves is followed by the player who has sat longest, or else the next to come."""
    if event.HasField("left") and event.left.player_id == match.host:
        return min(match.people, key=lambda chair: chair.seated_in, default=Chair()).player
    if match.terms.settings.host_id and not (match.host or event.joined.bot):
        return event.joined.player_id
    return match.host


def _place_of(match: Match, player: str) -> Seat:
    """The seat that is kept for the player, or that they have taken."""
    if match.keeps_seat_for(player):
        return match.chairs.index(Chair(player))
    return playing.require_seat(match, player)


def _is_last_host(match: Match, player: str) -> bool:
    return player == match.host and all(chair.player == player for chair in match.people)


def _call_off(draft: Draft, cause: Cause.ValueType, player: str, reason: str) -> None:
    result = Result(ending=ENDING_ABORTED, reason=reason, cause=cause, player_ids=[player])
    draft.add(Event(ended=result))


def _change_seat(draft: Draft, event: Event) -> None:
    draft.add(event)
    if (host := host_after(draft.match, event)) != draft.match.host:
        draft.add(Event(host_changed=Event.HostChanged(player_id=host)))


def _free_seat(match: Match, player: str, asked: Seat | None) -> Seat:
    if match.version > SEATING_VERSIONS:
        sentence = "Seats have changed hands {limit} times, which is the limit"
        raise Refusal(Reason.LIMIT_REACHED, sentence, limit=SEATING_VERSIONS)
    if asked is not None and asked >= len(match.chairs):
        raise invalid("seat", f"must be from 0 to {len(match.chairs) - 1}")
    empty = {seat: chair.player for seat, chair in enumerate(match.chairs) if not chair.taken}
    kept = [seat for seat, expected in empty.items() if expected == player]
    choices = kept or [seat for seat, expected in empty.items() if not expected]
    if asked is not None and asked not in choices:
        raise Refusal(Reason.SEAT_TAKEN, "Seat {seat} is not yours to take", seat=asked)
    if not choices:
        raise Refusal(Reason.MATCH_FULL, "Every seat is taken, or kept for somebody else")
    return choices[0] if asked is None else asked


def _seat_bot(draft: Draft, seat: Seat, level: BotLevel.ValueType) -> None:
    name = f"bot-{seat}-{level_name(level)}"
    _take_seat(draft, Event.Joined(seat=seat, player_id=name, bot=level))


def _take_seat(draft: Draft, joined: Event.Joined) -> None:
    _change_seat(draft, Event(joined=joined))
    match = draft.match
    if all(chair.taken for chair in match.chairs) and match.time >= match.terms.start_at:
        start(draft)
