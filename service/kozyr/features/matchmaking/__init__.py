"""Quick match."""

from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.lobby import Lobby
from kozyr.features.matchmaking.handlers import QuickMatchStreams
from kozyr.features.matchmaking.queue import QuickMatches
from kozyr.match.times import SECOND


class Matchmaking:
    def __init__(self, host: Host, feed: Feed, lobby: Lobby) -> None:
        queue = QuickMatches(host.store, host.matches.uptime)
        host.handlers.append(QuickMatchStreams(host, queue, feed, lobby))
        host.jobs.append(queue.run)
        host.every(60 * SECOND, queue.forget_old)
