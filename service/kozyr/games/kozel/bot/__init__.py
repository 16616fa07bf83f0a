"""Kozel's bots."""

from kozyr.core.sight import Bot
from kozyr.games.kozel.bot.habits import easy, normal
from kozyr.games.kozel.bot.puzzle import KozelPuzzle

BOT = Bot(easy=easy, normal=normal, puzzle=KozelPuzzle, expert="kozyr.games.kozel.expert")
