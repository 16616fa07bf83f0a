"""`kozyr rank`"""

from collections.abc import Iterator

import click

from kozyr.cli.connecting import Connection, run, utf8
from kozyr.cli.options.output import json_option, print_json
from kozyr.cli.options.ratings import pool_option, season_option
from kozyr.cli.options.settings import settings
from kozyr.cli.terminal.columns import print_columns
from kozyr.cli.terminal.drawing import terminal
from kozyr.core.text import printable, quoted
from kozyr.v1.player_service_pb2 import Player


@click.command("rank")
@click.argument("player", callback=utf8)
@season_option
@pool_option
@json_option
@settings("connection", Connection)
def command(
    player: str, season: str | None, pool: str, as_json: bool, connection: Connection
) -> None:
    """Show a player's ranks, with season and lifetime totals."""

    async def fetch() -> Player:
        async with connection.client("platform") as client:
            answer = await client.players.get_player(player_id=player, season=season, pool=pool)
            return answer.player

    found = run(fetch())
    if as_json:
        print_json(found)
    elif found.lifetime:
        console = terminal()
        console.print(printable(found.display_name or found.player_id), style="bold")
        headings = "game", "period", "rank", "rating", "played", "won", "lost"
        print_columns(console, headings, _rows(found))
    else:
        terminal().print(f"{quoted(player)} has played no match.")


def _rows(player: Player) -> Iterator[tuple[object, ...]]:
    for each in player.stats:
        rating = f"{each.rating.value:.2f}" if each.rated else ""
        yield each.game, "season", each.rank or "", rating, each.played, each.won, each.lost
    for each in player.lifetime:
        yield each.game, "lifetime", "", "", each.played, each.won, each.lost
