"""An honest tenant's latency, alone and beside ten greedy players (P8)."""

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from benchmarks.rig import Figures, Kozyr, kozyr_on
from kozyr.runtime.matches.projections import change_for
from kozyr.store.engines.postgres import Postgres
from tests.support.log_builder import LogBuilder
from tests.support.postgres import PostgresServer

MATCHES, RATE, SECONDS, WARM_UP = 50, 200, 20, 3


def honest_play(postgres: PostgresServer, tenant: str, greed: str | None) -> Figures:
    """The greedy players are in the tenant `default`, and `greed` is their kind."""
    flags = "--transport", "session", "--rate", RATE, "--tenant", tenant
    with (
        kozyr_on(postgres.new_database(), *flags) as kozyr,
        _greedy_players(kozyr, greed) if greed else nullcontext(),
    ):
        figures = kozyr.load(kozyr.address, MATCHES, SECONDS, WARM_UP)
        began = time.perf_counter()
        kozyr.server.stop()
        return figures | {"stop_s": time.perf_counter() - began}


@contextmanager
def _greedy_players(kozyr: Kozyr, kind: str) -> Iterator[None]:
    """At the lowest priority, since real ones would not run on the server's own cores."""
    finished = asyncio.run(_store_long_match(kozyr.url))
    program = ["nice", "-n", "19", sys.executable, "-m", "benchmarks.greedy_players"]
    with subprocess.Popen(
        [*program, kozyr.address, str(kozyr.server.data_dir), finished, kind],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as players:
        if players.stdout is None or not players.stdout.readline():
            raise RuntimeError("The greedy players did not start")
        yield
        print("The greedy players got", json.loads(players.communicate()[0]), flush=True)


async def _store_long_match(url: str) -> str:
    """Of about 5,000 versions."""
    builder, database, before = LogBuilder(rules={"deals": 50}).fill().play(), Postgres(url), None
    for version in builder.versions:
        change = change_for(before, version)
        # It is listed only once it is over, or the server would find it overdue.
        await database.append([change if version.match.over else change._replace(listing=None)])
        before = version.match
    await database.close()
    return str(builder.match.terms.match_id)
