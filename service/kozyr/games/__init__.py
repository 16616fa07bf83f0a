"""The games: Kozyr's own, and any that a package offers in the entry point group `kozyr.games`.

Being here enrols a game in the server, the records, the verifier and the shared tests.
"""

from importlib.metadata import entry_points

from kozyr.core.game import AnyGame
from kozyr.games.durak import DURAK
from kozyr.games.kozel import KOZEL

_OWN: list[AnyGame] = [DURAK, KOZEL]
_INSTALLED: list[AnyGame] = [point.load() for point in entry_points(group="kozyr.games")]

GAMES: dict[str, AnyGame] = {game.name: game for game in _OWN + _INSTALLED}
