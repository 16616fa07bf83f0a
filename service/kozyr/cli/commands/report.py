"""`kozyr report`"""

import json
from collections.abc import Sequence
from contextlib import aclosing
from typing import Any

import click

from kozyr.cli.connecting import Connection, run, utf8
from kozyr.cli.options.dates import before_option, creation_filters, since_option
from kozyr.cli.options.matches import game_option, match_id_in
from kozyr.cli.options.output import json_option, print_json
from kozyr.cli.options.settings import Command, settings
from kozyr.cli.terminal.analyses import print_analysis
from kozyr.cli.terminal.counter import progress_line
from kozyr.cli.terminal.drawing import coloured, terminal
from kozyr.cli.terminal.timeline import TimelineRow, clock_time, timeline
from kozyr.client import AsyncClient
from kozyr.match.times import SECOND, milliseconds
from kozyr.record.transcript import instant
from kozyr.v1.analysis_pb2 import Analysis
from kozyr.v1.audit_service_pb2 import AnalyzeMatchesRequest
from kozyr.v1.match_pb2 import Match, Update
from kozyr.v1.match_service_pb2 import Perspective

LUCK, PAIRS = AnalyzeMatchesRequest.TOPIC_LUCK, AnalyzeMatchesRequest.TOPIC_PAIRS


@click.group("report")
def command() -> None:
    """Answer a dispute: about a loss on time, about the deals, or about collusion."""


@command.command("match")
@click.argument("match_id")
@json_option
@settings("connection", Connection)
def match_(match_id: str, as_json: bool, connection: Connection) -> None:
    """Show a match's moves, deadlines, connections, refusals and outages in one timeline.

    While the match is under way, it shows only what a spectator sees of the cards.
    """
    match_id = match_id_in(match_id)

    async def fetch() -> tuple[Match, list[TimelineRow], int]:
        async with connection.client("platform") as client:
            match = (await client.matches.get_match(match_id=match_id)).match
            page = await client.audit.list_incidents(match_id=match_id, page_size=1)
            incidents = [each async for each in client.audit.all_incidents(match_id=match_id)]
            entries = client.audit.all_entries(match_id=match_id, page_size=1000)
            log = [entry async for entry in entries] if match.HasField("result") else []
            lines = timeline(match, await _updates(client, match), incidents, log)
            return match, lines, milliseconds(page.known_since)

    match, lines, known_since = run(fetch())
    if known_since:
        click.echo(f"The journal knows nothing from before {instant(known_since)}.", err=True)
    if as_json:
        for line in lines:
            times = {"time": instant(line.time), "deadline": instant(line.deadline)}
            click.echo(json.dumps(line._asdict() | times))
    else:
        _print_timeline(match, lines)


async def _updates(client: AsyncClient, match: Match) -> list[Update]:
    perspective = Perspective(open_cards=match.HasField("result"))
    updates = []
    async with aclosing(client.table(match.match_id).watch(0, perspective=perspective)) as watch:
        async for update in watch:
            updates.append(update)
            if update.version == match.version:
                break
    return updates


def _print_timeline(match: Match, lines: Sequence[TimelineRow]) -> None:
    console, day = terminal(), ""
    console.print(f"Match {match.match_id}, with times in UTC", style="bold")
    if grace := milliseconds(match.settings.clock.grace):
        console.print(f"A move may come up to {grace / SECOND:g} s after its deadline.")
    for time, version, deadline, text in lines:
        if day != (day := str(instant(time))[:10]):
            console.print(f"\n{day}    version  time left", style="dim")
        left = "" if deadline is None else f"{(deadline - time) / SECOND:.1f} s"
        columns = f"{clock_time(time)}  {version or '':>7}  {left:>9}  "
        console.print(coloured(columns + text), style=None if version else "yellow")


def analysis_options(function: Command) -> Command:
    most = click.option(
        "--max-matches",
        type=click.IntRange(1, 200_000),
        default=10_000,
        show_default=True,
        help="Only so many of the latest matches.",
    )
    connection = settings("connection", Connection)
    return game_option(since_option(before_option(most(json_option(connection(function))))))


@command.command()
@click.argument("player", callback=utf8)
@analysis_options
def luck(player: str, **options: Any) -> None:
    """Compare a player's trumps, high cards and first leads with what a fair shuffle gives."""
    _analyze(LUCK, [player], **options)


@command.command()
@analysis_options
def deals(**options: Any) -> None:
    """Do the same for a whole tenant: by seat, by card, for the bots, and for every player."""
    _analyze(LUCK, [], **options)


@command.command()
@click.argument("players", nargs=2, metavar="A B", callback=utf8)
@analysis_options
def pair(players: tuple[str, str], **options: Any) -> None:
    """Compare how two players treat each other with how they treat everybody else."""
    _analyze(PAIRS, players, **options)


@command.command()
@analysis_options
def pairs(**options: Any) -> None:
    """Rank a tenant's pairs of players, the most unusual first."""
    _analyze(PAIRS, [], **options)


def _analyze(
    topic: AnalyzeMatchesRequest.Topic.ValueType,
    players: Sequence[str],
    game: str | None,
    since: int | None,
    before: int | None,
    max_matches: int,
    as_json: bool,
    connection: Connection,
) -> None:
    filters = creation_filters(since, before)
    filters.update(game=game, max_matches=max_matches)

    async def fetch() -> Analysis:
        async with connection.client("auditor") as client:
            with progress_line() as show:
                answers = client.audit.analyze_matches(topic=topic, player_ids=players, **filters)
                async for answer in answers:
                    show(f"{answer.matches_read:,} matches read")
        return answer.analysis

    analysis = run(fetch())
    if as_json:
        print_json(analysis)
    else:
        print_analysis(terminal(), analysis)
