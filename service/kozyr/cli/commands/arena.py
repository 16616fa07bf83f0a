"""`kozyr arena`"""

import json
from collections import Counter
from itertools import islice

import click
from rich.console import Console
from rich.progress import track

from kozyr.bots.arena import Arena, interval
from kozyr.bots.levels import LEVELS
from kozyr.bots.search import cpu_time
from kozyr.core.refusals import Refusal
from kozyr.core.text import either, quoted
from kozyr.games import GAMES


def _two_levels(ctx: click.Context, param: click.Parameter, text: str) -> tuple[str, str]:
    levels = [level.strip() for level in text.split(",")]
    if len(levels) != 2:
        raise click.BadParameter(f"name two bots, as in hard,easy, not {quoted(text)}")
    for level in levels:
        if level not in LEVELS:
            raise click.BadParameter(f"a bot is {either(LEVELS)}, not {quoted(level)}")
    return levels[0], levels[1]


@click.command(context_settings={"show_default": True})
@click.option("--game", "name", type=click.Choice(list(GAMES)), required=True)
@click.option(
    "--bots",
    callback=_two_levels,
    required=True,
    metavar="A,B",
    help=f"Each is {either(LEVELS)}. They take alternate seats.",
)
@click.option("--matches", type=click.IntRange(1, 1_000_000), default=100, metavar="N")
@click.option(
    "--players",
    type=int,
    metavar="N",
    help="The number of seats.  [default: the fewest that the game allows]",
)
@click.option("--teams", is_flag=True, help="Play in two teams, a bot for each.")
@click.option(
    "--think-ms",
    type=click.IntRange(1, 60_000),
    default=50,
    metavar="T",
    help="The CPU time that hard has for a move.",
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
    think_ms: int,
    seed: int,
    as_json: bool,
) -> None:
    """Measure two bots against each other.

    Each deal is played twice, with the seats swapped. A match is a draw unless just one of the
    two bots loses it.
    """
    game = GAMES[name]
    try:
        options = game.make_options({"teams": True} if teams else {})
        seats = game.seat_counts(options)[0] if players is None else players
        game.check_seats(options, seats)
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from None

    arena = Arena(game, options, seats, bots, lambda: cpu_time(think_ms / 1000), seed)
    console = Console(stderr=True)
    losers = Counter(
        track(
            islice(arena.losers(), matches),
            " against ".join(bots),
            total=matches,
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
    )

    losses, draws = [losers[0], losers[1]], losers[None]
    intervals = [interval(lost, matches) for lost in losses]
    if as_json:
        setup = {"game": name, "players": seats, "teams": teams, "think_ms": think_ms, "seed": seed}
        result = {"bots": bots, "matches": matches, "losses": losses, "draws": draws}
        rounded = [[round(bound, 4) for bound in bounds] for bounds in intervals]
        click.echo(json.dumps(setup | result | {"intervals": rounded}))
        return
    click.echo(f"{name.capitalize()}, {seats} seats{' in two teams' if teams else ''}, seed {seed}")
    for level, lost, (low, high) in zip(bots, losses, intervals, strict=True):
        share = f"{lost / matches:.1%} (95% interval {low:.1%} to {high:.1%})"
        click.echo(f"{level} lost {lost} of {matches}: {share}")
    click.echo(f"draws: {draws}")
