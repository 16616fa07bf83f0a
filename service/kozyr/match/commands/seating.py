"""Commands before the start."""

from kozyr.core.game import match_over
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat
from kozyr.core.text import either
from kozyr.fair.shuffle import SEED_SIZE
from kozyr.match.commands import playing
from kozyr.match.fields import check_id, invalid
from kozyr.match.fold import Draft
from kozyr.match.model import WAITING, Match
from kozyr.v1.log_pb2 import Command
from kozyr.v1.match_pb2 import Event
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
    if not match.over and (seat := match.seat_of(player)) is not None:
        raise Refusal(Reason.ALREADY_SEATED, "You already have seat {seat}", seat=seat)
    _require_waiting(match)
    if player in match.removed:
        raise Refusal(Reason.PLAYER_REMOVED, "You were removed from this match, or declined it")
    seat = _free_seat(match, player, command.seat if command.HasField("seat") else None)
    _take_seat(draft, Event.Joined(seat=seat, player_id=player, seed=command.seed))


def add_bot(draft: Draft, command: Command.AddBot) -> None:
    if command.level == BOT_LEVEL_UNSPECIFIED or command.level not in BotLevel.values():
        raise invalid("level", "is not a bot's level")
    _require_waiting(draft.match)
    asked = command.seat if command.HasField("seat") else None
    _seat_bot(draft, _free_seat(draft.match, "", asked), command.level)


def leave(draft: Draft, command: Command.Leave) -> None:
    _require_waiting(draft.match)
    seat = playing.require_seat(draft.match, command.player_id)
    draft.add(Event(left=Event.Left(seat=seat, player_id=command.player_id)))


def remove(draft: Draft, command: Command.Remove) -> None:
    player = command.player_id
    check_id("player_id", player)
    _require_waiting(draft.match)
    players = [chair.player for chair in draft.match.chairs]
    if player not in players:
        raise playing.no_seat_for(player)
    draft.add(Event(left=Event.Left(seat=players.index(player), player_id=player, removed=True)))


def start(draft: Draft) -> None:
    match = draft.match
    _require_waiting(match)
    settings, counts = match.terms.settings, match.terms.starting_counts
    came = sum(chair.taken for chair in match.chairs)
    if came not in counts:
        sentence = "The match needs {counts} players, and has {came}"
        raise Refusal(Reason.NOT_ENOUGH_PLAYERS, sentence, counts=either(counts), came=came)
    is_friendly = settings.unrated or settings.scripted or settings.hints
    rated = not (is_friendly or any(chair.bot for chair in match.chairs))
    draft.add(Event(started=Event.Started(rated=rated)))
    playing.carry_on(draft)


def _require_waiting(match: Match) -> None:
    if match.over:
        raise match_over()
    if match.status != WAITING:
        raise Refusal(Reason.MATCH_STARTED, "The match has already started")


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
    draft.add(Event(joined=joined))
    match = draft.match
    if all(chair.taken for chair in match.chairs) and match.time >= match.terms.start_at:
        start(draft)
