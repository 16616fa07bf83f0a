"""What grows with the job, and how fast: python -m benchmarks.growth [PART…]"""

import asyncio
import os
import subprocess
import sys
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from operator import truediv
from statistics import median

import uvloop

from benchmarks.cluster import load_behind_haproxy
from benchmarks.crowd import idle_and_reconnecting, spectating
from benchmarks.fairness import honest_play
from benchmarks.report import number, publish, spread
from benchmarks.rig import Figures, Kozyr, kozyr_on, measure, resident_bytes
from kozyr.client import AsyncClient
from kozyr.node.open_files import allow_many_sockets
from kozyr.runtime.matches.rows import replay_rows
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.store.engines.postgres import Postgres
from kozyr.store.log.entries import LogRow, rows_after
from kozyr.v1.match_pb2 import STATUS_FINISHED
from tests.support.postgres import PostgresServer
from tests.support.servers import token

ROUNDS = int(os.environ.get("ROUNDS", "3"))
STEADY_MINUTES = int(os.environ.get("STEADY_MINUTES", "5"))
SECONDS = 8


class Series(defaultdict[tuple[str, str], list[float]]):
    """Each figure of each case, over the rounds."""

    def __init__(self) -> None:
        super().__init__(list)

    def add(self, case: str, figures: Figures) -> None:
        print(case, figures, flush=True)
        for name, value in figures.items():
            self[case, name].append(value)


def live(postgres: PostgresServer) -> None:
    cases = {f"{count:,} matches": (count, 0) for count in (100, 1000, 10_000)}
    cases["1,000 matches, commits 5 ms slower"] = 1000, 5000
    series = Series()
    for _ in range(ROUNDS):
        for case, (matches, delay) in cases.items():
            url = f"{postgres.new_database()}?commit_delay={delay}&commit_siblings=0"
            with kozyr_on(url, "--transport", "gateway", "--stagger") as kozyr:
                series.add(case, measure(kozyr, postgres, matches, SECONDS, warm_up=2))
    rows = [
        [
            case,
            spread(series[case, "moves_per_s"]),
            spread(series[case, "p50_ms"]),
            number(sum(series[case, "errors"])),
        ]
        for case in cases
    ]
    publish("live", ["`gateway` with", "moves a second", "p50 ms", "errors"], rows)


def crowd(postgres: PostgresServer) -> None:
    series, transports = Series(), ("websocket", "session")
    for _ in range(ROUNDS):
        for transport in transports:
            with kozyr_on(postgres.new_database(), "--transport", transport) as kozyr:
                series.add(transport, uvloop.run(spectating(kozyr, 1000)))
            with kozyr_on(postgres.new_database(), "--transport", transport) as kozyr:
                series.add(transport, uvloop.run(idle_and_reconnecting(kozyr, 10_000, 5000)))
    lines = {
        "kB for each of 10,000 idle players": "idle_kb",
        "Seconds until 5,000 clients that reconnect at once all have their table": "reconnect_s",
        "Attempts that they had to repeat": "retries",
        "Server CPU µs for each of 1,000 spectators and each move": "cpu_us",
        "ms until the last of them has a move": "last_ms",
    }
    rows = [[line, *(spread(series[t, key]) for t in transports)] for line, key in lines.items()]
    publish("crowd", ["", "WebSocket", "gRPC"], rows)


def nodes(postgres: PostgresServer) -> None:
    cases = {
        "1": (1, True),
        "4, routed by match": (4, True),
        "4, each socket at random": (4, False),
    }
    series = Series()
    for _ in range(ROUNDS):
        for case, (size, routed) in cases.items():
            series.add(case, load_behind_haproxy(postgres, size, routed, 2 * SECONDS))
    rows = [
        [
            case,
            spread(series[case, "moves_per_s"]),
            spread(series[case, "server_cpu_us"]),
            spread(list(map(truediv, series[case, "server_cpu_us"], series["1", "server_cpu_us"]))),
            spread(series[case, "entries_in_a_commit"]),
            number(sum(series[case, "errors"])),
        ]
        for case in cases
    ]
    header = ["nodes", "moves a second", "CPU µs a move", "÷ one node", "entries in a commit"]
    publish("nodes", [*header, "errors"], rows)


def greed(postgres: PostgresServer) -> None:
    cases = {
        "Alone": ("honest", None),
        "Greedy calls in another tenant": ("honest", "calls"),
        "Greedy calls and matches in another tenant": ("honest", "matches"),
        "Greedy calls in the same tenant": ("default", "calls"),
        "Greedy calls and matches in the same tenant": ("default", "matches"),
    }
    series = Series()
    for _ in range(ROUNDS):
        for case, (tenant, kind) in cases.items():
            series.add(case, honest_play(postgres, tenant, kind))
    quiet = median(series["Alone", "p99_ms"])
    rows = [
        [
            case,
            spread(series[case, "p50_ms"]),
            spread(series[case, "p99_ms"]),
            number(median(series[case, "p99_ms"]) / quiet),
            number(sum(series[case, "errors"]) + sum(series[case, "new_matches_put_off"])),
            spread(series[case, "stop_s"]),
        ]
        for case in cases
    ]
    header = ["", "p50 ms", "p99 ms", "p99 ÷ alone", "refusals", "seconds to stop on SIGTERM"]
    publish("greed", header, rows)


