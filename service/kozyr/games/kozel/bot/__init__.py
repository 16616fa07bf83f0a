"""Kozel's bots."""

from kozyr.core.sight import Bot
from kozyr.games.kozel.bot.encoding import ENCODING
from kozyr.games.kozel.bot.heuristics import easy, normal
from kozyr.games.kozel.bot.search_problem import KozelSearchProblem

BOT = Bot(
    easy=easy,
    normal=normal,
    search_problem=KozelSearchProblem,
    expert="kozyr.games.kozel.expert",
    encoding=ENCODING,
)
