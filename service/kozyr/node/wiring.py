"""The one file that wires a node together, starts it and stops it."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import click

from kozyr.api.admission import Admission
from kozyr.api.auth.authenticator import Authenticator
from kozyr.api.auth.identity import Identities
from kozyr.api.auth.tokens import Tokens
from kozyr.api.limits import Allowances, Limits
from kozyr.api.matches.commands import Moves
from kozyr.api.matches.reads import MatchReads
from kozyr.api.matches.streams import MatchStreams
from kozyr.api.routes import Route, routes_of
from kozyr.api.streams.open_streams import OpenStreams
from kozyr.api.streams.session import SessionContext
from kozyr.api.streams.watch import WatchContext
from kozyr.api.transport.addresses import Address
from kozyr.api.transport.connect import ConnectApp
from kozyr.api.transport.grpc_server import GrpcServer
from kozyr.api.transport.http_server import HttpServer, http_app
from kozyr.api.transport.websocket.sessions import WebSocketSessions
from kozyr.bots.own import BotError
from kozyr.bots.pool import BotPool
from kozyr.features.host import Host, Job
from kozyr.node.archiving.job import ArchiverJob
from kozyr.node.archiving.settings import ArchiverSettings, ArchiveSettings
from kozyr.node.cluster_wiring import choose_bus, find_peers
from kozyr.node.databases import DatabaseSettings
from kozyr.node.features import plug_features
from kozyr.node.joining import join_deployment
from kozyr.node.keyring import Keyring
from kozyr.node.server_settings import (
    DEFAULT_HTTP_LISTEN,
    TELEGRAM_WEB,
    PlatformSettings,
    ServerSettings,
)
from kozyr.node.telemetry.backlogs import BacklogSampler
from kozyr.node.telemetry.health import Health
from kozyr.node.telemetry.logs import log_play
from kozyr.node.telemetry.wiring import node_metrics, start_traces
from kozyr.runtime.clocks.bot_seats import BotSeats
from kozyr.runtime.clocks.deadlines import Deadlines
from kozyr.runtime.clocks.time_source import SystemTime, Time
from kozyr.runtime.cluster.peers import Peers
from kozyr.runtime.cluster.polling import poll_watched
from kozyr.runtime.cluster.presence import Presence
from kozyr.runtime.deployment.deployment import Deployment
from kozyr.runtime.deployment.release import Release
from kozyr.runtime.deployment.rollouts import Rollouts
from kozyr.runtime.journal.recorder import Journal
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.runtime.sealing.policy import Sealing
from kozyr.store.archive.identity import open_archive, require_seen_by_nodes
from kozyr.store.engines.database import Database
from kozyr.store.engines.sqlite import Sqlite
from kozyr.store.migrating.migrate import prepare_to_serve
from kozyr.store.store import Store

GRACE_SECONDS = 5

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Config:
    keyring: Keyring
    database: DatabaseSettings = field(default_factory=DatabaseSettings)
    server: ServerSettings = field(default_factory=ServerSettings)
    limits: Limits = field(default_factory=Limits)
    platform: PlatformSettings = field(default_factory=PlatformSettings)
    archive: ArchiveSettings = field(default_factory=ArchiveSettings)
    archiver: ArchiverSettings = field(default_factory=ArchiverSettings)
    release: Release = field(default_factory=Release)

    @property
    def guests_allowed(self) -> bool:
        return self.server.allows_guests(has_providers=bool(self.platform.identity_providers))


class Node(NamedTuple):
    grpc_address: Address
    http_address: Address
    matches: Matches
    deadlines: Deadlines
    presence: Presence
    peers: Peers | None
    deployment: Deployment
    journal: Journal
    host: Host


@asynccontextmanager
async def running_node(config: Config, time: Time | None = None) -> AsyncIterator[Node]:
    """What is started last is stopped first."""
    server, limits, time = config.server, config.limits, time or SystemTime()
    tls, proxies, embedders = server.tls(), server.proxies(), server.embedders()
    if config.platform.telegram_token():
        embedders.append(TELEGRAM_WEB)
    own_bots = server.own_bots_by_level()
    async with AsyncExitStack() as stack:
        database = config.database.open(config.keyring, server.database_timeout_seconds or None)
        bus = choose_bus(server, database)
        store = await _open_store(database, config, stack)
        place = config.archive.place(config.database, config.keyring)
        store.archive = await open_archive(database, place)
        deployment, restore_check, token_keys, signers = await join_deployment(
            store, config.keyring, config.release, time
        )
        stack.push_async_callback(restore_check.save)
        if place is not None and database.shared:
            await store.read(require_seen_by_nodes, store.archive, time.now())
        tokens, wrapping = Tokens(*token_keys), WrappingKeys(signers)
        sealing = Sealing(store, wrapping, deployment)

        matches = Matches(store, deployment, signers[-1], sealing, time, limits.max_cached_matches)
        stack.push_async_callback(matches.uptime.close)
        presence, peers = Presence(), None
        if bus is not None:
            peers = await find_peers(bus, matches, presence)
            await stack.enter_async_context(
                _running([peers.talk, peers.beat, partial(poll_watched, matches)])
            )
            stack.push_async_callback(peers.leave)
        stack.push_async_callback(matches.queues.drain)
        pool = BotPool(server.bot_workers, server.bot_think_ms, own_bots)
        stack.callback(pool.close)
        try:
            await pool.load_own_bots()
        except BotError as error:
            raise click.ClickException(f"Cannot use --own-bots: {error}") from None
        bots = BotSeats(matches, pool, server.bot_pause_ms)
        stack.push_async_callback(bots.close)
        deadlines = Deadlines(matches, bots)
        stack.push_async_callback(deadlines.close)

        allowances, streams = Allowances(limits), OpenStreams()
        journal = Journal(matches, limits.max_incident_days)
        stack.push_async_callback(journal.close)
        watches = WatchContext(matches, presence, allowances, journal)
        host = Host(store, time, limits, matches, watches, streams, peers)
        accounts = plug_features(
            host, config.platform, tokens, config.guests_allowed, wrapping, pool
        )
        await accounts.revocations.refresh()
        await ArchiverJob(host, config.archiver, config.database, config.keyring, place).plug()
        identities = Identities(tokens, config.platform.providers(), store, time)
        authenticator = Authenticator(identities.identify, accounts.revocations.is_revoked)
        admission = Admission(authenticator, allowances, matches, proxies)
        health = Health(store, matches.uptime)
        deployment.on_misfit += [health.stop, admission.close, streams.end_all]
        routes_by_name: dict[str, Route] = {}  # a session carries some of the other calls
        host.handlers += [
            Moves(matches, admission, journal),
            MatchReads(watches, bots),
            MatchStreams(SessionContext(watches, admission, routes_by_name), streams),
        ]
        routes = routes_of(host.handlers)
        routes_by_name |= {route.name: route for route in routes}
        metrics = node_metrics(matches, admission, health, allowances, pool, peers)
        log_play(admission, matches)
        if server.otlp_url:
            start_traces(server.otlp_url, admission, store, stack)

        await matches.uptime.beat()
        rollouts = Rollouts(store, deployment, matches.uptime)
        await rollouts.finish_if_ready()
        grpc = GrpcServer(routes, admission, limits)
        stack.push_async_callback(grpc.stop, GRACE_SECONDS)
        try:
            grpc_address = await grpc.start(server.listen, tls)
        except OSError as error:
            raise _cannot_listen(server.listen, error) from None
        origins = server.cors_origins.replace(",", " ").split()
        sockets = WebSocketSessions(routes_by_name["Session"], admission, limits, origins)
        pages = [*health.pages(), metrics.page(), sockets.handshakes.page()]
        app = http_app(ConnectApp(routes, admission, limits), pages, origins, embedders)
        http = HttpServer(app, sockets, tls, GRACE_SECONDS, limits.max_request_seconds)
        http_socket = _http_socket(server.http_listen)
        http.start(http_socket)
        stack.push_async_callback(http.stop)

        host.jobs += [
            matches.uptime.run,
            rollouts.run,
            restore_check.run,
            journal.run,
            deadlines.run,
            metrics.sample_lag,
            BacklogSampler(metrics, store, time, delivers=bool(config.platform.hosts())).run,
            partial(health.report, grpc.report_health),
            *(keys.run for keys in identities.key_sets.values()),
        ]
        await stack.enter_async_context(_running(host.jobs))
        try:
            http_address = Address(*http_socket.getsockname()[:2])
            yield Node(
                grpc_address,
                http_address,
                matches,
                deadlines,
                presence,
                peers,
                deployment,
                journal,
                host,
            )
            health.stop()
            await asyncio.sleep(server.drain_seconds)
        finally:
            admission.close()
            streams.end_all()


async def _open_store(database: Database, config: Config, stack: AsyncExitStack) -> Store:
    if isinstance(database, Sqlite):
        stack.enter_context(database.only_server())
    store = Store(database)
    stack.push_async_callback(store.close)
    # A migration, or the wait for another node's, takes as long as it takes.
    unhurried = config.database.open(config.keyring)
    try:
        await prepare_to_serve(unhurried)
    finally:
        await unhurried.close()
    await store.open()
    return store


def _http_socket(asked: Address | None) -> socket.socket:
    try:
        return (asked or DEFAULT_HTTP_LISTEN).listen()
    except OSError as error:
        if asked is not None:
            raise _cannot_listen(asked, error) from None
        logger.warning("%s is taken, so HTTP is served on a free port", DEFAULT_HTTP_LISTEN)
        return DEFAULT_HTTP_LISTEN._replace(port=0).listen()


def _cannot_listen(address: Address, error: OSError) -> click.ClickException:
    cause = str(error.strerror).partition(" (while")[0]
    return click.ClickException(f"Cannot listen on {address}: {cause}")


@asynccontextmanager
async def _running(jobs: list[Job]) -> AsyncIterator[None]:
    async def keep_running(work: Job) -> None:
        while True:
            try:
                return await work()
            except Exception:
                logger.exception("A background task failed, and starts again")
                await asyncio.sleep(1)

    tasks = [asyncio.create_task(keep_running(work)) for work in jobs]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
