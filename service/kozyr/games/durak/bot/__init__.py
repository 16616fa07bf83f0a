"""Durak's bots."""

from kozyr.core.sight import Bot
from kozyr.games.durak.bot.habits import easy, normal
from kozyr.games.durak.bot.puzzle import DurakPuzzle

BOT = Bot(easy=easy, normal=normal, puzzle=DurakPuzzle, expert="kozyr.games.durak.expert")
