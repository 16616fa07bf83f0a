"""The games. Registering one here enrols it in the server, the records and the shared tests."""

from kozyr.core.game import AnyGame
from kozyr.games.durak import DURAK
from kozyr.games.kozel import KOZEL

GAMES: dict[str, AnyGame] = {game.name: game for game in (DURAK, KOZEL)}
