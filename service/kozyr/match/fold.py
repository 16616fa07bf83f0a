"""How each event changes a match. The fold never judges."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from kozyr.core.game import Step
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat, replaced
from kozyr.core.table import Dealt
from kozyr.core.wire import decode_deal
from kozyr.fair.chain import first_link
from kozyr.games.wire import decode_rules
from kozyr.match.causes import with_cause
from kozyr.match.model import (
    ABORTED,
    FINISHED,
    PLAYING,
    RECENT_COMMANDS,
    Actor,
    Chair,
    Match,
    PastCommand,
    Terms,
    Turn,
)
from kozyr.match.times import milliseconds
from kozyr.v1.log_pb2 import Command
from kozyr.v1.match_pb2 import Event
from kozyr.v1.settings_pb2 import Settings


def unplayed(created: Event.Created, creator: Actor, time: int, labels: Mapping[str, str]) -> Match:
    """The match at version 0, from which its first entry is folded like any other."""
    settings = Settings.FromString(created.commitment.settings)
    game, options = decode_rules(settings.rules)
    if settings.rules_version > game.rules_version:
        raise Refusal(
            Reason.RULES_TOO_NEW,
            "The match has rules version {version}, and this Kozyr knows up to {known}: upgrade it",
            version=settings.rules_version,
            known=game.rules_version,
        )
    terms = Terms(
        created.match_id,
        created.tenant,
        creator,
        time,
        settings,
        game,
        options,
        created.commitment,
        created.server_seed,
        tuple(map(decode_deal, created.script)),
        labels,
        milliseconds(settings.clock.move_time),
        milliseconds(settings.clock.bank),
        milliseconds(settings.clock.grace),
        milliseconds(settings.start_at),
        settings.signed_play,
    )
    kept = [Chair(plan.player_id) for plan in settings.seats]
    chairs = (*kept, *[Chair()] * (settings.max_seats - len(kept)))
    return Match(terms, first_link(created.match_id), chairs, settings.host_id)


def evolve_table(match: Match, table: Any, events: tuple[Any, ...]) -> None:
    """Take in the game's own events, and the state that they led to."""
    match.table = table
    if type(events[0]) is Dealt:
        match.earlier_rounds = match.this_round = ()
    match.this_round += events
    round_ends = match.terms.game.round_ends
    for event in events:
        if type(event) in round_ends:
            match.round_ended_in = match.version
            match.earlier_rounds, match.this_round = (*match.earlier_rounds, match.this_round), ()


def evolve(match: Match, event: Event) -> None:
    match event.WhichOneof("kind"):
        case "joined":
            _seat(match, event.joined)
        case "left":
            _vacate(match, event.left)
        case "host_changed":
            match.host = event.host_changed.player_id
        case "seats_locked":
            match.chairs = tuple(chair for chair in match.chairs if chair.taken)
            match.locked_in, match.resumed_at = match.version, match.time
        case "seed_revealed":
            _change(match, event.seed_revealed.seat, seed=event.seed_revealed.seed)
        case "device_changed":
            _change_device(match, event.device_changed)
        case "started":
            match.chairs = tuple(chair for chair in match.chairs if chair.taken)
            match.table = match.terms.game.new_table(match.terms.options, len(match.chairs))
            match.status, match.started_at, match.rated = PLAYING, match.time, event.started.rated
            match.own_moves = match.server_moves = (0,) * len(match.chairs)
        case "ended":
            match.status = FINISHED if event.ended.sides else ABORTED
            match.result = with_cause(event.ended, match)
            match.ended_at, match.turn = match.time, None
        case "bot_took_over":
            _change(match, event.bot_took_over.seat, stand_in=True)
        case "player_returned":
            _change(match, event.player_returned.seat, stand_in=False)
        case "player_quit":
            _change(match, event.player_quit.seat, stand_in=True, quit=True)
        case "player_ejected":
            _change(match, event.player_ejected.seat, stand_in=True, quit=True, ejected=True)
        case "deadline_extended":
            match.resumed_at = match.time
        case "voided":
            match.voided = True


def note_command(before: Match, match: Match, actor: Actor, command: Command) -> None:
    """Events do not say who made a move, so this is folded from its command."""
    player = ""
    match kind := command.WhichOneof("kind"):
        case "play":
            play = command.play
            seat = match.seat_of(player := play.player_id or actor.subject)
            if seat is not None and not play.move.HasField("resign"):
                match.own_moves = replaced(match.own_moves, seat, match.own_moves[seat] + 1)
        case "bot_move" | "time_out":
            seat = getattr(command, kind).seat
            player = match.chairs[seat].player
            match.server_moves = replaced(match.server_moves, seat, match.server_moves[seat] + 1)
        case "reveal" | "reclaim":
            player = getattr(command, kind).player_id
    if match.locked_in and not match.over:
        past = PastCommand(before.hash, before.waiting_on, player)
        match.recent_commands = (*before.recent_commands[1 - RECENT_COMMANDS :], past)


def _seat(match: Match, joined: Event.Joined) -> None:
    key, seed_hash = joined.device.public_key, joined.device.seed_hash
    chair = Chair(joined.player_id, True, joined.bot, joined.seed, key, seed_hash)
    _put(match, joined.seat, replace(chair, seated_in=match.version))


def _change_device(match: Match, changed: Event.DeviceChanged) -> None:
    chair, device = match.chairs[changed.seat], changed.device
    _change(
        match,
        changed.seat,
        public_key=device.public_key,
        seed_hash=device.seed_hash or chair.seed_hash,
        device_changes=chair.device_changes + 1,
    )


def _put(match: Match, seat: Seat, chair: Chair) -> None:
    match.chairs = replaced(match.chairs, seat, chair)
    match.has_bots = any(each.played_by_bot for each in match.chairs)


def _change(match: Match, seat: Seat, **changes: Any) -> None:
    _put(match, seat, replace(match.chairs[seat], **changes))


def _vacate(match: Match, left: Event.Left) -> None:
    if left.removed:
        match.removed |= {left.player_id}
    plans = match.terms.settings.seats
    kept_for = plans[left.seat].player_id if left.seat < len(plans) else ""
    _put(match, left.seat, Chair("" if kept_for in match.removed else kept_for))


class Draft:
    """The next version of a match, while its events are being decided."""

    __slots__ = ("before", "changes_match", "events", "match", "turn")

    def __init__(self, before: Match, time: int) -> None:
        self.before = before
        self.changes_match = False
        self.events: list[Any] = []
        self.turn: Turn | None = None  # if the entry sets the clock, which it does last
        self.match = replace(before, version=before.version + 1, time=time)

    def add(self, event: Event) -> None:
        evolve(self.match, event)
        self.changes_match = True
        self.events.append(event)

    def add_step(self, step: Step[Any, Any]) -> None:
        evolve_table(self.match, *step)
        self.events += step.events

    def set_clock(self, turn: Turn) -> None:
        self.match.turn = self.turn = turn
