"""`kozyr leaderboard`"""

from typing import Any

import click

from kozyr.cli.connecting import Connection, run, utf8
from kozyr.cli.options.new_match import game_option
from kozyr.cli.options.output import first, json_option, limit_option, print_json
from kozyr.cli.options.ratings import pool_option, season_option
from kozyr.cli.options.settings import settings
from kozyr.cli.terminal.columns import print_columns
from kozyr.cli.terminal.drawing import clipped, terminal
from kozyr.core.text import quoted
from kozyr.v1.player_service_pb2 import LeaderboardEntry


@click.command("leaderboard")
@game_option
@click.option(
    "--around",
    "around_player_id",
    metavar="PLAYER",
    callback=utf8,
    help="List the lines above and below this player's.",
)
@click.option(
    "--friends-of",
    "friends_of_player_id",
    metavar="PLAYER",
    callback=utf8,
    help="Only this player and their friends.",
)
@season_option
@pool_option
@click.option("--rated-only", is_flag=True, help="Count only rated matches.")
@click.option(
    "--without-provisional", is_flag=True, help="Only players with five rated matches or more."
)
@limit_option
@json_option
@settings("connection", Connection)
def command(limit: int, as_json: bool, connection: Connection, **filters: Any) -> None:
    """List a game's rated players, best first."""

    async def fetch() -> list[LeaderboardEntry]:
        async with connection.client("platform") as client:
            return await first(limit, client.players.all_leaderboard(page_size=limit, **filters))

    entries = run(fetch())
    if not entries and (player := filters["around_player_id"]):
        raise click.ClickException(f"{quoted(player)} is not on this leaderboard.")
    if as_json:
        print_json(*entries)
    elif entries:
        headings = "rank", "name", "rating", "played", "won", "lost", "id"
        print_columns(terminal(), headings, map(_row, entries))
    else:
        click.echo(f"Nobody is on this leaderboard of {filters['game']}.")


def _row(entry: LeaderboardEntry) -> tuple[object, ...]:
    name, stats = clipped(entry.display_name or entry.player_id), entry.stats
    rating = f"{stats.rating.value:.2f}"
    return entry.rank, name, rating, stats.played, stats.won, stats.lost, entry.player_id
