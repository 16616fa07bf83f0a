"""What waits in the database: events for the feed and for webhooks, and players for a match.

Each query reads a limited number of rows, so it stays cheap when much is waiting.
"""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from kozyr.store.log.tables import outbox
from kozyr.store.platform.feed import count_after, unpacked
from kozyr.store.platform.tables import feed, tickets, webhooks
from kozyr.store.platform.webhooks import PAUSED
from kozyr.store.restores import last_restore
from kozyr.v1.feed_pb2 import FeedEvent

MOST_COUNTED = 10_000
MOST_WEBHOOKS = 1000


class Backlog(NamedTuple):
    size: int
    seconds: float  # how long the oldest has waited


class WebhookBacklog(NamedTuple):
    tenant: str
    webhook_id: str
    failures: int
    last_error: str
    paused: bool
    size: int
    seconds: float


_OUTBOX_SIZE = select(func.count()).select_from(select(outbox.c.id).limit(MOST_COUNTED).subquery())
_OLDEST_IN_OUTBOX = select(outbox.c.payload).order_by(outbox.c.id).limit(1)

_waiting = (
    select(tickets.c.queued_at)
    .where(tickets.c.alive_until > bindparam("now"), tickets.c.booking.is_(None))
    .limit(MOST_COUNTED)
    .subquery()
)
_QUEUE = select(func.count(), func.min(_waiting.c.queued_at))

_own_feed = feed.c.tenant == webhooks.c.tenant
_head = select(func.max(feed.c.position)).where(_own_feed).scalar_subquery()
_next_event = (
    select(feed.c.payload)
    .where(_own_feed, feed.c.position > webhooks.c.position)
    .order_by(feed.c.position)
    .limit(1)
    .scalar_subquery()
)
_BEHIND = (
    select(
        *webhooks.c["tenant", "webhook_id", "failures", "last_error", "due_at", "position"],
        _head.label("head"),
        _next_event.label("event"),
    )
    .where(_head > webhooks.c.position)
    .order_by(webhooks.c.failures.desc(), webhooks.c.tenant, webhooks.c.webhook_id)
    .limit(MOST_WEBHOOKS)
)


def of_feed(connection: Connection, now: int) -> Backlog:
    """The events that are committed and not yet numbered."""
    oldest = connection.scalar(_OLDEST_IN_OUTBOX)
    if oldest is None:
        return Backlog(0, 0)
    return Backlog(connection.scalar(_OUTBOX_SIZE) or 0, _age_of_event(oldest, now))


def of_quick_match(connection: Connection, now: int) -> Backlog:
    size, since = connection.execute(_QUEUE, {"now": now}).one()
    return Backlog(size, _seconds(since, now) if size else 0)


def of_webhooks(connection: Connection, now: int) -> list[WebhookBacklog]:
    """Those that are behind the feed, the most failures first."""
    rows, restore = connection.execute(_BEHIND).all(), last_restore(connection)
    floor = restore.feed_floor if restore else 0  # positions have no gap from there on
    share = MOST_COUNTED // max(sum(row.position < floor for row in rows), 1)

    def size(tenant: str, position: int, head: int) -> int:
        return (
            head - position
            if position >= floor
            else count_after(connection, tenant, position, share)
        )

    return [
        WebhookBacklog(
            row.tenant,
            row.webhook_id,
            row.failures,
            row.last_error,
            paused=row.due_at == PAUSED,
            size=size(row.tenant, row.position, row.head),
            seconds=_age_of_event(unpacked(row.event), now),
        )
        for row in rows
    ]


def _age_of_event(payload: bytes, now: int) -> float:
    return _seconds(FeedEvent.FromString(payload).time.ToMilliseconds(), now)


def _seconds(since: int, now: int) -> float:
    return max(now - since, 0) / 1000
