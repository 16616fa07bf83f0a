"""Metrics of what waits in the database. A scrape shows the last sample, and waits for none."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from kozyr.features.feed.tables import feed_backlog
from kozyr.features.matchmaking.tables import queue_backlog
from kozyr.features.webhooks.backlog import WebhookBacklog, webhook_backlogs
from kozyr.node.telemetry.metrics import Metrics
from kozyr.runtime.clocks.time_source import Time
from kozyr.store.engines.database import StoreError
from kozyr.store.restores import count_held
from kozyr.store.store import Store

SAMPLE_SECONDS = 10
UNATTENDED_SECONDS = 60

MEANINGS = {
    "feed_backlog": "Events that are committed and not yet in the feed.",
    "feed_lag_seconds": "The age of the oldest of them.",
    "webhook_backlog": "Events that webhooks which are not paused have yet to be given.",
    "webhook_lag_seconds": "The age of the oldest of them.",
    "webhooks_failing": "Webhooks whose last delivery failed, and will be tried again.",
    "webhooks_paused": "Webhooks that an answer of 410 has paused.",
    "quick_match_waiting": "Players in the queue.",
    "quick_match_wait_seconds": "The longest that one of them has waited.",
    "held_matches": "Matches that are held after a restore.",
}

logger = logging.getLogger(__name__)


class BacklogSampler:
    def __init__(self, metrics: Metrics, store: Store, time: Time, delivers: bool) -> None:
        self._store = store
        self._time = time
        self._delivers = delivers
        self._sample: dict[str, float] = {}
        self._has_warned = False
        metrics.gauge("webhooks_allowed", "1 if this node may deliver any.", lambda: delivers)
        for name, meaning in MEANINGS.items():
            metrics.gauge(name, meaning, partial(self._sampled, name))

    def _sampled(self, name: str) -> float | None:
        return self._sample.get(name)

    async def run(self) -> None:
        while True:
            sample: dict[str, float] = {}  # no figure is better than a stale one
            try:
                with suppress(StoreError):
                    sample = await self._store.read(self._read, now=self._time.now())
            finally:
                self._sample = sample
            await asyncio.sleep(SAMPLE_SECONDS)

    def _read(self, connection: Connection, now: int) -> dict[str, float]:
        feed, queue = feed_backlog(connection, now), queue_backlog(connection, now)
        behind = webhook_backlogs(connection, now)
        active = [webhook for webhook in behind if not webhook.paused]
        if not self._delivers:
            self._warn_of_unattended(active)
        return {
            "feed_backlog": feed.size,
            "feed_lag_seconds": feed.seconds,
            "webhook_backlog": sum(webhook.size for webhook in active),
            "webhook_lag_seconds": max((webhook.seconds for webhook in active), default=0),
            "webhooks_failing": sum(webhook.failures > 0 for webhook in active),
            "webhooks_paused": len(behind) - len(active),
            "quick_match_waiting": queue.size,
            "quick_match_wait_seconds": queue.seconds,
            "held_matches": count_held(connection),
        }

    def _warn_of_unattended(self, active: list[WebhookBacklog]) -> None:
        """A node that delivers logs its failures. If none does, nobody else would say a word."""
        late = [webhook for webhook in active if webhook.seconds > UNATTENDED_SECONDS]
        if late and not self._has_warned:
            logger.warning(
                "A webhook is behind, and this node delivers to none, as it has no --webhook-hosts",
                extra={"tenant": late[0].tenant, "webhook_id": late[0].webhook_id},
            )
        self._has_warned = bool(late)
