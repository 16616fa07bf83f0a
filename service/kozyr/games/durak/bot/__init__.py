"""Durak's bots."""

from kozyr.core.sight import Bot
from kozyr.games.durak.bot.encoding import ENCODING
from kozyr.games.durak.bot.heuristics import easy, normal
from kozyr.games.durak.bot.search_problem import DurakSearchProblem

BOT = Bot(
    easy=easy,
    normal=normal,
    search_problem=DurakSearchProblem,
    expert="kozyr.games.durak.expert",
    encoding=ENCODING,
)
