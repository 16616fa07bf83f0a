"""Instructions for each move: python -m benchmarks.instructions [match|node] [--previous FOLDER]

The counts do not depend on what else the machine is doing, so they show a change of 1%.
"""

import asyncio
import random
import re
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from benchmarks.instructions.callgrind import Counted, under_callgrind
from benchmarks.instructions.rounds import Rounds
from benchmarks.report import number, publish
from benchmarks.rig import Figures
from tests.support.postgres import PostgresServer

Sql = Callable[[str], str]

MATCHES = 40
JOBS_ARE_DONE = """SELECT NOT EXISTS (TABLE outbox)
    AND NOT EXISTS (SELECT match_id FROM matches EXCEPT SELECT match_id FROM match_incidents)"""
WITHOUT_TIMEOUTS = ("--max-silence-seconds", 3600, "--database-timeout-seconds", 0)


def match_code(python: Path) -> Figures:
    with under_callgrind(python, "match_code.py") as counted:
        ask, answers = counted.process.stdin, counted.process.stdout
        assert answers is not None
        moves, figures = int(answers.readline()), {}
        counted.start_counting()
        print(file=ask, flush=True)
        for stage in answers:
            figures[f"Match code: {stage.strip()}"] = counted.take_count() / moves
            print(file=ask, flush=True)
    return figures


def whole_node(python: Path) -> Figures:
    with PostgresServer() as postgres, tempfile.TemporaryDirectory() as folder:
        url = postgres.new_database(empty=True)
        flags = ["--data-dir", folder, "--database-url", url, *WITHOUT_TIMEOUTS]
        flags += ["--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"]
        with under_callgrind(python, "held_node.py", "serve", *flags) as node:
            sql = partial(postgres.sql, database=url.rpartition("/")[2])
            counts, moves = asyncio.run(play_in_rounds(node, Path(folder), sql))
    counts["in all"] = sum(counts.values())
    return {f"Node: {stage}": count / moves for stage, count in counts.items()}


def run_jobs(node: Counted, sql: Sql) -> None:
    """Until the feed and the journal have all that the matches left for them."""
    node.process.send_signal(signal.SIGUSR1)
    while sql(JOBS_ARE_DONE) != "t":
        time.sleep(0.05)
    node.process.send_signal(signal.SIGUSR2)


async def play_in_rounds(node: Counted, data_dir: Path, sql: Sql) -> tuple[Figures, int]:
    lines = (re.search(r"(?:gRPC +|http://)(\S+)", line) for line in node.process.stdout or ())
    addresses = (found[1] for found in lines if found)
    place = data_dir, node.process.pid, next(addresses), next(addresses)
    random.seed(0)
    warm_up = Rounds(*place, (f"bench-warmup-{table:05}-0" for table in range(MATCHES)))
    for stage in (warm_up.create, warm_up.join, warm_up.watch, warm_up.play, warm_up.leave):
        await stage()
    run_jobs(node, sql)
    await asyncio.sleep(1)
    node.start_counting()
    rounds = Rounds(*place, (f"bench-000000-{table:05}-0" for table in range(MATCHES)))
    counts: Figures = {}
    for name, step in (
        ("creating the match", rounds.create),
        ("two sockets, sign-ins and joins", rounds.join),
        ("opening two watches", rounds.watch),
    ):
        await step()
        counts[name] = node.take_count()
    moves = await rounds.play()
    counts["the moves"] = node.take_count()
    await rounds.leave()
    counts["closing the sockets"] = node.take_count()
    run_jobs(node, sql)
    counts["the feed, ratings and journal"] = node.take_count()
    return counts, moves


@click.command()
@click.argument("part", type=click.Choice(["match", "node"]), required=False)
@click.option("--previous", type=Path, help="A built release to compare with.")
def main(part: str | None, previous: Path | None) -> None:
    """A whole comparison is written into the manual, and anything less is only printed."""
    pythons = [Path(sys.executable), *([previous / ".venv/bin/python"] if previous else [])]
    parts = {"match": [match_code], "node": [whole_node], None: [match_code, whole_node]}[part]
    rows = []
    for measure in parts:
        now, *before = map(measure, pythons)
        for stage, count in now.items():
            compared = [(each[stage] / 1000, count / each[stage]) for each in before]
            rows.append([stage, *map(number, (count / 1000, *sum(compared, ())))])
    if previous and not part:
        publish("instructions", ["thousands a move", "now", "0.2.0", "ratio"], rows)
    else:
        print("\n".join(" | ".join(row) for row in rows))


if __name__ == "__main__":
    main()
