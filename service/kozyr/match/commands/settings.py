"""From what a creator asks for to the complete terms of a match."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from kozyr.core.game import AnyGame
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.core.wire import decode_deal, encode_deal
from kozyr.games.wire import decode_rules, encode_rules
from kozyr.match.fields import check_id, check_labels, check_size
from kozyr.match.model import PLATFORM, PLAYER, Actor
from kozyr.match.schema import has_unknown_fields
from kozyr.match.times import DAY, HOUR, SECOND, YEAR_9000, duration, milliseconds, timestamp
from kozyr.v1 import cards_pb2, log_pb2
from kozyr.v1.lobby_service_pb2 import Pool
from kozyr.v1.settings_pb2 import BotLevel, Clock, SeatPlan, Settings

LONGEST_TIME = 30 * DAY
LONGEST_GRACE = 10 * SECOND
SCRIPTED_DEALS = 1000


def create_command(
    asked: Settings, script: Sequence[cards_pb2.Deal], creator: Actor
) -> log_pb2.Command.Create:
    """Checked, and with every default filled in, so that no later release reads it differently."""
    if creator.role not in (PLAYER, PLATFORM):
        raise Refusal(Reason.WRONG_ROLE, "Only a player or a platform may create a match")
    if script and creator.role != PLATFORM:
        raise Refusal(Reason.WRONG_ROLE, "Only a platform may script a match's deals")
    if asked.HasField("start_at") and creator.role != PLATFORM:
        raise Refusal(Reason.WRONG_ROLE, "Only a platform may set a time for the start")
    if asked.entry_required and creator.role != PLATFORM:
        raise Refusal(Reason.WRONG_ROLE, "Only a platform may require an entry")
    if has_unknown_fields(asked):
        raise _impossible("The settings have a field that this release of the server does not know")
    check_labels(asked.public_labels, "public_labels")
    game, options = decode_rules(asked.rules)
    least, most = _seat_range(asked, game, options)
    if script and least != most:
        raise _impossible("A scripted match needs a fixed number of seats")
    settings = Settings(
        rules=encode_rules(game, options),
        min_seats=least,
        max_seats=most,
        seats=_seat_plans(asked.seats),
        invite_only=asked.invite_only,
        host_id=_host(asked.host_id, creator),
        clock=clock_of(asked),
        play_on=asked.play_on,
        hints=asked.hints,
        start_within=_time("start_within", asked.start_within, default=HOUR),
        abandon_after=_time("abandon_after", asked.abandon_after, default=DAY),
        scripted=bool(script),
        rules_version=game.rules_version_for(options),
        unrated=asked.unrated,
        public_labels=asked.public_labels,
        start_at=_start_at(asked.start_at) if asked.HasField("start_at") else None,
        open_to_spectators=asked.open_to_spectators,
        entry_required=asked.entry_required,
        signed_play=signed_play_of(asked),
    )
    return log_pb2.Command.Create(settings=settings, script=_script(script, game, options, most))


def _impossible(sentence: str, **values: object) -> Refusal:
    return Refusal(Reason.INVALID_SETTINGS, sentence, retry_after=None, **values)


def _seat_range(asked: Settings, game: AnyGame, options: Any) -> tuple[int, int]:
    most = asked.max_seats or max(asked.min_seats, len(asked.seats), game.seat_counts(options)[0])
    least = asked.min_seats or most
    game.check_seats(options, most)
    game.check_seats(options, least)
    for name, count in (("min_seats", least), ("the list of seats", len(asked.seats))):
        if count > most:
            sentence = "max_seats is {most}, but {name} needs {count}"
            raise _impossible(sentence, most=most, name=name, count=count)
    return least, most


def _seat_plans(plans: Sequence[SeatPlan]) -> list[SeatPlan]:
    named = [plan.player_id for plan in plans if plan.player_id]
    for player in named:
        check_id("A seat's player_id", player)
        if named.count(player) > 1:
            raise _impossible('"{player}" is named for two seats', player=excerpt(player))
    for plan in plans:
        if plan.bot not in BotLevel.values() or (plan.bot and plan.player_id):
            raise _impossible("A seat is for a player or for a bot of a known level, not both")
    return [SeatPlan(player_id=plan.player_id, bot=plan.bot) for plan in plans]


def _host(asked: str, creator: Actor) -> str:
    if creator.role == PLAYER:
        if asked not in ("", creator.subject):
            raise Refusal(Reason.WRONG_ROLE, "Only a platform may name another player as the host")
        return creator.subject
    if asked:
        check_id("host_id", asked)
    return asked


def _time(name: str, asked: Duration, default: int = 0, least: int = SECOND) -> Duration:
    time = milliseconds(asked) if asked.seconds or asked.nanos else default
    if not least <= time <= LONGEST_TIME:
        sentence = "{field} must be from {least} s to 30 days"
        raise _impossible(sentence, field=name, least=least // SECOND)
    return duration(time)


def _start_at(asked: Timestamp) -> Timestamp:
    if not 0 < milliseconds(asked) < YEAR_9000:
        raise _impossible("start_at is not a time after 1970")
    return timestamp(milliseconds(asked))


def check_start_at(settings: Settings, now: int) -> None:
    if milliseconds(settings.start_at) > now + LONGEST_TIME:
        raise _impossible("start_at must be at most 30 days ahead")


def signed_play_of(terms: Settings | Pool) -> bool | None:
    """None where it is off anyway, so that such a match keeps the bytes that format 1 knows."""
    if terms.entry_required:
        return terms.signed_play or not terms.HasField("signed_play")
    return terms.signed_play or None


def clock_of(terms: Settings | Pool) -> Clock | None:
    """At a stake a loser cannot walk away, and a player who is cut off for a moment plays on."""
    clock = Clock(move_time=duration(30 * SECOND))
    if terms.HasField("clock"):
        clock.CopyFrom(terms.clock)
    elif not terms.entry_required:
        return None
    if terms.entry_required and not clock.on_timeout:
        clock.timeouts_before_forfeit = clock.timeouts_before_forfeit or 3
    return _clock(clock)


def _clock(asked: Clock) -> Clock:
    if asked.on_timeout not in Clock.OnTimeout.values():
        raise _impossible("clock.on_timeout has an unknown value")
    if asked.timeouts_before_bot > 100:
        raise _impossible("clock.timeouts_before_bot must be from 1 to 100")
    if asked.timeouts_before_forfeit > 100:
        raise _impossible("clock.timeouts_before_forfeit must be at most 100")
    if asked.timeouts_before_forfeit and asked.on_timeout > Clock.ON_TIMEOUT_MOVE:
        raise _impossible("clock.timeouts_before_forfeit needs ON_TIMEOUT_MOVE")
    if not 0 <= (grace := milliseconds(asked.grace)) <= LONGEST_GRACE:
        raise _impossible("clock.grace must be from 0 to 10 s")
    return Clock(
        move_time=_time("clock.move_time", asked.move_time),
        bank=_time("clock.bank", asked.bank, least=0),
        on_timeout=asked.on_timeout or Clock.ON_TIMEOUT_MOVE,
        timeouts_before_bot=asked.timeouts_before_bot or 2,
        grace=duration(grace) if grace else None,
        timeouts_before_forfeit=asked.timeouts_before_forfeit,
    )


def _script(
    script: Sequence[cards_pb2.Deal], game: AnyGame, options: Any, seats: int
) -> list[cards_pb2.Deal]:
    check_size("script", len(script), SCRIPTED_DEALS, "deals")
    deals = []
    for index, given in enumerate(script):
        try:
            deal = decode_deal(given)
            if index and deal.leader is not None:
                raise Refusal(Reason.INVALID_DEAL, "only the first deal may be a position")
            game.check_deal(options, seats, deal)
        except Refusal as cause:
            sentence = "Deal {deal} of the script is impossible: {cause}"
            raise Refusal(Reason.INVALID_DEAL, sentence, deal=index, cause=cause) from None
        deals.append(encode_deal(deal))
    return deals
