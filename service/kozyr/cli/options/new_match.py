"""The options with which a command asks for a match, or for a tournament's matches."""

from collections.abc import Sequence

import click

from kozyr.core.refusals import Refusal
from kozyr.core.text import either, quoted
from kozyr.games import GAMES
from kozyr.games.wire import encode_rules
from kozyr.v1.settings_pb2 import Settings

game_option = click.option(
    "--game",
    type=click.Choice(list(GAMES), case_sensitive=False),
    default=next(iter(GAMES)),
    show_default=True,
    help="The game.",
)
players_option = click.option(
    "--players",
    type=int,
    metavar="N",
    help="The number of seats.  [default: the fewest that the rules allow]",
)
preset_option = click.option(
    "--preset",
    default="classic",
    show_default=True,
    metavar="NAME",
    help=" ".join(f"{name.capitalize()}: {either(game.presets)}." for name, game in GAMES.items()),
)
rule_option = click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="OPTION[=VALUE]",
    help="An option of the game, such as teams or deck=24. It may be repeated.",
)
clock_option = click.option(
    "--clock", type=click.IntRange(1, 86_400), metavar="SECONDS", help="The time for each move."
)


def settings_for(
    name: str, players: int | None, preset: str, rules: Sequence[str] = ()
) -> Settings:
    """Checked here, so that a mistake is named before any server is started or called."""
    game = GAMES[name]
    if (named := game.presets.get(preset.lower())) is None:
        known = either(game.presets)
        raise click.UsageError(f"{name} has no preset {quoted(preset)}; it has {known}")
    try:
        options = game.make_options({**named, **dict(map(_option, rules))})
        fewest = game.seat_counts(options)[0]
        seats = fewest if players is None else players
        game.check_seats(options, seats)
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from None
    return Settings(rules=encode_rules(game, options), min_seats=fewest, max_seats=seats)


def _option(text: str) -> tuple[str, object]:
    """As in deck=24 or throw_order=free. A name alone, such as teams, switches it on."""
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if len(value) > 32:
        raise click.UsageError(f"{quoted(value)} is not a value of any option")
    if value.isdecimal():
        return name, int(value)
    return name, {"true": True, "false": False}.get(value, value) if equals else True
