"""Replaying a match from the log, a little at a time."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import NamedTuple

from kozyr.match.model import Match
from kozyr.match.replay import damaged
from kozyr.match.version import MatchVersion
from kozyr.runtime.matches.live import SNAPSHOT_EVERY
from kozyr.runtime.matches.rows import replay_row
from kozyr.runtime.scheduling import costs
from kozyr.store.log.entries import rows_after
from kozyr.store.store import Store

PAGE = 256  # rows in one query
ROWS_IN_A_TURN = 32

# Is given the cost of the next piece of work, and waits until that may be done.
Pay = Callable[[float], Awaitable[None]]


async def replay_log(
    store: Store, pay: Pay, match_id: str, start: Match | None = None, until: int | None = None
) -> AsyncIterator[MatchVersion]:
    """Each version after `start`: up to one that is known to exist, or as far as the log goes."""
    match, reached = start, start.version if start else 0
    while until is None or reached < until:
        limit = PAGE if until is None else min(PAGE, until - reached)
        await pay(costs.LOG_QUERY)
        page = await rows_after(store, match_id, reached, limit)
        for index, row in enumerate(page):
            if not index % ROWS_IN_A_TURN:
                await pay(costs.REPLAYED_VERSION * min(ROWS_IN_A_TURN, len(page) - index))
            version = replay_row(match, row)
            match, reached = version.match, version.number
            if match.terms.match_id != match_id:
                raise damaged(reached, "belongs to another match")
            yield version
        if len(page) < limit:
            if until is not None:
                raise damaged(reached + 1, "is missing")
            return


class History(NamedTuple):
    """A match's past, for one caller, who reads it outside the match's queue and pays for it."""

    latest: MatchVersion
    snapshots: Sequence[Match]
    store: Store
    pay: Pay

    async def versions(self, after: int, until: int) -> AsyncIterator[MatchVersion]:
        """The replay begins at the nearest snapshot, and the latest version needs none."""
        latest = self.latest
        if after < (replayed_until := min(until, latest.number - 1)):
            start = self.snapshots[after // SNAPSHOT_EVERY - 1] if after >= SNAPSHOT_EVERY else None
            match_id = latest.match.terms.match_id
            async for version in replay_log(self.store, self.pay, match_id, start, replayed_until):
                if version.number > after:
                    yield version
        if after < latest.number <= until:
            yield latest

    async def at(self, number: int) -> MatchVersion:
        (version,) = [version async for version in self.versions(number - 1, number)]
        return version
