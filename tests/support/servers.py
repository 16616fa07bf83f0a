"""Real servers for tests: in the test's own event loop, or as processes."""

import asyncio
import heapq
import itertools
import math
import os
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

from kozyr.api.auth.tokens import Tokens, make_caller
from kozyr.api.limits import Limits
from kozyr.api.transport.addresses import Address
from kozyr.node.databases import DatabaseSettings
from kozyr.node.keyring import Keyring
from kozyr.node.server_settings import ServerSettings
from kozyr.node.wiring import Config, running_node
from tests.support.templates import copy_sqlite_template

ANY_PORT = Address("127.0.0.1", 0)


def token(data_dir, subject, role="player", tenant="default", ttl=3600):
    caller = make_caller(tenant, role, subject, time.time() + ttl)
    return Tokens(Keyring(data_dir).key_for_tokens()).issue(caller)


@asynccontextmanager
async def node_at(data_dir, database_url=None, time=None, limits=None, server=None, **parts):
    """A node in this event loop. `limits` and `server` are dicts of settings."""
    defaults = {"listen": ANY_PORT, "http_listen": ANY_PORT, "bot_pause_ms": 0, "bot_workers": 0}
    keyring = Keyring(data_dir)
    if database_url is None and not (file := keyring.make_folder() / "kozyr.db").exists():
        copy_sqlite_template(file)
    config = Config(
        keyring=keyring,
        database=DatabaseSettings(database_url),
        server=ServerSettings(**defaults | (server or {})),
        # The tests' callers retry nothing, and on a busy machine their bursts wait long.
        limits=Limits(**{"max_accept_seconds": 60} | (limits or {})),
        **parts,
    )
    async with running_node(config, time) as node:
        yield node


def kozyr(*arguments, env=None, **options):
    """Run the command line, with no settings but those in `env`."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("KOZYR_")}
    command = [sys.executable, "-m", "kozyr.cli", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, env=clean | (env or {}), **options
    )


class ManualTime:
    """Time that moves only when a test moves it. A node counts as serving through its jumps."""

    skew = 0
    stall_limit = math.inf

    def __init__(self, now=1_800_000_000_000):
        self._now = now
        self._sleepers = []
        self._order = itertools.count()

    def now(self):
        return self._now

    async def sleep_until(self, instant):
        if instant > self._now:
            woken = asyncio.get_running_loop().create_future()
            heapq.heappush(self._sleepers, (instant, next(self._order), woken))
            await woken

    async def synchronise(self, store):
        pass

    def advance(self, milliseconds, wake=True):
        """Without `wake`, background loops sleep on, and the test calls `deadlines.sweep()`."""
        self._now += milliseconds
        while wake and self._sleepers and self._sleepers[0][0] <= self._now:
            woken = heapq.heappop(self._sleepers)[2]
            if not woken.done():
                woken.set_result(None)


async def eventually(condition, seconds=60):
    """Wait until an async function gives something true, and give that."""
    async with asyncio.timeout(seconds):
        while not (value := await condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return value


class WrongClock:
    """Give its `env` to a `ServerProcess`."""

    def __init__(self, file, seconds=0):
        self._file = file
        file.write_text(str(seconds))
        path = [str(Path(__file__).with_name("wrong_clock")), os.environ.get("PYTHONPATH")]
        self.env = {
            "CLOCK_ERROR_FILE": str(file),
            "PYTHONPATH": os.pathsep.join(filter(None, path)),
        }

    def set(self, server, seconds):
        (new := self._file.with_suffix(".new")).write_text(str(seconds))
        new.replace(self._file)
        server.process.send_signal(signal.SIGUSR1)
