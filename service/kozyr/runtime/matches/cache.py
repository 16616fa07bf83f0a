"""The matches that are in memory."""

from collections import OrderedDict
from collections.abc import Iterator

from kozyr.runtime.matches.live import LiveMatch


class MatchCache:
    """A match with work or watchers stays, and the limits on those bound it."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._matches: dict[str, LiveMatch] = {}
        # Each has the least recently used first.
        self._idle: OrderedDict[str, None] = OrderedDict()
        self._over: OrderedDict[str, None] = OrderedDict()

    def __len__(self) -> int:
        return len(self._matches)

    def __iter__(self) -> Iterator[LiveMatch]:
        return iter(list(self._matches.values()))

    def get(self, match_id: str) -> LiveMatch | None:
        return self._matches.get(match_id)

    def pin(self, match_id: str) -> LiveMatch:
        """It stays until `unpin`. One that was not cached has yet to be loaded."""
        self._idle.pop(match_id, None)
        self._over.pop(match_id, None)
        if (live := self._matches.get(match_id)) is None:
            live = self._matches[match_id] = LiveMatch(match_id)
        return live

    def unpin(self, live: LiveMatch) -> None:
        if live.latest is None:
            del self._matches[live.match_id]
            return
        (self._over if live.latest.match.over else self._idle)[live.match_id] = None
        # Matches that are over are kept for late commands and exports, but never crowd out others.
        if len(self._over) > max(1, self._capacity // 10):
            del self._matches[self._over.popitem(last=False)[0]]
        while self._idle and len(self._matches) - len(self._over) > self._capacity:
            del self._matches[self._idle.popitem(last=False)[0]]
