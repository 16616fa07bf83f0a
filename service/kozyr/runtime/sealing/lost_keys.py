"""Finding the matches that need a key, and ending them when it is lost for good (P7)."""

from collections.abc import AsyncIterator
from functools import partial

from kozyr.match.model import ABORTED, OPERATOR
from kozyr.match.times import timestamp
from kozyr.match.views.feed import fit_for_feed
from kozyr.runtime.sealing.keys import LOST, wrapped_by
from kozyr.store.engines.database import Database
from kozyr.store.log import full_scan
from kozyr.store.log.changes import Change, Listing
from kozyr.store.log.entries import LogRow
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import CAUSE_ABORTED, ENDING_ABORTED, Actor, Match, Result

PAGE = 1000
REASON = "The server lost the key to this match"


async def open_matches(database: Database) -> AsyncIterator[tuple[bytes, str]]:
    """Each with the id of the key that it needs, which is empty if it is not sealed."""
    after = b""
    while page := await database.read(
        partial(full_scan.open_matches_after, after=after, limit=PAGE)
    ):
        for key, wrapped in page:
            yield key, wrapped_by(wrapped or b"")
        after = page[-1][0]


async def close_without_key(database: Database, key: bytes, now: int) -> bool:
    """False if the match has ended by itself.

    No true entry can be made without the seed. An empty row takes the next version instead, so
    that a node which does have the key cannot end the match a second time.
    """
    while True:
        (stored,) = await database.read(partial(full_scan.read_matches, keys=[key]))
        if stored.listing is None or stored.listing.check_at is None:
            return False
        if await database.append([_closing(stored.listing, stored.rows[-1].version + 1, now)]):
            return True


def _closing(listing: Listing, version: int, now: int) -> Change:
    match = Match.FromString(listing.summary)
    result = Result(ending=ENDING_ABORTED, cause=CAUSE_ABORTED, reason=REASON)
    match.MergeFrom(Match(version=version, status=ABORTED, end_time=timestamp(now), result=result))
    closed = listing._replace(
        version=version,
        status=ABORTED,
        ending=ENDING_ABORTED,
        check_at=None,
        summary=match.SerializeToString(deterministic=True),
    )
    event = FeedEvent(
        type="kozyr.match.aborted",
        time=timestamp(now),
        actor=Actor(**OPERATOR._asdict()),
        match=fit_for_feed(match),
        reason=REASON,
    )
    row = LogRow(version, body=b"", hash_prefix=b"", match_key=LOST)
    return Change(match.match_id, row, closed, outbox=[event.SerializeToString()])
