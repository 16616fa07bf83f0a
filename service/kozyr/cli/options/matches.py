"""Naming a match, a tournament, a game or labels."""

import re
from collections.abc import Sequence

import click

from kozyr.core.text import quoted
from kozyr.games import GAMES

game_option = click.option(
    "--game", type=click.Choice(list(GAMES), case_sensitive=False), help="Only this game."
)


def match_id_in(text: str) -> str:
    """It is safe as a file's name."""
    return _id_in(text, "match")


tournament_argument = click.argument(
    "tournament_id", callback=lambda context, argument, text: _id_in(text, "tournament")
)


def _id_in(text: str, kind: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{32}", found := text.strip().lower()):
        raise click.UsageError(f"{quoted(text)} is not a {kind} id, which has 32 hex digits")
    return found


def labels_in(given: Sequence[str]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for text in given:
        key, equals, value = text.partition("=")
        if not equals or labels.setdefault(key, value) != value:
            raise click.UsageError(f"--label is KEY=VALUE, once for each key; not {quoted(text)}")
    return labels
