"""Puts together what lies around the matches: sign-in, players, the lobby and the feed."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import click

from kozyr.api.auth.authenticator import Identify
from kozyr.api.auth.identity import Identities
from kozyr.api.auth.providers import Provider, read_providers
from kozyr.api.auth.tokens import Tokens
from kozyr.api.routes import Route, routes_of
from kozyr.api.services.feed.subscribe import FeedStreams
from kozyr.api.services.feed.webhooks import Webhooks
from kozyr.api.services.lobby.inbox import InboxStreams
from kozyr.api.services.lobby.policy import TenantPolicies
from kozyr.api.services.lobby.quick_match import QuickMatchStreams
from kozyr.api.services.lobby.tables import Lobby
from kozyr.api.services.player.guests import Guests
from kozyr.api.services.player.moderation import Moderation
from kozyr.api.services.player.players import Players
from kozyr.api.services.player.reports import Reports
from kozyr.api.services.player.standings import Standings
from kozyr.api.streams.open_streams import OpenStreams
from kozyr.api.streams.watch import WatchContext
from kozyr.platform.feed.followers import Followers
from kozyr.platform.feed.mentions import Mentions
from kozyr.platform.feed.player_events import PlayerEvents
from kozyr.platform.feed.sequencer import Sequencer
from kozyr.platform.feed.turn_reminders import TurnReminders
from kozyr.platform.lobby.quick_match import QuickMatches
from kozyr.platform.moderation.upkeep import Revocations, Upkeep
from kozyr.platform.webhooks.deliveries import Deliveries
from kozyr.platform.webhooks.hosts import WebhookHosts
from kozyr.platform.webhooks.signing_secrets import SigningSecrets
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.v1 import feed_service_pb2, lobby_service_pb2, player_service_pb2

BackgroundTask = Callable[[], Coroutine[Any, Any, None]]  # runs until it is cancelled


@dataclass(frozen=True)
class PlatformSettings:
    identity_providers: Annotated[
        Path | None, "A TOML file of the issuers whose JWTs are accepted beside Kozyr's own."
    ] = None
    webhook_hosts: Annotated[
        str, "Where webhooks may go: HOST or HOST:PORT, with commas. By default, nowhere."
    ] = ""
    max_webhook_seconds: Annotated[int, "How long a webhook's endpoint may take to answer."] = 10

    def providers(self) -> list[Provider]:
        try:
            return read_providers(self.identity_providers) if self.identity_providers else []
        except ValueError as error:
            raise click.ClickException(f"Cannot use {self.identity_providers}: {error}") from None

    def hosts(self) -> WebhookHosts:
        try:
            return WebhookHosts(self.webhook_hosts)
        except ValueError as error:
            raise click.ClickException(f"Cannot use --webhook-hosts: {error}") from None


class Platform(NamedTuple):
    identify: Identify
    revocations: Revocations
    routes: list[Route]
    background_tasks: list[BackgroundTask]


def wire_platform(
    settings: PlatformSettings,
    context: WatchContext,
    streams: OpenStreams,
    tokens: Tokens,
    wrapping: WrappingKeys,
    guests: bool,
) -> Platform:
    matches, limits = context.matches, context.limits
    store, time = matches.store, matches.time
    identities = Identities(tokens, settings.providers(), store, time)
    policies, queue = context.policies, QuickMatches(store, matches.uptime)
    sequencer, followers = Sequencer(store), Followers(store)
    signing_secrets = SigningSecrets(store, wrapping, matches.deployment)
    deliveries = Deliveries(
        store, time, settings.hosts(), signing_secrets, settings.max_webhook_seconds
    )
    matches.commands.on_commit.append(sequencer.notice)
    sequencer.on_events += [followers.wake, lambda _: deliveries.wake()]
    player_events, revocations = PlayerEvents(store, time, sequencer.catch_up), Revocations(store)
    revocations.on_change.append(partial(streams.end_those_of, revocations.cover))
    routes = [
        *routes_of(
            player_service_pb2.DESCRIPTOR,
            Guests(store, tokens, guests, limits),
            Players(matches, policies, player_events, revocations),
            Moderation(matches, policies, player_events),
            Reports(matches, player_events),
            Standings(store, sequencer, policies),
        ),
        *routes_of(
            lobby_service_pb2.DESCRIPTOR,
            Lobby(matches, policies),
            TenantPolicies(store, policies, sequencer),
            InboxStreams(context, Mentions(store, followers), streams),
            QuickMatchStreams(matches, queue, policies, sequencer, streams, limits),
        ),
        *routes_of(
            feed_service_pb2.DESCRIPTOR,
            FeedStreams(store, sequencer, followers, streams),
            Webhooks(deliveries, sequencer),
        ),
    ]
    reminders = TurnReminders(matches, context.presence, sequencer.wake)
    background_tasks: list[BackgroundTask] = [
        sequencer.run,
        followers.poll,
        queue.run,
        reminders.run,
        signing_secrets.run,
        context.signals.run,
        Upkeep(store, time, revocations, sequencer.wake).run,
    ]
    background_tasks += [keys.run for keys in identities.key_sets.values()]
    if deliveries.hosts:
        background_tasks.append(deliveries.run)
    return Platform(identities.identify, revocations, routes, background_tasks)
