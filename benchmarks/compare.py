"""Kozyr and its peers in turn, on one machine in one run: python -m benchmarks.compare"""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from operator import truediv
from statistics import median

from benchmarks.report import draw_chart, number, publish, spread
from benchmarks.rig import Contender, Figures, kozyr_on, measure, peer
from benchmarks.traffic import bytes_for_each_move
from tests.support.postgres import PostgresServer

ROUNDS = int(os.environ.get("ROUNDS", "3"))
MATCHES, SECONDS = 100, 10

IN_MEMORY, ON_POSTGRES, COLYSEUS = "boardgame.io in memory", "boardgame.io on Postgres", "Colyseus"
COMMITTING = "Colyseus that commits"
WEBSOCKET, PACED = "Kozyr websocket", "Kozyr websocket, paced at 500"

# Each is given the URL of an empty database.
CONTENDERS: dict[str, Callable[[str], AbstractContextManager[Contender]]] = {
    COLYSEUS: lambda url: peer("colyseus"),
    WEBSOCKET: lambda url: kozyr_on(url, "--transport", "websocket"),
    COMMITTING: partial(peer, "colyseus"),
    "Kozyr gateway": lambda url: kozyr_on(url, "--transport", "gateway"),
    IN_MEMORY: lambda url: peer("boardgame.io"),
    "Kozyr session": lambda url: kozyr_on(url, "--transport", "session"),
    ON_POSTGRES: partial(peer, "boardgame.io"),
    "Kozyr unary": lambda url: kozyr_on(url, "--transport", "unary"),
    PACED: lambda url: kozyr_on(url, "--transport", "websocket", "--rate", 500),
}
COLUMNS = {
    "p50_ms": "p50 ms",
    "p99_ms": "p99 ms",
    "server_cpu_us": "server CPU µs a move",
    "postgres_cpu_us": "Postgres CPU µs a move",
    "generator_cpu_cores": "generator cores",
}


def main() -> None:
    runs: dict[str, list[Figures]] = {name: [] for name in CONTENDERS}
    traffic, stored = {}, []
    with PostgresServer() as postgres:
        for round_number in range(ROUNDS):
            for name, start in CONTENDERS.items():
                url = postgres.new_database(empty=True)
                with start(url) as contender:
                    empty = stored_bytes(postgres, url) if name == "Kozyr gateway" else None
                    figures = measure(contender, postgres, MATCHES, SECONDS)
                    if empty is not None:
                        grown = stored_bytes(postgres, url) - empty
                        stored.append(100 * grown / figures["moves_with_warm_up"])
                    if not round_number and name in (WEBSOCKET, IN_MEMORY, COLYSEUS):
                        traffic[name] = asyncio.run(bytes_for_each_move(contender))
                print(name, figures, flush=True)
                runs[name].append(figures)
    report(runs, traffic, median(stored))


def stored_bytes(postgres: PostgresServer, url: str) -> int:
    """Every table and index as it lies on disk, after the plain vacuum that Postgres runs by
    itself in any longer run. That empties the outbox, and compacts nothing."""
    database = url.rpartition("/")[2]
    while postgres.sql("SELECT count(*) FROM outbox", database) != "0":
        time.sleep(0.1)
    postgres.sql("VACUUM", database)
    query = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
    return int(postgres.sql(query, database))


def report(runs: dict[str, list[Figures]], traffic: dict[str, float], stored: float) -> None:
    def of(name: str, figure: str) -> list[float]:
        return [run[figure] for run in runs[name]]

    rates = {name: median(of(name, "moves_per_s")) for name in runs}
    rows = [
        [name, spread(of(name, "moves_per_s"))]
        + [number(median(of(name, figure))) for figure in COLUMNS]
        + [str(sum(of(name, "errors")))]
        for name in runs
    ]
    publish("comparison", ["", "moves a second", *COLUMNS.values(), "errors"], rows)
    ratios = {
        f"{WEBSOCKET} ÷ {theirs}": spread(
            list(map(truediv, of(WEBSOCKET, "moves_per_s"), of(theirs, "moves_per_s")))
        )
        for theirs in (COLYSEUS, COMMITTING, IN_MEMORY, ON_POSTGRES)
    }
    sizes = {
        f"Bytes to a client for each move: {name}": number(size) for name, size in traffic.items()
    }
    sizes["kB that Kozyr stores for 100 moves, with indexes and the feed"] = number(stored / 1000)
    publish("ratios", ["", "measured"], list((ratios | sizes).items()))
    del rates[PACED]
    draw_chart(rates, {name: name.startswith("Kozyr") or name == COMMITTING for name in rates})


if __name__ == "__main__":
    main()
