"""The levels at which a bot plays."""

from random import Random

from kozyr.bots.search import Budget, search
from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.games import GAMES

LEVELS = ("easy", "normal", "hard", "expert")
SEARCHING_LEVELS = ("hard", "expert")


def prepare(game: str, level: str) -> None:
    """Loads what the level needs, so that no move's budget is spent on that."""
    if level == "expert" and GAMES[game].bot.expert:
        from kozyr.bots.expert import model  # NumPy loads only where it is needed

        model.simulator_of(game)
        model.networks_of(game)


def think(sight: Sight, level: str, budget: Budget, random: Random) -> Move:
    """Only the searching levels spend the budget or draw random numbers."""
    bot = GAMES[sight.game].bot
    if level == "expert" and bot.expert:
        from kozyr.bots.expert.search import Search

        return Search(sight).best_move(budget, random)
    if level in SEARCHING_LEVELS:
        return search(bot.search_problem(sight), budget, random)
    return instant_move(sight, level)


def instant_move(sight: Sight, level: str) -> Move:
    """The best that a level can do without a search."""
    bot = GAMES[sight.game].bot
    if level == "expert" and bot.expert:
        from kozyr.bots.expert.search import Search

        return next(iter(Search(sight).preferences))
    return bot.easy(sight) if level == "easy" else bot.normal(sight)
