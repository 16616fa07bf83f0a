"""The logs of many matches at once, for a warehouse."""

from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.match_logs.handlers import MatchLogCalls


class MatchLogs:
    def __init__(self, host: Host, feed: Feed) -> None:
        host.handlers.append(MatchLogCalls(host, feed.sequencer))
