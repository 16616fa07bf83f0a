"""The levels at which a bot plays."""

from random import Random

from kozyr.bots.search import Budget, search
from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.games import GAMES

LEVELS = ("easy", "normal", "hard")


def think(sight: Sight, level: str, budget: Budget, random: Random) -> Move:
    """Only `hard` spends the budget or draws random numbers."""
    bot = GAMES[sight.game].bot
    if level == "hard":
        return search(bot.puzzle(sight), budget, random)
    return bot.easy(sight) if level == "easy" else bot.normal(sight)