def log(postgres: PostgresServer) -> None:
    """The steady run also makes the big log."""
    with kozyr_on(postgres.new_database()) as small, kozyr_on(postgres.new_database()) as big:
        steady(big)
        sizes = [fill(postgres, small, 100_000), fill(postgres, big, 1_000_000)]
        series = Series()
        for _ in range(ROUNDS):
            for case, kozyr in (("small", small), ("big", big)):
                series.add(case, asyncio.run(reading(kozyr)))
        for _ in range(ROUNDS):
            for case, kozyr in (("small", small), ("big", big)):
                series.add(
                    case, {"Moves a second": measure(kozyr, postgres, 100, 5, 1)["moves_per_s"]}
                )
    names = [name for case, name in series if case == "small"]
    rows = [[name, spread(series["small", name]), spread(series["big", name])] for name in names]
    publish("log", ["", *(f"from {size:,} entries" for size in sizes)], rows)


def steady(kozyr: Kozyr) -> None:
    memory = []
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(kozyr.load, kozyr.address, 100, 60 * STEADY_MINUTES + 1, 0)
        while wait([running], timeout=60).not_done:
            memory.append(number(resident_bytes(kozyr.pid) / 1e6))
    figures = running.result()
    minutes = [str(minute + 1) for minute in range(len(memory))]
    load = f"MB at {number(figures['moves_per_s'])} moves a second, with {figures['errors']} errors"
    publish("steady", ["after minute", *minutes], [[load, *memory]])


def fill(postgres: PostgresServer, kozyr: Kozyr, wanted: int) -> int:
    """Play until the log has so many entries, and say how many it has."""
    database = kozyr.url.rpartition("/")[2]
    while (entries := int(postgres.sql("SELECT count(*) FROM entries", database))) < wanted:
        kozyr.load(kozyr.address, 100, 12, 0)
    return entries


def client_of(kozyr: Kozyr) -> AsyncClient:
    return AsyncClient(
        kozyr.server.address, partial(token, kozyr.server.data_dir, "shop", "platform")
    )


async def reading(kozyr: Kozyr) -> Figures:
    async def timed(call: Callable[[], Awaitable[object]]) -> float:
        began = time.perf_counter()
        await call()
        return 1000 * (time.perf_counter() - began)

    async with client_of(kozyr) as shop:
        finished = partial(shop.matches.list_matches, statuses=[STATUS_FINISHED])
        matches = (await finished(page_size=200)).matches
        calls: dict[str, Sequence[Callable[[], Awaitable[object]]]] = {
            "ms to load a finished match": [
                partial(shop.matches.get_match, match_id=m.match_id) for m in matches
            ],
            "ms to list 50 finished matches": [finished] * 200,
            "ms to list 3 of a player's matches": [
                partial(shop.matches.list_matches, player_ids=[m.seats[0].player_id], page_size=3)
                for m in matches
            ],
            "ms for a page of the leaderboard": [
                partial(shop.players.list_leaderboard, game="durak")
            ]
            * 200,
        }
        return {name: median([await timed(call) for call in own]) for name, own in calls.items()}


def alone(postgres: PostgresServer) -> None:
    """Folding and auditing, each on one core."""
    with kozyr_on(postgres.new_database()) as kozyr:
        entries = fill(postgres, kozyr, 100_000)
        logs = asyncio.run(fetch_logs(kozyr))
        kozyr.server.stop()  # the audit still needs its keys
        audit = kozyr.command("audit", "--database-url", kozyr.url)
        folded, audited = [], []
        for _ in range(ROUNDS):
            began = time.perf_counter()
            for match_id, stored in logs.items():
                deque(replay_rows(WrappingKeys().open_log(match_id, stored)), maxlen=0)
            folded.append(sum(map(len, logs.values())) / (time.perf_counter() - began))
            began = time.perf_counter()
            subprocess.run(
                ["taskset", "-c", "0", *map(str, audit)], check=True, capture_output=True
            )
            audited.append(entries / (time.perf_counter() - began))
    rows = [
        [
            "Decrypting, decoding and folding fetched entries, with the hash chain checked",
            spread(folded),
        ],
        ["`kozyr audit`, from its start to its exit", spread(audited)],
    ]
    publish("alone", ["", "entries a second"], rows)


async def fetch_logs(kozyr: Kozyr) -> dict[str, list[LogRow]]:
    async with client_of(kozyr) as shop:
        listed = await shop.matches.list_matches(statuses=[STATUS_FINISHED], page_size=200)
    database = Postgres(kozyr.url)
    ids = [match.match_id for match in listed.matches]
    logs = {match_id: await rows_after(database, match_id, 0, 10_000) for match_id in ids}
    await database.close()
    return logs


if __name__ == "__main__":
    allow_many_sockets()
    parts = {part.__name__: part for part in (alone, live, crowd, nodes, greed, log)}
    with PostgresServer() as server:
        for name in sys.argv[1:] or parts:
            parts[name](server)
