"""Managing webhooks."""

import secrets
from hashlib import sha256

from sqlalchemy import Connection

from kozyr.api.request_checks import require_platform
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt, nearest, quoted
from kozyr.features.feed.events import TYPES, head_past, position_of
from kozyr.features.feed.sequencer import Sequencer
from kozyr.features.feed.tables import count_after, head_of
from kozyr.features.webhooks import tables
from kozyr.features.webhooks.deliveries import Deliveries, shown_secret
from kozyr.features.webhooks.tables import Endpoint
from kozyr.match.fields import check_id, check_request_id, invalid
from kozyr.match.times import timestamp
from kozyr.runtime.callers import Caller
from kozyr.store.locks import Lock, take_lock
from kozyr.v1 import feed_service_pb2 as pb

WEBHOOKS_OF_A_TENANT = 16
SECRET_BYTES = 32


class WebhookCalls:
    def __init__(self, deliveries: Deliveries, sequencer: Sequencer) -> None:
        self._deliveries = deliveries
        self._store = deliveries.store
        self._sequencer = sequencer

    async def create_webhook(
        self, caller: Caller, request: pb.CreateWebhookRequest
    ) -> pb.CreateWebhookResponse:
        require_platform(caller)
        check_request_id(request.request_id)
        self._deliveries.hosts.check(request.url)
        for kind in set(request.types) - set(TYPES):
            raise invalid("types", f"has {quoted(kind)}; is {nearest(kind, TYPES)} meant?")
        after = position_of(request.after_cursor)
        head = await self._head(caller, reaching=after)
        origin = f"{caller.actor.subject}\0{request.request_id or secrets.token_urlsafe()}"
        webhook_id = sha256(f"{caller.tenant}\0{origin}".encode()).hexdigest()[:32]
        signing_secrets = self._deliveries.signing_secrets
        asked = Endpoint(
            caller.tenant,
            webhook_id,
            request.url,
            " ".join(sorted(set(request.types))),
            signing_secrets.sealed(webhook_id, secrets.token_bytes(SECRET_BYTES)),
            created_at=self._deliveries.time.now(),
            created_after=after,
            position=head if after is None else after,
        )
        endpoint = await self._store.write(_add_once, asked)
        self._deliveries.wake()
        secret = shown_secret(signing_secrets.opened(webhook_id, endpoint.secret))
        return pb.CreateWebhookResponse(webhook=await self._shown(endpoint), secret=secret)

    async def list_webhooks(
        self, caller: Caller, request: pb.ListWebhooksRequest
    ) -> pb.ListWebhooksResponse:
        require_platform(caller)
        await self._sequencer.catch_up()
        found = await self._store.read(tables.endpoints_of, caller.tenant)
        return pb.ListWebhooksResponse(webhooks=[await self._shown(each) for each in found])

    async def redeliver_webhook(
        self, caller: Caller, request: pb.RedeliverWebhookRequest
    ) -> pb.RedeliverWebhookResponse:
        require_platform(caller)
        webhook_id, after = request.webhook_id, position_of(request.after_cursor)
        check_id("webhook_id", webhook_id)
        await self._head(caller, reaching=after)
        if (
            endpoint := await self._store.write(tables.move, caller.tenant, webhook_id, after)
        ) is None:
            sentence = 'There is no webhook "{webhook}"'
            raise Refusal(Reason.WEBHOOK_NOT_FOUND, sentence, webhook=excerpt(webhook_id))
        self._deliveries.wake()
        return pb.RedeliverWebhookResponse(webhook=await self._shown(endpoint))

    async def delete_webhook(
        self, caller: Caller, request: pb.DeleteWebhookRequest
    ) -> pb.DeleteWebhookResponse:
        require_platform(caller)
        check_id("webhook_id", request.webhook_id)
        await self._store.write(tables.remove, caller.tenant, request.webhook_id)
        return pb.DeleteWebhookResponse()

    async def _head(self, caller: Caller, reaching: int | None) -> int:
        await self._sequencer.catch_up()
        if reaching is None:
            return await self._store.read(head_of, caller.tenant)
        return await self._store.read(head_past, caller.tenant, reaching)

    async def _shown(self, endpoint: Endpoint) -> pb.Webhook:
        return _described(
            endpoint, await self._store.read(count_after, endpoint.tenant, endpoint.position)
        )


def _add_once(connection: Connection, asked: Endpoint) -> Endpoint:
    take_lock(connection, Lock.NEW_WEBHOOK)
    existing = {found.webhook_id: found for found in tables.endpoints_of(connection, asked.tenant)}
    if first := existing.get(asked.webhook_id):
        if _wish(first) != _wish(asked):
            sentence = "The request id was already used for a different webhook"
            raise Refusal(Reason.REQUEST_ID_REUSED, sentence)
        return first
    if len(existing) >= WEBHOOKS_OF_A_TENANT:
        sentence = "The limit of {limit} webhooks for one tenant has been reached"
        raise Refusal(Reason.LIMIT_REACHED, sentence, limit=WEBHOOKS_OF_A_TENANT)
    tables.add(connection, asked)
    return asked


def _wish(endpoint: Endpoint) -> tuple[object, ...]:
    return endpoint.url, endpoint.types, endpoint.created_after


def _described(endpoint: Endpoint, backlog: int) -> pb.Webhook:
    paused = endpoint.due_at == tables.PAUSED
    return pb.Webhook(
        webhook_id=endpoint.webhook_id,
        url=endpoint.url,
        types=endpoint.types.split(),
        create_time=timestamp(endpoint.created_at),
        cursor=str(endpoint.position),
        backlog=backlog,
        failures=endpoint.failures,
        last_error=endpoint.last_error,
        retry_time=timestamp(endpoint.due_at) if endpoint.failures and not paused else None,
        paused=paused,
    )
