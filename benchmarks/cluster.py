"""Several nodes on NATS, behind deploy/haproxy.cfg, with a WebSocket for each player."""

import asyncio
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.rig import Figures, Kozyr, cpu_seconds, figures_of
from kozyr.node.process import ServerProcess
from tests.support.cluster import metrics_of, until_metric
from tests.support.daemons import HaProxy, Nats
from tests.support.postgres import PostgresServer

MATCHES_FOR_A_NODE, WARM_UP = 100, 3


def load_behind_haproxy(
    postgres: PostgresServer, size: int, routed: bool, seconds: float
) -> Figures:
    """CPU is that of all the nodes together, and of nothing else."""
    with ExitStack() as stack:
        folder, url = (
            Path(stack.enter_context(tempfile.TemporaryDirectory())),
            postgres.new_database(),
        )
        flags = "--database-url", url, "--nats-url", stack.enter_context(Nats()).url
        nodes = [stack.enter_context(ServerProcess(folder, *flags)) for _ in range(size)]
        proxy = HaProxy(nodes)
        if not routed:
            config = proxy.config.read_text()
            proxy.config.write_text(config.replace("hdr(kozyr-match-id)", "random(1)"))
        stack.enter_context(proxy)
        for node in nodes:
            asyncio.run(until_metric(node.http_address, "kozyr_peers", size - 1))
        load: list[object] = ["--server", proxy.address, "--http-server", proxy.http_address]
        load += ["--transport", "websocket", "--matches", size * MATCHES_FOR_A_NODE, "--stagger"]
        load += ["--seconds", seconds, "--warm-up", WARM_UP]

        before = sum(cpu_seconds(node.process.pid) for node in nodes)
        figures = figures_of(Kozyr(nodes[0], url).command("bench", "--json", *load))
        used = sum(cpu_seconds(node.process.pid) for node in nodes) - before

        metrics = [asyncio.run(metrics_of(node.http_address)) for node in nodes]
    entries, commits = (
        sum(own[f"kozyr_commit_entries_{part}"] for own in metrics) for part in ("sum", "count")
    )
    return figures | {
        "server_cpu_us": 1e6 * used / figures["moves_with_warm_up"],
        "entries_in_a_commit": entries / commits,
    }
