"""The outbox, and the feed into which its rows are numbered."""

import zlib
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    LargeBinary,
    Text,
    bindparam,
    delete,
    func,
    insert,
    select,
)

from kozyr.features.player_data import PlayerData, feature_table
from kozyr.store.engines.prepared import Fetcher, PreparedQuery
from kozyr.store.locks import put
from kozyr.store.log.expiry import expired_up_to
from kozyr.store.log.tables import feed_horizons, outbox
from kozyr.store.restores import Restore, last_restore
from kozyr.v1.feed_pb2 import FeedEvent

# Each tenant's events, numbered from 1 with no gap. Triggers refuse any change but an expiry.
feed = feature_table(
    "feed",
    PlayerData(kept_because="it names players only by their ids, as the log does"),
    Column("tenant", Text, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("payload", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

EVENT_ID_DIGITS = 20
RESTORED = "kozyr.feed.restored"

# An event repeats its ids, so it is stored as raw DEFLATE, which starts from these common words.
# They are part of the stored format, and can never change.
_DEFLATE = -12
_COMMON = (
    b"kozyr:lobby guest- \x12\x13kozyr.match.created\x12\x13kozyr.match.started"
    b"\x12\x17kozyr.match.deal_scored\x12\x14kozyr.match.finished\x12\x16kozyr.match.seat_taken"
)

_OLDEST = select(outbox.c.id).order_by(outbox.c.id).limit(bindparam("limit"))
_ANY = PreparedQuery(_OLDEST)
_TAKE = delete(outbox).where(outbox.c.id.in_(_OLDEST)).returning(*outbox.c)
_APPEND = insert(feed)
_OWN = feed.c.tenant == bindparam("tenant")
_HEAD = select(feed.c.position).where(_OWN).order_by(feed.c.position.desc()).limit(1)
_PAGE = (
    select(feed.c.position, feed.c.payload)
    .where(_OWN, feed.c.position > bindparam("after"))
    .order_by(feed.c.position)
    .limit(bindparam("limit"))
)


def announce(connection: Connection, tenant: str, *events: FeedEvent) -> None:
    """For events that no entry of a log causes."""
    if rows := [{"tenant": tenant, "payload": event.SerializeToString()} for event in events]:
        connection.execute(insert(outbox), rows)


async def any_in_outbox(source: Fetcher) -> bool:
    return bool(await source.fetch(_ANY, {"limit": 1}))


def take_from_outbox(connection: Connection, limit: int) -> dict[str, list[FeedEvent]]:
    """By tenant. An entry is written only after the one before is committed, so ids keep a
    match's order; and a row that commits late with a low id is simply taken later."""
    taken: dict[str, list[FeedEvent]] = {}
    for _, tenant, payload in sorted(connection.execute(_TAKE, {"limit": limit})):
        taken.setdefault(tenant, []).append(with_event_id(payload))
    return taken


def append(connection: Connection, tenant: str, events: Sequence[FeedEvent]) -> list[FeedEvent]:
    """Only in the feed's turn."""
    last = head_of(connection, tenant)
    if not last and (restore := last_restore(connection)):  # the tenant's whole feed may be lost
        last = mark_restore(connection, tenant, restore)
    return _insert(connection, tenant, events, after=last)


def mark_restore(connection: Connection, tenant: str, restore: Restore) -> int:
    """Only in the feed's turn. It jumps over the lost positions, and gives the new head."""
    survived = head_of(connection, tenant)
    event, after = FeedEvent(type=RESTORED), max(survived, restore.feed_floor)
    event.time.FromMilliseconds(restore.noticed_at)
    event.restore.last_cursor = str(survived)
    event.restore.last_time.FromMilliseconds(restore.survived_until)
    _insert(connection, tenant, [with_event_id(event.SerializeToString())], after)
    return after + 1


def _insert(
    connection: Connection, tenant: str, events: Sequence[FeedEvent], after: int
) -> list[FeedEvent]:
    numbered = list(enumerate((event.SerializeToString() for event in events), after + 1))
    rows = [{"tenant": tenant, "position": at, "payload": _packed(data)} for at, data in numbered]
    connection.execute(_APPEND, rows)
    return [_event(tenant, *row) for row in numbered]


def head_of(connection: Connection, tenant: str) -> int:
    return connection.scalar(_HEAD, {"tenant": tenant}) or expired_up_to(connection, tenant)


def heads(connection: Connection, tenants: Iterable[str]) -> dict[str, int]:
    return {tenant: head_of(connection, tenant) for tenant in tenants}


def events_after(connection: Connection, tenant: str, after: int, limit: int) -> list[FeedEvent]:
    rows = connection.execute(_PAGE, {"tenant": tenant, "after": after, "limit": limit})
    return [_event(tenant, position, unpacked(payload)) for position, payload in rows]


def count_after(connection: Connection, tenant: str, position: int, most_read: int = 10_000) -> int:
    """Positions run without a gap from the last restore on, so only earlier ones are read."""
    restore = last_restore(connection)
    floor = restore.feed_floor if restore else 0
    earlier = select(feed.c.position).where(_OWN, feed.c.position.between(position + 1, floor))
    counting = select(func.count()).select_from(earlier.limit(most_read).subquery())
    count = connection.scalar(counting, {"tenant": tenant}) or 0
    return count + max(head_of(connection, tenant) - max(position, floor), 0)


def tenant_after(connection: Connection, tenant: str) -> str | None:
    """Steps through the tenants that have a feed, without reading the feeds."""
    firsts = (
        connection.scalar(select(func.min(name)).where(name > tenant))
        for name in (feed.c.tenant, feed_horizons.c.tenant)
    )
    return min(filter(None, firsts), default=None)


def expire(connection: Connection, tenant: str, position: int) -> None:
    """Only in the feed's turn."""
    put(connection, feed_horizons, [{"tenant": tenant, "position": position}])
    connection.execute(delete(feed).where(feed.c.tenant == tenant, feed.c.position <= position))


def with_event_id(payload: bytes) -> FeedEvent:
    """It follows from the event, so one that is numbered again after a restore keeps its id."""
    event = FeedEvent.FromString(payload)
    event.event_id = sha256(payload).hexdigest()[:EVENT_ID_DIGITS]
    return event


def _packed(payload: bytes) -> bytes:
    packer = zlib.compressobj(wbits=_DEFLATE, memLevel=3, zdict=_COMMON)
    return packer.compress(payload) + packer.flush()


def unpacked(packed: bytes) -> bytes:
    return zlib.decompressobj(_DEFLATE, _COMMON).decompress(packed)


def _event(tenant: str, position: int, payload: bytes) -> FeedEvent:
    event = FeedEvent.FromString(payload)
    event.tenant, event.cursor = tenant, str(position)
    return event


MOST_COUNTED = 10_000


class Backlog(NamedTuple):
    size: int
    seconds: float  # how long the oldest has waited


_OUTBOX_SIZE = select(func.count()).select_from(select(outbox.c.id).limit(MOST_COUNTED).subquery())
_OLDEST_IN_OUTBOX = select(outbox.c.payload).order_by(outbox.c.id).limit(1)


def feed_backlog(connection: Connection, now: int) -> Backlog:
    """The events that are committed and not yet numbered."""
    oldest = connection.scalar(_OLDEST_IN_OUTBOX)
    if oldest is None:
        return Backlog(0, 0)
    return Backlog(connection.scalar(_OUTBOX_SIZE) or 0, age_of_event(oldest, now))


def age_of_event(payload: bytes, now: int) -> float:
    return seconds_since(FeedEvent.FromString(payload).time.ToMilliseconds(), now)


def seconds_since(since: int, now: int) -> float:
    return max(now - since, 0) / 1000
