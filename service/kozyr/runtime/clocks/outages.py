"""Times in which no node could commit. They are nobody's time (P9)."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from kozyr.store.log.uptime import Period

# Nodes report twice a second, so a shorter gap between their periods may hide one that was up.
SHORTEST_OUTAGE = 1500


class Outage(NamedTuple):
    began_at: int
    ended_at: int


class Outages:
    def __init__(self) -> None:
        self.last_ended_at = 0
        self._known: list[Outage] = []  # oldest first

    def add_gaps(self, periods: Iterable[Period], since: int, until: int) -> None:
        """Take in whatever the periods leave uncovered."""
        covered = max(since, self.last_ended_at)
        spans = [(p.began_at, p.ended_at) for p in periods if p.began_at < until]
        for began_at, ended_at in [*sorted(spans), (until, until)]:
            if began_at - covered > SHORTEST_OUTAGE:
                self._known.append(Outage(covered, began_at))
                self.last_ended_at = began_at
            covered = max(covered, ended_at)

    def any_between(self, instant: int, now: int) -> bool:
        """Whether one ended after the instant, and by now."""
        return instant < self.last_ended_at and any(
            outage.ended_at <= now for outage in self._ended_after(instant)
        )

    def overlapping(self, since: int, until: int) -> list[Outage]:
        # The first gap reaches back to 1970, and is only the time before uptime was recorded.
        return [outage for outage in self._ended_after(since) if 0 < outage.began_at < until]

    def time_lost_since(self, instant: int) -> int:
        later = self._ended_after(instant)
        return sum(outage.ended_at - max(outage.began_at, instant) for outage in later)

    def uptime_ago(self, span: int, now: int) -> int:
        """The instant since which the service has been up for this long."""
        instant = now - span
        for outage in reversed(self._known):
            if outage.ended_at <= instant:
                break
            instant -= outage.ended_at - outage.began_at
        return instant

    def _ended_after(self, instant: int) -> Iterator[Outage]:
        return takewhile(lambda outage: outage.ended_at > instant, reversed(self._known))
