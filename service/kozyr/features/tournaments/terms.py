"""From what a creator asks for to a tournament's complete terms, its times and its tables."""

from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from google.protobuf.duration_pb2 import Duration

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import quoted
from kozyr.games.wire import decode_rules
from kozyr.match.commands.settings import create_command
from kozyr.match.fields import LABELS, check_shown_text, check_size, invalid
from kozyr.match.model import PLATFORM, TOURNAMENTS, Actor
from kozyr.match.origins import TOURNAMENT, check_not_a_tournament
from kozyr.match.schema import has_unknown_fields
from kozyr.match.times import DAY, SECOND, YEAR_9000, duration, milliseconds, timestamp
from kozyr.v1.settings_pb2 import SeatPlan, Settings
from kozyr.v1.tournament_pb2 import TournamentTerms

MINUTE = 60 * SECOND
MOST_PLAYERS = 2000
FURTHEST_START = 366 * DAY
NAME_BYTES = 64
PLATFORMS_ALONE = ("weekly", "entry_required", "public_labels")


def completed(asked: TournamentTerms, creator: Actor) -> TournamentTerms:
    if has_unknown_fields(asked):
        raise invalid("terms", "have a field that this release of the server does not know")
    for field, _ in asked.ListFields():
        if field.name in PLATFORMS_ALONE and creator.role != PLATFORM:
            raise Refusal(Reason.WRONG_ROLE, "Only a platform may set {field}", field=field.name)
    check_shown_text("terms.name", asked.name, NAME_BYTES)
    check_size("terms.public_labels", len(asked.public_labels), LABELS - 1, "entries")
    check_not_a_tournament(asked.public_labels, "terms.public_labels")
    (terms := TournamentTerms()).CopyFrom(asked)
    _complete_tables(terms)
    _complete_format(terms)
    _check_schedule(terms)
    terms.unrated |= creator.role != PLATFORM  # or friends could arrange each other's ratings
    terms.max_players = asked.max_players or MOST_PLAYERS
    if not terms.seat_count <= terms.max_players <= MOST_PLAYERS:
        raise invalid("terms.max_players", f"must be from {terms.seat_count} to {MOST_PLAYERS}")
    return terms


def _complete_tables(terms: TournamentTerms) -> None:
    """Others wait for every table, so each has the clock of a staked match."""
    asked = Settings(
        rules=terms.rules,
        max_seats=terms.seat_count,
        clock=terms.clock if terms.HasField("clock") else None,
        public_labels=terms.public_labels,
        entry_required=True,
    )
    table = create_command(asked, (), TOURNAMENTS).settings
    terms.rules.CopyFrom(table.rules)
    terms.clock.CopyFrom(table.clock)
    terms.seat_count = table.max_seats
    terms.signed_play = terms.signed_play if terms.HasField("signed_play") else terms.entry_required
    _complete_time("terms.join_within", terms.join_within, least=10 * SECOND, default=MINUTE)


def _complete_format(terms: TournamentTerms) -> None:
    if terms.HasField("arena"):
        _complete_time("terms.arena.duration", terms.arena.duration, least=MINUTE, default=0)
        return
    if not terms.HasField("knockout"):
        raise invalid("terms.arena", "or terms.knockout is required")
    knockout, sides = terms.knockout, side_count(terms)
    _complete_time("terms.knockout.check_in", knockout.check_in, least=MINUTE, default=10 * MINUTE)
    knockout.advancing = knockout.advancing or sides // 2
    if knockout.advancing > sides // 2:
        raise invalid("terms.knockout.advancing", f"must be at most {sides // 2}")
    game, options = decode_rules(terms.rules)
    for fewer in range(2, sides):  # a final or a replay may have any number of sides
        game.check_seats(options, fewer * team_size(terms))


def _complete_time(field: str, time: Duration, least: int, default: int) -> None:
    if not least <= (given := milliseconds(time) or default) <= DAY:
        raise invalid(field, f"must be from {least // SECOND} seconds to 24 hours")
    time.CopyFrom(duration(given))


def _check_schedule(terms: TournamentTerms) -> None:
    if terms.WhichOneof("schedule") is None:
        raise invalid("terms.start_time", "or terms.weekly is required")
    if terms.HasField("start_time"):
        terms.start_time.CopyFrom(timestamp(min(max(milliseconds(terms.start_time), 0), YEAR_9000)))
        return
    weekly = terms.weekly
    if weekly.time_zone not in _time_zones():
        problem = f'is {quoted(weekly.time_zone)}, and not a name like "Europe/Berlin"'
        raise invalid("terms.weekly.time_zone", problem)
    if not (1 <= weekly.weekday <= 7 and weekly.hour < 24 and weekly.minute < 60):
        raise invalid(
            "terms.weekly", "needs a weekday from 1 to 7, an hour to 23 and a minute to 59"
        )


@cache
def _time_zones() -> set[str]:
    return available_timezones() - {"localtime"}  # each node has its own


def next_start(terms: TournamentTerms, after: int) -> int:
    earliest = after + milliseconds(terms.knockout.check_in)  # an arena has none
    if terms.HasField("start_time"):
        if milliseconds(terms.start_time) > after + FURTHEST_START:
            raise invalid("terms.start_time", "must be at most a year ahead")
        return (
            milliseconds(terms.start_time) if milliseconds(terms.start_time) > after else earliest
        )
    weekly = terms.weekly
    local = time(weekly.hour, weekly.minute, tzinfo=ZoneInfo(weekly.time_zone))
    today = datetime.fromtimestamp(earliest / SECOND, UTC).date()
    days = (today + timedelta(days) for days in range(-1, 9))
    starts = (datetime.combine(day, local) for day in days if day.isoweekday() == weekly.weekday)
    return next(at for start in starts if (at := int(start.timestamp()) * SECOND) > earliest)


def side_count(terms: TournamentTerms) -> int:
    game, options = decode_rules(terms.rules)
    return len(set(game.new_table(options, terms.seat_count).sides))


def team_size(terms: TournamentTerms) -> int:
    return terms.seat_count // side_count(terms)


def table_settings(tournament_id: str, terms: TournamentTerms, teams: list[list[str]]) -> Settings:
    """G2: the sides take turns round the table."""
    players = [player for one_of_each in zip(*teams, strict=True) for player in one_of_each]
    return Settings(
        rules=terms.rules,
        seats=[SeatPlan(player_id=player) for player in players],
        clock=terms.clock,
        play_on=len(players) > 2,
        start_within=terms.join_within,
        unrated=terms.unrated,
        public_labels={**terms.public_labels, TOURNAMENT: tournament_id},
        signed_play=terms.signed_play,
    )
