"""Quick match."""

from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.lobby import Lobby
from kozyr.features.matchmaking.handlers import QuickMatchStreams
from kozyr.features.matchmaking.queue import QuickMatches
from kozyr.features.tenants import Tenants


class Matchmaking:
    def __init__(self, host: Host, feed: Feed, tenants: Tenants, lobby: Lobby) -> None:
        queue = QuickMatches(host.store, host.matches.uptime)
        host.handlers.append(QuickMatchStreams(host, queue, feed, tenants, lobby.seating))
        host.jobs.append(queue.run)
