"""Kozyr and its peers in turn, on one machine in one run: python -m benchmarks.compare"""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from statistics import median

from benchmarks.report import draw_chart, number, publish, spread
from benchmarks.rig import Contender, Figures, kozyr_on, measure, peer
from benchmarks.traffic import bytes_for_each_move
from tests.support.postgres import PostgresServer

ROUNDS = int(os.environ.get("ROUNDS", "3"))
MATCHES, SECONDS = 100, 10

IN_MEMORY, ON_POSTGRES, COLYSEUS = "boardgame.io in memory", "boardgame.io on Postgres", "Colyseus"
PACED = "Kozyr session, paced at 500"

# Each is given the URL of an empty database.
CONTENDERS: dict[str, Callable[[str], AbstractContextManager[Contender]]] = {
    "Kozyr gateway": lambda url: kozyr_on(url, "--transport", "gateway"),
    COLYSEUS: lambda url: peer("colyseus"),
    "Kozyr session": lambda url: kozyr_on(url, "--transport", "session"),
    IN_MEMORY: lambda url: peer("boardgame.io"),
    "Kozyr unary": lambda url: kozyr_on(url, "--transport", "unary"),
    ON_POSTGRES: partial(peer, "boardgame.io"),
    PACED: lambda url: kozyr_on(url, "--transport", "session", "--rate", 500),
}
RATIOS = [
    ("Kozyr session", ON_POSTGRES, 10),
    ("Kozyr session", IN_MEMORY, 1.0),
    ("Kozyr gateway", COLYSEUS, 0.7),
    ("Kozyr unary", ON_POSTGRES, 4),
]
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
                url = postgres.new_database()
                with start(url) as contender:
                    empty = stored_bytes(postgres, url) if name == "Kozyr gateway" else None
                    figures = measure(contender, postgres, MATCHES, SECONDS)
                    if empty is not None:
                        grown = stored_bytes(postgres, url) - empty
                        stored.append(100 * grown / figures["moves_with_warm_up"])
                    if not round_number and name in ("Kozyr session", IN_MEMORY, COLYSEUS):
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
    peers = ", ".join(f"{name} {number(traffic[name])}" for name in (IN_MEMORY, COLYSEUS))
    targets = [
        *(
            at_least(f"{ours} ÷ {theirs}", rates[ours] / rates[theirs], goal)
            for ours, theirs, goal in RATIOS
        ),
        at_most(f"{PACED}: p99 ms", median(of(PACED, "p99_ms")), 25),
        at_most(
            f"Bytes to a session's client for each move ({peers})", traffic["Kozyr session"], 300
        ),
        at_most("kB stored for 100 moves, with indexes and the feed", stored / 1000, 25),
    ]
    publish("targets", ["", "measured", "target", "met"], targets)
    del rates[PACED]
    draw_chart(rates, {name: name.startswith("Kozyr") for name in rates})


def at_least(what: str, measured: float, goal: float) -> list[str]:
    return [what, number(measured), f"at least {goal:,}", "yes" if measured >= goal else "**no**"]


def at_most(what: str, measured: float, goal: float) -> list[str]:
    return [what, number(measured), f"at most {goal:,}", "yes" if measured <= goal else "**no**"]


if __name__ == "__main__":
    main()
