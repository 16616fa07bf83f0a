"""Sending the feed to a platform's own endpoints."""

from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.webhooks.deliveries import Deliveries
from kozyr.features.webhooks.handlers import WebhookCalls
from kozyr.features.webhooks.hosts import WebhookHosts
from kozyr.features.webhooks.signing_secrets import SigningSecrets
from kozyr.runtime.sealing.keys import WrappingKeys


class Webhooks:
    def __init__(
        self, host: Host, feed: Feed, keys: WrappingKeys, hosts: WebhookHosts, answer_seconds: int
    ) -> None:
        signing_secrets = SigningSecrets(host.store, keys, host.matches.deployment)
        deliveries = Deliveries(host.store, host.time, hosts, signing_secrets, answer_seconds)
        feed.sequencer.on_events.append(lambda _: deliveries.wake())
        host.handlers.append(WebhookCalls(deliveries, feed.sequencer))
        host.jobs += [signing_secrets.run, *([deliveries.run] if hosts else [])]
