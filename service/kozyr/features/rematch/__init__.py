"""Playing again with the same people."""

from kozyr.features.host import Host
from kozyr.features.lobby import Lobby
from kozyr.features.rematch.handlers import RematchCalls


class Rematch:
    def __init__(self, host: Host, lobby: Lobby) -> None:
        host.handlers.append(RematchCalls(host.matches, lobby.seating, lobby.waiting))
