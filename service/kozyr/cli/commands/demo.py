"""`kozyr demo`"""

import asyncio
import json
from contextlib import AsyncExitStack

import click

from kozyr.cli.connecting import Connection, run
from kozyr.cli.options.new_match import game_option, players_option, preset_option, settings_for
from kozyr.cli.options.settings import settings
from kozyr.cli.terminal.commentary import Commentary, begins_deal
from kozyr.cli.terminal.drawing import terminal
from kozyr.client import AsyncClient, AsyncTable
from kozyr.games.wire import game_named_in
from kozyr.v1.match_pb2 import ROLE_PLATFORM, Match
from kozyr.v1.settings_pb2 import Settings

NAMES = ("ann", "boris", "clara", "dima", "eva", "fedor", "galya", "igor", "katya")
# With the prefix, so that the demo never plays in the name of a server's real player.
PLAYERS = [f"demo-{name}" for name in NAMES]


@click.command("demo")
@game_option
@players_option
@preset_option
@click.option("--json", "as_json", is_flag=True, help="Print only the match's id, as JSON.")
@settings("connection", Connection)
def command(
    game: str, players: int | None, preset: str, as_json: bool, connection: Connection
) -> None:
    """Play a whole match between clients over gRPC, show it, and verify it.

    With no server given, it starts a temporary one.
    """
    terms = settings_for(game, players, preset)
    terms.min_seats = terms.max_seats
    terms.hints = True  # the players follow them, and they keep the match out of the ratings
    with connection.or_temporary("--bot-workers", "0") as reached:
        run(_demo(reached, terms, as_json, temporary=reached is not connection))


async def _demo(connection: Connection, terms: Settings, as_json: bool, temporary: bool) -> None:
    console = terminal()
    console.quiet = as_json
    async with AsyncExitStack() as clients:
        host = await clients.enter_async_context(
            connection.client("player", PLAYERS[0], or_guest=True)
        )
        match = await host.create(terms)
        tables = await _seat_everybody(connection, clients, host, match)
        game = game_named_in(terms.rules).capitalize()
        console.print(f"{game}, match {match.match_id}, as seat 0 sees it", style="bold")
        commentary = Commentary(console, host)
        async with asyncio.TaskGroup() as others:
            for table in tables[1:]:
                others.create_task(_play(table))
            await _play(tables[0], commentary)
        reports = [await table.verify() for table in tables]
        commentary.verdict(reports[0])
    if as_json:
        click.echo(json.dumps({"match_id": match.match_id}))
    elif temporary:
        console.print("That server was temporary. Next, try `kozyr play` or `kozyr serve`.")
    else:
        console.print(f"`kozyr export {match.match_id}` prints its record.")


async def _seat_everybody(
    connection: Connection, clients: AsyncExitStack, host: AsyncClient, match: Match
) -> list[AsyncTable]:
    match_id, names = match.match_id, PLAYERS[: len(match.seats)]
    if match.creator.role == ROLE_PLATFORM:
        return [await host.join(match_id, player_id=name) for name in names]
    tables = [await host.join(match_id)]
    for name in names[1:]:
        if connection.token:  # one player's, which cannot act for the others
            await host.matches.add_bot(match_id=match_id)
        else:
            signing_in = connection.client("player", name, or_guest=True)
            tables.append(await (await clients.enter_async_context(signing_in)).join(match_id))
    return tables


async def _play(table: AsyncTable, commentary: Commentary | None = None) -> None:
    async for update in table.watch():
        if commentary is not None:
            await commentary.tell(update)
            if begins_deal(update):
                commentary.draw_table(update)
        if table.is_turn(update):
            await table.play(await table.hint())
