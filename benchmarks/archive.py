"""What the archive saves and costs: python -m benchmarks.archive [MATCHES]"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.old_matches import fill
from benchmarks.report import number, publish, spread
from benchmarks.rig import Kozyr
from kozyr.client import Client, Refused
from kozyr.match.times import DAY
from kozyr.node.archiving.job import NICENESS
from kozyr.node.keyring import Keyring
from kozyr.node.process import ServerProcess
from kozyr.store.engines.postgres import Postgres
from tests.support.postgres import PostgresServer
from tests.support.servers import token

ROUNDS, SECONDS = 3, 12
DAYS, MATCHES_A_DAY = 12, 500  # of the steady load
OPENED = 300  # matches of each kind
LOAD = "--transport", "websocket", "--rate", 400
TABLES = 200


class Site:
    def __init__(self, postgres: PostgresServer, name: str, folder: Path) -> None:
        self.postgres, self.name, self.folder = postgres, name, folder
        self.flags = "--database-url", postgres.url(name), "--archive-url", str(folder / "archive")
        self.server = ServerProcess(folder, *self.flags)

    def sql(self, statement: str) -> str:
        return str(self.postgres.sql(statement, self.name))

    def add_matches(self, count: int, days_ago: int) -> None:
        async def work() -> None:
            database, now = Postgres(self.postgres.url(self.name)), int(time.time()) * 1000
            await fill(database, Keyring(self.folder).signers()[-1], count, now - days_ago * DAY)
            await database.close()

        asyncio.run(work())

    def serve_a_while(self) -> None:
        """A node makes the keys and the tables, and numbers the events."""
        with self.server:
            while self.sql("SELECT 1 FROM outbox LIMIT 1"):
                time.sleep(1)

    def archiver(self, *flags: str) -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-m", "kozyr.cli", "archive", "--data-dir", str(self.folder)]
        return subprocess.Popen(["nice", "-n", str(NICENESS), *command, *self.flags, *flags])

    def bytes_in_database(self, *tables: str) -> int:
        chosen = f"AND relname IN ({', '.join(map(repr, tables))})" if tables else ""
        own = f"relkind = 'r' AND relnamespace = 'public'::regnamespace {chosen}"
        return int(self.sql(f"SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE {own}"))


def p99_of_moves(site: Site) -> float:
    """In a tenant of its own."""
    kozyr = Kozyr(site.server, "")
    kozyr.flags = [*LOAD, "--tenant", "load"]
    p99 = kozyr.load(kozyr.address, TABLES, SECONDS, warm_up=3)["p99_ms"]
    abort_the_load(site)
    return p99


def abort_the_load(site: Site) -> None:
    """Or the clocks and bots of its tables would slow the next round."""
    left = site.sql("SELECT encode(match_id, 'hex') FROM matches WHERE check_at IS NOT NULL")
    with Client(site.server.address, token(site.folder, "shop", "platform", tenant="load")) as shop:
        for match_id in left.split():
            with suppress(Refused):  # it has ended meanwhile
                shop.matches.abort_match(match_id=match_id, reason="The round is over")


def opening_ms(site: Site) -> tuple[float, float]:
    """Of a match that the node has not cached, from the database and from the archive in turns."""
    chosen = (
        "SELECT encode(match_id, 'hex') FROM matches WHERE tenant = 'default' AND archived IS {}"
    )
    kinds = [
        site.sql(f"{chosen.format(state)} ORDER BY random() LIMIT {OPENED}").split()
        for state in ("NULL", "TRUE")
    ]
    times: list[list[float]] = [[], []]
    with Client(site.server.address, token(site.folder, "clerk", "auditor")) as client:
        for pair in zip(*kinds, strict=True):
            for match_id, own in zip(pair, times, strict=True):
                began = time.perf_counter()
                client.matches.get_match(match_id=match_id)
                own.append(1000 * (time.perf_counter() - began))
    return median(times[0]), median(times[1])


def megabytes_and_cpu_seconds(process: "subprocess.Popen[bytes]") -> tuple[float, float]:
    usage = os.wait4(process.pid, 0)[2]
    return usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime


def log_under_steady_load(site: Site) -> list[str]:
    """Its megabytes after each day, if three days are kept. The vacuum stands in for autovacuum."""
    site.serve_a_while()
    sizes = []
    for days_ago in range(DAYS, 0, -1):
        site.add_matches(MATCHES_A_DAY, days_ago)
        site.archiver("--older-than", f"{days_ago + 2}d").wait()
        site.sql("VACUUM entries")
        sizes.append(number(site.bytes_in_database("entries") / 1e6))
    return sizes


def measure(site: Site, count: int, steady: list[str]) -> None:
    before = site.bytes_in_database()
    alone, beside = [], []
    with site.server:
        for _ in range(ROUNDS):
            alone.append(p99_of_moves(site))
            archiver = site.archiver("--older-than", "30d")
            beside.append(p99_of_moves(site))
            archiver.kill()
            early_memory, _ = megabytes_and_cpu_seconds(archiver)
        live, archived = opening_ms(site)
    left = int(
        site.sql("SELECT count(*) FROM matches WHERE tenant = 'default' AND archived IS NULL")
    )
    memory, seconds = megabytes_and_cpu_seconds(site.archiver("--older-than", "30d"))
    in_files = sum(file.stat().st_size for file in site.folder.glob("archive/*/*/*"))
    site.sql("VACUUM FULL")
    # Only the load's own matches still have entries. Their other rows count by their share.
    after = site.bytes_in_database() - site.bytes_in_database("entries")
    share = count / int(site.sql("SELECT count(*) FROM matches"))
    feed = site.bytes_in_database("feed")
    rows = [
        ["Bytes a match in the database, before", number(before / count)],
        ["Bytes a match in the archive", number(in_files / count)],
        ["Bytes a match left in the database", number(after * share / count)],
        ["The same, once its events have expired", number((after - feed) * share / count)],
        ["ms to open a match from the database, median", number(live)],
        ["ms to open a match from the archive, median", number(archived)],
        [f"p99 ms of a move at {TABLES} tables", spread(alone)],
        ["The same beside the archiver", spread(beside)],
        ["ms of the archiver's CPU for a match", number(1000 * seconds / left)],
        ["The archiver's peak MB after 15 seconds", number(early_memory)],
        ["The archiver's peak MB over all the rest", number(memory)],
        [f"MB of log after each day of {MATCHES_A_DAY} matches, keeping three", ", ".join(steady)],
    ]
    publish("archive", ["", "measured"], rows)


def main(count: int) -> None:
    with PostgresServer() as postgres, tempfile.TemporaryDirectory() as folder:
        for name in ("steady", "old"):
            postgres.sql(f"CREATE DATABASE {name}")
        steady = log_under_steady_load(Site(postgres, "steady", Path(folder, "steady")))
        site = Site(postgres, "old", Path(folder, "old"))
        site.serve_a_while()
        site.add_matches(count, days_ago=40)
        site.serve_a_while()
        measure(site, count, steady)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
