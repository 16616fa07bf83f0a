"""`kozyr arena`"""

import json
import sys
import traceback
from collections import Counter
from contextlib import redirect_stdout
from itertools import islice
from random import Random

import click

from kozyr.bots.arena import Arena, interval
from kozyr.bots.levels import LEVELS, instant_move, think
from kozyr.bots.own import BotError, load, own_move
from kozyr.bots.search import Budget, cpu_time
from kozyr.cli.options.new_match import rule_option, settings_for
from kozyr.cli.terminal.counter import progress_bar
from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.core.text import either, quoted
from kozyr.games import GAMES
from kozyr.games.wire import decode_rules


def _two_bots(ctx: click.Context, param: click.Parameter, text: str) -> tuple[str, str]:
    names = [name.strip() for name in text.split(",")]
    if len(names) != 2:
        raise click.BadParameter(f"name two bots, as in hard,easy, not {quoted(text)}")
    for name in names:
        try:
            if name not in LEVELS:
                with redirect_stdout(sys.stderr):
                    load(name)
        except BotError as error:
            level = f"a bot is {either(LEVELS)}, not {quoted(name)}, unless it is your own"
            raise click.BadParameter(str(error) if ":" in name else f"{level}: {error}") from None
    return names[0], names[1]


@click.command(context_settings={"show_default": True})
@click.option("--game", "name", type=click.Choice(list(GAMES)), required=True)
@click.option(
    "--bots",
    callback=_two_bots,
    required=True,
    metavar="A,B",
    help=f"Each is {either(LEVELS)}, or your own by its entry point or as module:name. "
    "They take alternate seats.",
)
@click.option("--matches", type=click.IntRange(1, 1_000_000), default=100, metavar="N")
@click.option(
    "--players",
    type=int,
    metavar="N",
    help="The number of seats.  [default: the fewest that the game allows]",
)
@click.option("--teams", is_flag=True, help="Play in two teams, a bot for each.")
@rule_option
@click.option(
    "--think-ms",
    type=click.IntRange(0, 60_000),
    default=50,
    metavar="T",
    help="The CPU time that hard and expert have for a move. With 0, they do not search.",
)
@click.option(
    "--seed", type=click.IntRange(0, 2**64 - 1), default=0, metavar="S", help="Decides the decks."
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    name: str,
    bots: tuple[str, str],
    matches: int,
    players: int | None,
    teams: bool,
    rules: tuple[str, ...],
    think_ms: int,
    seed: int,
    as_json: bool,
) -> None:
    """Measure two bots against each other.

    Each deal is played twice, with the seats swapped. A match is a draw unless just one of the
    two bots loses it.
    """
    settings = settings_for(name, players, "classic", [*rules, *["teams"] * teams])
    (game, options), seats = decode_rules(settings.rules), settings.max_seats
    teams = getattr(options, "teams", False)

    def move(sight: Sight, bot: str, budget: Budget, random: Random) -> Move:
        if bot not in LEVELS:
            with redirect_stdout(sys.stderr):  # what a bot prints must not spoil the result
                return own_move(sight, bot, random)
        return think(sight, bot, budget, random) if think_ms else instant_move(sight, bot)

    arena = Arena(game, options, seats, bots, lambda: cpu_time(think_ms / 1000), seed, move)
    try:
        with progress_bar() as bar:
            played = islice(arena.losers(), matches)
            losers = Counter(bar.track(played, matches, description=" against ".join(bots)))
    except BotError as error:
        if error.__cause__:
            traceback.print_exception(error.__cause__)
        raise click.ClickException(str(error)) from None

    losses, draws = [losers[0], losers[1]], losers[None]
    intervals = [interval(lost, matches) for lost in losses]
    if as_json:
        setup = {"game": name, "players": seats, "teams": teams, "think_ms": think_ms, "seed": seed}
        result = {"bots": bots, "matches": matches, "losses": losses, "draws": draws}
        rounded = [[round(bound, 4) for bound in bounds] for bounds in intervals]
        click.echo(json.dumps(setup | result | {"intervals": rounded}))
        return
    click.echo(f"{name.capitalize()}, {seats} seats{' in two teams' if teams else ''}, seed {seed}")
    for level, lost in zip(bots, losses, strict=True):
        click.echo(f"{level} lost {lost} of {matches}: {_share(lost, matches)}")
    click.echo(f"draws: {draws}")
    if decided := sum(losses):
        share = _share(losses[1], decided)
        click.echo(f"{bots[0]} won {losses[1]} of the {decided} that were decided: {share}")


def _share(part: int, whole: int) -> str:
    low, high = interval(part, whole)
    return f"{part / whole:.1%} (95% interval {low:.1%} to {high:.1%})"
