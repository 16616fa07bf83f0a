"""Delivering the feed to webhooks, by the Standard Webhooks specification.

A node leases an endpoint that is behind, and posts its events one by one in a task of its own.
"""

import asyncio
import base64
import hmac
import logging
import secrets
from contextlib import suppress
from typing import Any

from kozyr.api.outbound import Answer, HttpClient, NoAnswer
from kozyr.concurrency.alarm import Alarm
from kozyr.core.refusals import Refusal
from kozyr.features.feed.events import cloud_event, events_to_send
from kozyr.features.webhooks import tables
from kozyr.features.webhooks.hosts import WebhookHosts
from kozyr.features.webhooks.retries import next_attempt
from kozyr.features.webhooks.signing_secrets import SigningSecrets
from kozyr.features.webhooks.tables import Endpoint
from kozyr.match.times import SECOND
from kozyr.runtime.clocks.time_source import Time
from kozyr.store.engines.database import StoreError
from kozyr.store.store import Store
from kozyr.v1.feed_pb2 import FeedEvent

POLL_SECONDS = 0.5
PAGE = 200
ANSWER_BYTES = 64 * 1024
RECORD_EVERY = SECOND  # and so how much may be delivered again after a crash
LEASE_MARGIN = 10 * SECOND

logger = logging.getLogger(__name__)


def shown_secret(secret: bytes) -> str:
    return f"whsec_{base64.b64encode(secret).decode()}"


def signed_headers(secret: bytes, message_id: str, seconds: int, body: bytes) -> dict[str, str]:
    signature = hmac.digest(secret, f"{message_id}.{seconds}.".encode() + body, "sha256")
    return {
        "content-type": "application/cloudevents+json",
        "webhook-id": message_id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }


class _Rejected(Exception):
    def __init__(self, answer: Answer) -> None:
        super().__init__(f"HTTP status {answer.status}")
        self.answer = answer


class Deliveries:
    def __init__(
        self,
        store: Store,
        time: Time,
        hosts: WebhookHosts,
        signing_secrets: SigningSecrets,
        seconds: int,
    ) -> None:
        self.store = store
        self.time = time
        self.hosts = hosts
        self.signing_secrets = signing_secrets
        self.answer_seconds = seconds
        self._alarm = Alarm()

    def wake(self) -> None:
        self._alarm.ring()

    def lease_end(self) -> int:
        return self.time.now() + self.answer_seconds * SECOND + LEASE_MARGIN

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                with suppress(StoreError):
                    for endpoint in await self._claim():
                        tasks.create_task(self._deliver(endpoint))
                await self._alarm.wait(POLL_SECONDS)

    async def _claim(self) -> list[Endpoint]:
        now = self.time.now()
        if not await self.store.read(tables.any_due, now):
            return []
        return await self.store.write(tables.claim, now, self.lease_end(), secrets.token_hex(8))

    async def _deliver(self, endpoint: Endpoint) -> None:
        """Whatever fails here is tried again when the lease runs out."""
        try:
            with suppress(StoreError):
                await _Courier(self, endpoint).run()
        except Exception:
            logger.exception("A webhook's delivery failed")


class _Courier:
    """Delivers to one endpoint until it has caught up, fails, or loses its lease."""

    def __init__(self, deliveries: Deliveries, claimed: Endpoint) -> None:
        self._deliveries = deliveries
        self._store = deliveries.store
        self._time = deliveries.time
        self._endpoint = claimed
        self._http = HttpClient(deliveries.answer_seconds, ANSWER_BYTES)
        self._progress: dict[str, Any] = {
            "position": claimed.position,
            "failures": claimed.failures,
        }
        self._leased_until = claimed.due_at

    async def run(self) -> None:
        due_at = 0
        try:
            await self._post_all()
        except (_Rejected, NoAnswer, Refusal) as error:
            self._progress["failures"] += 1
            self._progress["last_error"] = str(error)
            answer = error.answer if isinstance(error, _Rejected) else None
            due_at = next_attempt(self._progress["failures"], answer, self._time.now())
            fate = "is paused" if due_at == tables.PAUSED else "will be tried again"
            self._log(logging.WARNING, f"A webhook has failed, and {fate}")
        finally:
            await self._http.aclose()
            # Also when the node is stopping, so that another need not wait for the lease.
            await self._record(lease=None, due_at=due_at)

    async def _post_all(self) -> None:
        tenant, types = self._endpoint.tenant, self._endpoint.types.split()
        while page := await self._store.read(
            events_to_send, tenant, self._progress["position"], PAGE
        ):
            for event in page:
                if not await self._keep_lease():
                    return
                if not types or event.type in types:
                    await self._post(event)
                    if self._progress["failures"]:
                        self._log(logging.INFO, "A webhook works again")
                    self._progress |= {"failures": 0, "last_error": ""}
                self._progress["position"] = int(event.cursor)

    def _log(self, level: int, message: str) -> None:
        """Without the URL, whose path or query may be a credential."""
        fields = {
            "tenant": self._endpoint.tenant,
            "webhook_id": self._endpoint.webhook_id,
            "failures": self._progress["failures"],
            "cause": self._progress.get("last_error", self._endpoint.last_error),
        }
        logger.log(level, message, extra=fields)

    async def _keep_lease(self) -> bool:
        until = self._deliveries.lease_end()
        if until - self._leased_until < RECORD_EVERY:
            return True
        self._leased_until = until
        return await self._record(due_at=until)

    async def _record(self, **lease: Any) -> bool:
        return await self._store.write(tables.record, self._endpoint, self._progress | lease)

    async def _post(self, event: FeedEvent) -> None:
        endpoint = self._endpoint
        self._deliveries.hosts.check(endpoint.url)  # the operator may have thought again
        message_id = f"{endpoint.webhook_id}-{event.event_id or event.cursor}"
        body, seconds = (
            cloud_event(event, webhookid=message_id).encode(),
            self._time.now() // SECOND,
        )
        secret = self._deliveries.signing_secrets.opened(endpoint.webhook_id, endpoint.secret)
        headers = signed_headers(secret, message_id, seconds, body)
        answer = await self._http.ask("POST", endpoint.url, headers, body)
        if not 200 <= answer.status < 300:
            raise _Rejected(answer)
