"""`kozyr play`"""

import asyncio
import re
import shlex
import sys
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial

import click
from click.core import ParameterSource
from rich.console import Console

from kozyr.bots.levels import SEARCHING_LEVELS
from kozyr.cli.connecting import Connection, run, utf8
from kozyr.cli.options.new_match import (
    clock_option,
    game_option,
    players_option,
    preset_option,
    rule_option,
    settings_for,
)
from kozyr.cli.options.player_name import name_option
from kozyr.cli.options.settings import settings
from kozyr.cli.terminal.drawing import terminal
from kozyr.cli.terminal.human_player import HumanPlayer
from kozyr.cli.terminal.keyboard import INTERRUPTED, is_interactive
from kozyr.client import AsyncClient, AsyncTable, KozyrError, Refused, is_over
from kozyr.core.text import printable
from kozyr.games.wire import game_named_in
from kozyr.match.commands.seating import level_name
from kozyr.match.times import SECOND, duration
from kozyr.v1.match_pb2 import STATUS_WAITING
from kozyr.v1.settings_pb2 import BotLevel, Clock, SeatPlan, Settings

LEVELS = {level_name(level): level for level in BotLevel.values() if level}
TERMS = ("game", "players", "preset", "rules", "clock", "host", "private")
FAREWELL_SECONDS = 10


@click.command("play")
@game_option
@players_option
@preset_option
@click.option(
    "--bot",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default="normal",
    show_default=True,
    help="How well the bots play.",
)
@rule_option
@clock_option
@click.option("--host", is_flag=True, help="Open a table for other people, on a running server.")
@click.option("--private", is_flag=True, help="As --host, but only for those with its invite code.")
@click.option(
    "--join",
    "wanted",
    metavar="ID_OR_CODE",
    callback=utf8,
    help="Sit down at a table, or come back to one, by its match id or invite code.",
)
@name_option
@settings("connection", Connection)
def command(
    game: str,
    players: int | None,
    bot: str,
    preset: str,
    rules: tuple[str, ...],
    clock: int | None,
    host: bool,
    private: bool,
    wanted: str | None,
    name: str,
    connection: Connection,
) -> None:
    """Play in the terminal, against bots or at a table on a server.

    Against bots and with no server given, it starts a temporary one.
    """
    source = click.get_current_context().get_parameter_source
    if wanted is not None and any(source(term) is ParameterSource.COMMANDLINE for term in TERMS):
        raise click.UsageError("A table that you --join has its terms already, from its host")
    if wanted == "":
        raise click.UsageError("--join needs a match id or an invite code")
    terms = settings_for(game, players, preset, rules)
    alone = not (host or private or wanted is not None)
    terms.invite_only, terms.hints = private, alone
    if clock:
        terms.clock.CopyFrom(
            Clock(move_time=duration(clock * SECOND), on_timeout=Clock.ON_TIMEOUT_BOT)
        )
    if alone:
        terms.seats.extend([SeatPlan(), *[SeatPlan(bot=LEVELS[bot])] * (terms.max_seats - 1)])
    flags = ["--bot-workers", str(int(bot in SEARCHING_LEVELS))]
    flags += [] if is_interactive() else ["--bot-pause-ms", "0"]
    try:
        with connection.or_temporary(*flags) if alone else nullcontext(connection) as reached:
            visit = _Visit(terminal(), reached, name, lasting=reached is connection)
            run(visit.play(terms if wanted is None else wanted, LEVELS[bot]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


class _Visit:
    """Sitting down, and getting up again. A server that is not `lasting` needs no farewell."""

    def __init__(self, console: Console, connection: Connection, name: str, lasting: bool) -> None:
        self._console = console
        self._connection = connection
        self._name = name
        self._lasting = lasting
        self._is_host = False

    async def play(self, wanted: Settings | str, level: BotLevel.ValueType) -> None:
        async with self._connection.client("player", self._name, or_guest=True) as client:
            table = await self._sit_down(client, wanted)
            self._welcome(table)
            try:
                await HumanPlayer(self._console, client, table, level).play()
            finally:
                if self._lasting and not is_over(table.match):
                    with suppress(KozyrError, TimeoutError):
                        await asyncio.wait_for(self._get_up(client, table), FAREWELL_SECONDS)

    async def _sit_down(self, client: AsyncClient, wanted: Settings | str) -> AsyncTable:
        join: Callable[..., Awaitable[AsyncTable]]
        if isinstance(wanted, Settings):
            match, self._is_host = await client.create(wanted), True
            join = partial(client.join, match.match_id, invite_code=match.invite_code)
        elif re.fullmatch(r"[0-9a-f]{32}", match_id := wanted.strip().lower()):
            join = partial(client.join, match_id)
        else:
            join = partial(client.join, invite_code=wanted)
        try:
            return await join()
        except Refused as refused:
            if refused.metadata.get("field") != "player_id":
                raise
        return await join(player_id=self._name)  # the token is a platform's

    def _welcome(self, table: AsyncTable) -> None:
        match, say = table.match, self._console.print
        game = game_named_in(match.settings.rules).capitalize()
        say(printable(f"{game}, match {match.match_id}. Type help for help."), style="bold")
        if not table.evidence.seed:
            player = printable(table.evidence.player_id)
            say(f"You already sit here as {player}. To be somebody else, give --name or --token.")
        if self._is_host and match.status == STATUS_WAITING:
            say(f"Others sit down with: {self._way_in(match.invite_code or match.match_id)}")
            say("Type bot to seat a bot, or start to start with those who came.")

    async def _get_up(self, client: AsyncClient, table: AsyncTable) -> None:
        say = self._console.print
        if table.match.status == STATUS_WAITING and self._is_host:
            await client.matches.abort_match(match_id=table.match_id)
            say("You have closed the table.")
        elif table.match.status == STATUS_WAITING:
            await table.leave()
            say("You have left the table.")
        elif client.credentials.player_id:
            await table.resign()
            say("A guest cannot come back, so you have resigned.")
        else:
            way_back = f"{self._way_in(table.match_id)} --name {shlex.quote(self._name)}"
            say(f"Your seat is kept. Come back with: {printable(way_back)}")

    def _way_in(self, wanted: str) -> str:
        server = self._connection.server
        words = ["kozyr", "play", "--join", wanted, *(["--server", server] if server else [])]
        return printable(shlex.join(words))
