"""Replaying a match from the log, a little at a time."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import NamedTuple

from kozyr.match.model import Match
from kozyr.match.replay import damaged
from kozyr.match.version import MatchVersion
from kozyr.runtime.matches.live import SNAPSHOT_EVERY
from kozyr.runtime.matches.rows import replay_row
from kozyr.runtime.matches.stored_logs import rows_after
from kozyr.runtime.scheduling import costs
from kozyr.runtime.sealing.keys import MatchKey, opened
from kozyr.store.log.entries import LogRow
from kozyr.store.store import Store

PAGE = 256  # rows in one query
ROWS_IN_A_TURN = 32

# Is given the cost of the next piece of work, and waits until that may be done.
Pay = Callable[[float], Awaitable[None]]


async def read_rows(
    store: Store, pay: Pay, match_id: str, after: int, until: int | None = None
) -> AsyncIterator[LogRow]:
    """Up to a version that is known to exist, or as far as the log goes."""
    while until is None or after < until:
        limit = PAGE if until is None else min(PAGE, until - after)
        await pay(costs.LOG_QUERY)
        page = await rows_after(store, match_id, after, limit)
        for index, row in enumerate(page):
            if not index % ROWS_IN_A_TURN:
                await pay(costs.REPLAYED_VERSION * min(ROWS_IN_A_TURN, len(page) - index))
            yield row
            after = row.version
        if len(page) < limit:
            if until is not None:
                raise damaged(after + 1, "is missing")
            return


def next_version(
    match_id: str, key: MatchKey | None, before: Match | None, row: LogRow
) -> MatchVersion:
    version = replay_row(before, opened(row, key))
    if version.match.terms.match_id != match_id:
        raise damaged(version.number, "belongs to another match")
    return version


async def replay_log(
    store: Store, pay: Pay, match_id: str, key: MatchKey | None, match: Match | None, until: int
) -> AsyncIterator[MatchVersion]:
    """Each version after that of `match`."""
    async for row in read_rows(store, pay, match_id, match.version if match else 0, until):
        version = next_version(match_id, key, match, row)
        match = version.match
        yield version


class History(NamedTuple):
    """A match's past, for one caller, who reads it outside the match's queue and pays for it."""

    latest: MatchVersion
    key: MatchKey | None
    snapshots: Sequence[Match]
    store: Store
    pay: Pay

    async def versions(self, after: int, until: int) -> AsyncIterator[MatchVersion]:
        """The replay begins at the nearest snapshot, and the latest version needs none."""
        latest = self.latest
        if after < (last := min(until, latest.number - 1)):
            start = self.snapshots[after // SNAPSHOT_EVERY - 1] if after >= SNAPSHOT_EVERY else None
            match_id = latest.match.terms.match_id
            async for version in replay_log(self.store, self.pay, match_id, self.key, start, last):
                if version.number > after:
                    yield version
        if after < latest.number <= until:
            yield latest

    async def at(self, number: int) -> MatchVersion:
        (version,) = [version async for version in self.versions(number - 1, number)]
        return version
