"""Replaying a match from the log, a page at a time."""

from collections.abc import AsyncIterator

from kozyr.match.model import Match
from kozyr.match.replay import damaged
from kozyr.match.version import MatchVersion
from kozyr.runtime.matches.rows import replay_row
from kozyr.store.log.entries import LogRow, rows_after
from kozyr.store.store import Store

# Small enough that folding a page does not hold up other matches.
PAGE = 256


async def _pages(
    store: Store, match_id: str, after: int, until: int | None
) -> AsyncIterator[list[LogRow]]:
    """Up to a version that is known to exist, or else as far as the log goes."""
    while until is None or after < until:
        limit = PAGE if until is None else min(PAGE, until - after)
        page = await rows_after(store, match_id, after, limit)
        yield page
        if len(page) < limit:
            if until is not None:
                raise damaged(after + len(page) + 1, "is missing")
            return
        after = page[-1].version


async def versions(
    store: Store, match_id: str, start: Match | None = None, until: int | None = None
) -> AsyncIterator[MatchVersion]:
    """Each version after `start`, or from the creation."""
    match = start
    async for page in _pages(store, match_id, match.version if match else 0, until):
        for row in page:
            version = replay_row(match, row)
            match = version.match
            if match.terms.match_id != match_id:
                raise damaged(match.version, "belongs to another match")
            yield version


async def version_at(store: Store, latest: MatchVersion, version: int) -> MatchVersion:
    found = latest
    if version != latest.match.version:
        async for match_version in versions(store, latest.match.terms.match_id, until=version):
            found = match_version
    return found
