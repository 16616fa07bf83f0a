"""Naming a match or a game."""

import re

import click

from kozyr.core.text import quoted
from kozyr.games import GAMES

game_option = click.option(
    "--game", type=click.Choice(list(GAMES), case_sensitive=False), help="Only this game."
)


def match_id_in(text: str) -> str:
    """It is safe as a file's name."""
    if not re.fullmatch(r"[0-9a-f]{32}", match_id := text.strip().lower()):
        raise click.UsageError(f"{quoted(text)} is not a match id, which has 32 hex digits")
    return match_id
