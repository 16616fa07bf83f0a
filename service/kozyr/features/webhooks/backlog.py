"""How far webhooks are behind. It reads a limited number of rows, however many wait."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from kozyr.features.feed.tables import MOST_COUNTED, age_of_event, count_after, feed, unpacked
from kozyr.features.webhooks.tables import PAUSED, webhooks
from kozyr.store.restores import last_restore

MOST_WEBHOOKS = 1000


class WebhookBacklog(NamedTuple):
    tenant: str
    webhook_id: str
    failures: int
    last_error: str
    paused: bool
    size: int
    seconds: float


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


def webhook_backlogs(connection: Connection, now: int) -> list[WebhookBacklog]:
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
            seconds=age_of_event(unpacked(row.event), now),
        )
        for row in rows
    ]
