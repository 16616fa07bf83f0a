"""The options with which `tournament create` asks for a tournament."""

import re
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import click
from google.protobuf.duration_pb2 import Duration

from kozyr.cli.connecting import utf8
from kozyr.cli.options import new_match
from kozyr.cli.options.dates import date_option
from kozyr.cli.options.matches import labels_in
from kozyr.cli.options.settings import LARGEST_COUNT, Age, Command
from kozyr.core.text import quoted
from kozyr.match.times import SECOND, duration, timestamp
from kozyr.v1.settings_pb2 import Clock
from kozyr.v1.tournament_pb2 import TournamentTerms

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MOVE_SECONDS = 30
ON_TIMEOUT = {
    "move": Clock.ON_TIMEOUT_MOVE,
    "bot": Clock.ON_TIMEOUT_BOT,
    "forfeit": Clock.ON_TIMEOUT_FORFEIT,
}


def _duration(
    context: click.Context, option: click.Parameter, time: timedelta | None
) -> Duration | None:
    if time is None:
        return None
    if not time:  # which the server would take for its default
        raise click.BadParameter("it cannot be 0")
    return duration(int(time.total_seconds()) * SECOND)


def _weekly(
    context: click.Context, option: click.Parameter, text: str | None
) -> TournamentTerms.Weekly | None:
    if text is None:
        return None
    if found := re.fullmatch(r"([a-z]{3,}) +([01]?[0-9]|2[0-3]):([0-5][0-9])", text.lower()):
        for number, day in enumerate(WEEKDAYS, 1):
            if day.startswith(found[1]):
                hour, minute = int(found[2]), int(found[3])
                return TournamentTerms.Weekly(weekday=number, hour=hour, minute=minute)
    raise click.BadParameter(f'{quoted(text)} is not a weekday and a time such as "fri 19:00"')


def _duration_option(flag: str, text: str) -> Callable[[Command], Command]:
    return click.option(flag, type=Age(), metavar="TIME", callback=_duration, help=text)


def _count_option(flag: str, text: str) -> Callable[[Command], Command]:
    # The server knows the real limits. This one keeps the number within its field.
    return click.option(flag, type=click.IntRange(1, LARGEST_COUNT), metavar="N", help=text)


_OPTIONS = (
    click.argument("name", callback=utf8),
    _duration_option("--arena", "An arena that lasts this long, such as 90m or 2h."),
    click.option("--knockout", is_flag=True, help="A knockout."),
    _duration_option("--check-in", "How long a knockout's check-in lasts.  [default: 10m]"),
    _count_option("--advancing", "The sides that go on from a knockout's table.  [default: half]"),
    date_option("--start", "When it starts, by default as soon as it can"),
    click.option(
        "--weekly",
        metavar='"DAY HH:MM"',
        callback=_weekly,
        help='Hold it every week, as in "fri 19:00".',
    ),
    click.option(
        "--time-zone",
        metavar="ZONE",
        callback=utf8,
        help="The zone of --weekly, such as Europe/Berlin.  [default: UTC]",
    ),
    new_match.game_option,
    new_match.players_option,
    new_match.preset_option,
    new_match.rule_option,
    new_match.clock_option,
    _duration_option("--bank", "Each seat's reserve of time for a whole match."),
    _duration_option("--grace", "An allowance for lag on each move."),
    click.option(
        "--on-timeout",
        type=click.Choice(list(ON_TIMEOUT), case_sensitive=False),
        help="What a timeout brings.  [default: a harmless move, and the third in a row forfeits]",
    ),
    _count_option("--timeouts", "How many in a row forfeit, or with --on-timeout bot bring a bot."),
    _duration_option("--join-within", "How long a table waits for its players.  [default: 1m]"),
    _count_option("--max-players", "The most players in the tournament.  [default: 2000]"),
    click.option("--unrated", is_flag=True, help="Its matches move no rating."),
    click.option("--entry-required", is_flag=True, help="A player needs an entry to sign up."),
    click.option(
        "--signed-play/--no-signed-play",
        default=None,
        help="Whether its matches have signed play.  [default: if it requires an entry]",
    ),
    click.option(
        "--label",
        "labels",
        multiple=True,
        metavar="KEY=VALUE",
        callback=utf8,
        help="A label that everybody sees. It may be repeated.",
    ),
)


def terms_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def terms_for(given: dict[str, Any]) -> TournamentTerms:
    """From the values of `terms_options`."""
    table = new_match.settings_for(given["game"], given["players"], given["preset"], given["rules"])
    return TournamentTerms(
        name=given["name"],
        **_format(given["arena"], given["knockout"], given["check_in"], given["advancing"]),
        **_schedule(given["start"], given["weekly"], given["time_zone"]),
        rules=table.rules,
        seat_count=table.max_seats,
        clock=_clock(given),
        join_within=given["join_within"],
        max_players=given["max_players"],
        unrated=given["unrated"],
        entry_required=given["entry_required"],
        signed_play=given["signed_play"],
        public_labels=labels_in(given["labels"]),
    )


def _format(
    arena: Duration | None, knockout: bool, check_in: Duration | None, advancing: int | None
) -> dict[str, Any]:
    if knockout == (arena is not None):
        raise click.UsageError("Give either --arena with its length, such as 1h, or --knockout")
    if knockout:
        return {"knockout": TournamentTerms.Knockout(check_in=check_in, advancing=advancing or 0)}
    if check_in or advancing:
        raise click.UsageError("--check-in and --advancing are for a --knockout")
    return {"arena": TournamentTerms.Arena(duration=arena)}


def _schedule(
    start: int | None, weekly: TournamentTerms.Weekly | None, time_zone: str | None
) -> dict[str, Any]:
    if weekly is None:
        if time_zone is not None:
            raise click.UsageError(
                "--time-zone is for --weekly. --start takes an offset, as in 2026-01-31T18:00+03:00"
            )
        if start is not None and start < (time.time() - 60) * SECOND:
            raise click.UsageError("--start has passed. Leave it out to start as soon as possible")
        return {"start_time": timestamp(start or 0)}  # a time that has passed means now
    if start is not None:
        raise click.UsageError("Give either --start or --weekly")
    weekly.time_zone = "UTC" if time_zone is None else time_zone
    return {"weekly": weekly}


def _clock(given: dict[str, Any]) -> Clock:
    on_timeout, timeouts = given["on_timeout"], given["timeouts"] or 0
    if on_timeout == "forfeit" and timeouts:
        raise click.UsageError("--on-timeout forfeit takes no --timeouts, since the first ends it")
    return Clock(
        move_time=duration((given["clock"] or MOVE_SECONDS) * SECOND),
        bank=given["bank"],
        grace=given["grace"],
        on_timeout=ON_TIMEOUT.get(on_timeout, Clock.ON_TIMEOUT_UNSPECIFIED),
        timeouts_before_bot=timeouts if on_timeout == "bot" else 0,
        timeouts_before_forfeit=0 if on_timeout == "bot" else timeouts,
    )
