"""Bots that Kozyr's users write. `__all__` is what docs/guides/own-bots.md promises them."""

from collections.abc import Callable, Iterator
from functools import cache
from importlib.metadata import entry_points
from pkgutil import resolve_name
from random import Random

from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.core.text import quoted
from kozyr.games import GAMES

__all__ = ["Bot", "Move", "Sight", "legal_moves"]

ENTRY_POINT_GROUP = "kozyr.bots"

Bot = Callable[[Sight, Random], Move]


class BotError(Exception):
    """It stands for the bot's own errors, which a server could unpickle only with its code."""


def legal_moves(sight: Sight) -> Iterator[Move]:
    """They are made as they are asked for, since throw-ins without a cap can number millions."""
    return GAMES[sight.game].moves(sight.seat, sight.legal)


@cache
def load(name: str) -> Bot:
    """By an entry point's name, or as `module:name`."""
    point = next(iter(entry_points(group=ENTRY_POINT_GROUP, name=name)), None)
    if point is None and ":" not in name:
        raise BotError(f"{quoted(name)} is neither module:name nor in {ENTRY_POINT_GROUP}")
    try:
        bot: Bot = point.load() if point else resolve_name(name)
    except (Exception, SystemExit) as error:
        raise BotError(f"{quoted(name)} cannot be loaded: {error!r}") from error
    if not callable(bot):
        raise BotError(f"{quoted(name)} is not callable")
    return bot


def own_move(sight: Sight, name: str, random: Random) -> Move:
    """The bot's move, if it is legal."""
    bot, tidy = load(name), GAMES[sight.game].notation.tidy
    try:
        move = bot(sight, random)
    except (Exception, SystemExit) as error:
        raise BotError(f"{quoted(name)} raised {error!r}") from error
    try:
        wanted = tidy(Move(move.seat, move.verb, tuple(move.cards)))
        # The game's own copy goes on, since the bot's may hold objects that only look like cards.
        return next(legal for legal in legal_moves(sight) if tidy(legal) == wanted)
    except Exception:
        raise BotError(f"{quoted(name)} returned {move!r}, which is not a legal move") from None
