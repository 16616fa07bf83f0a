"""Puts together what an operator sees of a node: its metrics and its traces."""

import asyncio
from contextlib import AsyncExitStack

import click

from kozyr.api.admission import Admission
from kozyr.api.limits import Allowances
from kozyr.bots.pool import BotPool
from kozyr.match.times import SECOND
from kozyr.node.telemetry.health import Health
from kozyr.node.telemetry.metrics import Metrics
from kozyr.runtime.cluster.peers import Peers
from kozyr.runtime.matches.matches import Matches
from kozyr.store.store import Store


def node_metrics(
    matches: Matches,
    admission: Admission,
    health: Health,
    allowances: Allowances,
    pool: BotPool,
    peers: Peers | None,
) -> Metrics:
    metrics, store, live = Metrics(matches, admission), matches.store, matches.cache
    metrics.gauge("ready", "1 while the node takes calls.", lambda: health.trouble is None)
    metrics.gauge("database_up", "1 while the database answers.", lambda: store.available)
    metrics.counter("database_outages", "Times the database was lost.", lambda: store.outages)
    metrics.gauge(
        "clock_skew_seconds", "Ahead of the database's clock.", lambda: matches.time.skew / SECOND
    )
    metrics.gauge("streams", "Open streams and watches.", lambda: allowances.open_streams)
    metrics.gauge("cached_matches", "Matches in memory.", lambda: len(live))
    metrics.gauge(
        "queued_commands", "Commands and reads that wait.", lambda: len(admission.backlog)
    )
    metrics.counters(
        "refusals", "Calls and sessions' commands refused.", "reason", admission.refusals
    )
    metrics.counters("bot_searches", "Bots' moves that were due a search.", "level", pool.searches)
    metrics.counters("bot_fallbacks", "Those made without one.", "cause", pool.fallbacks)
    metrics.counter("reviewed_moves", "Moves judged for reviews.", lambda: pool.moves_judged)
    deployment, uptime = matches.deployment, matches.uptime
    metrics.gauge("feature_level", "The deployment's.", lambda: deployment.level)
    metrics.gauge("release_level", "The highest of this node.", lambda: deployment.release.level)
    metrics.gauge(
        "releases",
        "Different releases among the nodes that serve.",
        lambda: len({(node.release, node.level) for node in uptime.nodes}),
    )
    if peers is not None:
        metrics.gauge("bus_up", "1 while wake-ups get through.", lambda: peers.connected)
        metrics.gauge("peers", "Other nodes that this one hears.", lambda: len(peers))
        metrics.counter("bus_sent", "Messages sent on the bus.", lambda: peers.sent)
        metrics.counter("bus_received", "Messages from other nodes.", lambda: peers.received)
    return metrics


def start_traces(collector: str, admission: Admission, store: Store, stack: AsyncExitStack) -> None:
    if not collector.startswith(("http://", "https://")):
        raise click.UsageError("--otlp-url must begin with http:// or https://")
    try:
        from kozyr.node.telemetry.traces import Traces
    except ImportError:
        raise click.ClickException(
            "--otlp-url needs the traces extra. In Kozyr's folder, run: pip install '.[traces]'"
        ) from None
    stack.push_async_callback(asyncio.to_thread, Traces(collector, admission, store).close)
