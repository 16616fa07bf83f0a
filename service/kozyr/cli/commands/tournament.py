"""`kozyr tournament`"""

import sys
from contextlib import aclosing
from typing import Any

import click

from kozyr.cli.connecting import Connection, run, utf8
from kozyr.cli.options.confirmation import confirm, yes_option
from kozyr.cli.options.matches import tournament_argument
from kozyr.cli.options.new_tournament import terms_for, terms_options
from kozyr.cli.options.output import first, json_option, limit_option, print_json
from kozyr.cli.options.player_name import name_option
from kozyr.cli.options.settings import settings
from kozyr.cli.terminal.contestant import Contestant
from kozyr.cli.terminal.drawing import terminal
from kozyr.cli.terminal.keyboard import INTERRUPTED
from kozyr.cli.terminal.scoreboard import Scoreboard
from kozyr.cli.terminal.tournaments import OVER, headline, own_state, print_list
from kozyr.core.text import printable
from kozyr.v1.tournament_pb2 import Tournament

FINAL_LINES = 10
STILL_ENTERED = (
    "You have not left the tournament, and its clocks run on. "
    "Come back with the same command, or leave with `kozyr tournament leave`."
)


@click.group("tournament")
def command() -> None:
    """Run arenas and knockouts, follow them, and play in them."""


@command.command()
@terms_options
@json_option
@settings("connection", Connection)
def create(as_json: bool, connection: Connection, **given: Any) -> None:
    """Create an arena or a knockout, and print its id.

    A move has 30 seconds, unless --clock says otherwise.
    """
    terms = terms_for(given)

    async def work() -> Tournament:
        async with connection.client("platform") as client:
            return (await client.tournaments.create_tournament(terms=terms)).tournament

    tournament = run(work())
    if as_json:
        print_json(tournament)
    else:
        click.echo(headline(tournament), err=True)
        click.echo(tournament.tournament_id)


@command.command("list")
@click.option("--over", is_flag=True, help="List those that are over, the latest first.")
@click.option(
    "--player", metavar="ID", default="", callback=utf8, help="Only those that this player is in."
)
@limit_option
@json_option
@settings("connection", Connection)
def list_(over: bool, player: str, limit: int, as_json: bool, connection: Connection) -> None:
    """List the tournaments that are running or to come."""

    async def fetch() -> list[Tournament]:
        async with connection.client("platform") as client:
            found = client.tournaments.all_tournaments(over=over, player_id=player, page_size=limit)
            return await first(limit, found)

    tournaments = run(fetch())
    if as_json:
        print_json(*tournaments)
    elif tournaments:
        print_list(terminal(), tournaments)
    else:
        click.echo("There are no such tournaments.")


@command.command()
@tournament_argument
@click.option("--follow", is_flag=True, help="Print it again at each change, until it is over.")
@limit_option
@json_option
@settings("connection", Connection)
def show(
    tournament_id: str, follow: bool, limit: int, as_json: bool, connection: Connection
) -> None:
    """Print the standings, and a knockout's bracket."""

    async def work() -> None:
        async with connection.client("platform") as client:
            console, scoreboard, shown = terminal(), Scoreboard(client, tournament_id, limit), None
            # The stream only says when to read, since it has too few entrants for a large bracket.
            changes = client.tournaments.watch_tournament(tournament_id=tournament_id, leaders=1)
            async with aclosing(changes):
                while True:
                    if (board := await scoreboard.read()) != shown:
                        if as_json:
                            print_json(board)
                        else:
                            console.line(int(shown is not None))
                            await scoreboard.draw(console, board)
                    if not follow or board.tournament.status in OVER:
                        return
                    shown = board
                    await anext(changes)

    run(work())


@command.command()
@tournament_argument
@click.option(
    "--partner",
    "partners",
    multiple=True,
    metavar="ID",
    callback=utf8,
    help="In a game of teams: a partner, who must name you too. It may be repeated.",
)
@click.option(
    "--play", is_flag=True, help="Stay, check in, and play each table here until the end."
)
@name_option
@settings("connection", Connection)
def join(
    tournament_id: str, partners: tuple[str, ...], play: bool, name: str, connection: Connection
) -> None:
    """Sign up, check in, or come back to an arena."""
    console = terminal()

    async def work() -> None:
        async with connection.acting_as(name) as (client, player_id):
            contestant = Contestant(console, client, tournament_id, player_id, partners)
            entrant = await contestant.join()
            scoreboard = Scoreboard(client, tournament_id, FINAL_LINES, player_id)
            found = await client.tournaments.get_tournament(
                tournament_id=tournament_id, page_size=1
            )
            console.print(headline(found.tournament), style="bold")
            if not play:
                console.print(own_state(entrant))
            elif await contestant.play():
                await scoreboard.draw(console, await scoreboard.read())
            else:
                console.print(STILL_ENTERED)

    try:
        run(work())
    except KeyboardInterrupt:
        if play:
            console.print(f"\n{STILL_ENTERED}")
        sys.exit(INTERRUPTED)


@command.command()
@tournament_argument
@click.option(
    "--disqualify", is_flag=True, help="As the platform: put the player of --name out for good."
)
@name_option
@settings("connection", Connection)
def leave(tournament_id: str, disqualify: bool, name: str, connection: Connection) -> None:
    """Leave a tournament, together with your partners."""

    async def work() -> None:
        role = "platform" if disqualify else "player"
        async with connection.acting_as(name, role) as (client, player_id):
            # In both cases the server would do nothing, and a mistyped name would go unnoticed.
            found = await client.tournaments.get_tournament(
                tournament_id=tournament_id, player_id=player_id, page_size=1
            )
            if found.tournament.status in OVER:
                raise click.ClickException("The tournament is over.")
            if not found.HasField("own"):
                raise click.ClickException("That player is not in the tournament.")
            await client.tournaments.leave_tournament(
                tournament_id=tournament_id, player_id=player_id, disqualify=disqualify
            )
            terminal().print(printable(f"Taken out: {', '.join(found.own.player_ids)}."))

    run(work())


@command.command()
@tournament_argument
@click.option("--stop-series", is_flag=True, help="For a weekly one: cancel the later ones too.")
@yes_option
@settings("connection", Connection)
def cancel(tournament_id: str, stop_series: bool, yes: bool, connection: Connection) -> None:
    """End a tournament without places."""
    confirm("The tournament will end without places.", yes)

    async def work() -> Tournament:
        async with connection.client("platform") as client:
            answer = await client.tournaments.cancel_tournament(
                tournament_id=tournament_id, stop_series=stop_series
            )
            return answer.tournament

    terminal().print(headline(cancelled := run(work())))
    if stop_series and cancelled.series_id:
        terminal().print("Its series has stopped.")
