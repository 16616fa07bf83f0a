"""Several nodes on NATS, behind deploy/haproxy.cfg, with a WebSocket for each player."""

import asyncio
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from benchmarks.rig import Figures, Kozyr, figures_of
from kozyr.node.process import ServerProcess
from tests.support.cluster import metrics_of, until_metric
from tests.support.daemons import HaProxy, Nats
from tests.support.postgres import PostgresServer

MATCHES_FOR_A_NODE, WARM_UP = 100, 3
MOVES = "kozyr_entries_total{play}"


def load_behind_haproxy(
    postgres: PostgresServer, size: int, routed: bool, seconds: float
) -> Figures:
    """CPU is that of all the nodes together, while matches end and begin at their usual rate."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = postgres.new_database()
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
        load += ["--seconds", seconds + 2, "--warm-up", WARM_UP]

        command = Kozyr(nodes[0], url).command("bench", "--json", *load)
        playing = stack.enter_context(ThreadPoolExecutor(1)).submit(figures_of, command)
        while not (totals_of(nodes)[MOVES] or playing.done()):
            time.sleep(0.5)
        time.sleep(WARM_UP)
        before = totals_of(nodes)
        time.sleep(seconds)
        during = totals_of(nodes) - before
    entries, commits = (during[f"kozyr_commit_entries_{part}"] for part in ("sum", "count"))
    return playing.result() | {
        "server_cpu_us": 1e6 * during["process_cpu_seconds_total"] / during[MOVES],
        "entries_in_a_commit": entries / commits,
    }


def totals_of(nodes: Sequence[ServerProcess]) -> Counter[str]:
    return sum((Counter(asyncio.run(metrics_of(node.http_address))) for node in nodes), Counter())
