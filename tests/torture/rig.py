"""The cluster under test. Every connection to or from a node, but for NATS, can be cut."""

import json
import shutil
import signal
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import asyncpg
import click

from kozyr.node.process import ServerProcess
from tests.support.daemons import Nats, PgBouncer
from tests.support.proxy import Proxy
from tests.support.servers import WrongClock, kozyr, token
from tests.support.small_disk import PostgresOnSmallDisk
from tests.torture.history import Log
from tests.torture.rows import whole_entries

NODES, POOLED_NODE = 3, 2
DATABASE = "torture"
START_RETRIES = 30
ROWS_OF_A_MATCH = (
    "SELECT version, body, hash_prefix, key_id, signature, annex, nonce, match_key"
    " FROM entries WHERE match_id = $1 ORDER BY version"
)
NODE_FLAGS = (
    *("--bot-pause-ms", "0", "--bot-workers", "0", "--log-format", "json"),
    *("--max-queued-updates", "200"),  # so that a stalled reader is cut off within seconds
    *("--database-timeout-seconds", "6"),  # so that the longer silences pass it
    *("--webhook-hosts", "127.0.0.1", "--max-webhook-seconds", "2"),
)
POSTGRES_SETTINGS = {
    "fsync": "off",  # processes crash here, never the machine, so it would change nothing
    "wal_keep_size": "256MB",
    "checkpoint_timeout": "1d",  # a checkpoint on a full disk stops Postgres
    "wal_retrieve_retry_interval": "100ms",
}


@contextmanager
def running_rig(synchronous):
    with ExitStack() as stack:
        yield Rig(stack, synchronous)


class Database(PostgresOnSmallDisk):
    """With a PgBouncer that drops its clients whenever Postgres stops, as the manual asks."""

    def __init__(self, standby_of=None):
        super().__init__(standby_of, **POSTGRES_SETTINGS)
        self.pooler = PgBouncer(self, pool_size=8)

    def start(self):
        super().start()
        self.pooler.start()

    def stop(self, mode="immediate"):
        super().stop(mode)
        self.pooler.stop()


class Rig:
    """Its methods block, so faults call them in a thread."""

    def __init__(self, stack, synchronous):
        self.data_dir = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.synchronous = synchronous
        self.surprises = []  # what a node did that it should not have
        self.primary = stack.enter_context(Database())
        self.primary.sql(f"CREATE DATABASE {DATABASE}")
        self.primary.wait_for_standby(synchronous)
        self.standby = stack.enter_context(Database(self.primary))
        self.nats = stack.enter_context(Nats())
        self.nodes, self.doors, self.clocks, self._database_links = [], [], [], []
        for number in range(NODES):
            pooled = number == POOLED_NODE
            links = {
                server: stack.enter_context(
                    Proxy(f"127.0.0.1:{(server.pooler if pooled else server).port}")
                )
                for server in (self.primary, self.standby)
            }
            hosts = ",".join(link.address for link in links.values())
            flags = ["--database-url", f"postgresql://kozyr@{hosts}/{DATABASE}"]
            flags += ["--nats-url", self.nats.url, *NODE_FLAGS, *["--pgbouncer"] * pooled]
            clock = WrongClock(self.data_dir / f"clock-{number}")
            node = stack.enter_context(ServerProcess(self.data_dir, *flags, env=clock.env))
            self.nodes.append(node)
            self.clocks.append(clock)
            self.doors.append(stack.enter_context(Proxy(node.address)))
            self._database_links.append(links)

    def token(self, subject, role="player", tenant="default"):
        return token(self.data_dir, subject, role, tenant, ttl=24 * 3600)

    def link_to_primary(self, node):
        return self._database_links[node][self.primary]

    def stop_node(self, node, how):
        status = self.nodes[node].stop(how)
        if status != (0 if how == signal.SIGTERM else -how):
            self.surprises.append(f"node {node} ended with status {status} after {how.name}")

    def start_node(self, node):
        """As a service manager would, since a node does not start without its database."""
        for _ in range(START_RETRIES):
            try:
                return self.nodes[node].start()
            except click.ClickException:
                time.sleep(1)
        return self.nodes[node].start()

    def fail_over(self):
        """Both servers are down. The standby takes over, and the old primary is made its copy."""
        self.standby.start()
        self.standby.promote()
        self.primary, self.standby = self.standby, self.primary
        for path in self.standby.data.iterdir():  # the folder itself is a mount point
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        self.standby.standby_of = self.primary
        self.standby.initialise()
        self.standby.start()

    async def read_logs(self, tenant):
        """Straight from the tables, with none of the server's code."""
        signing_key = bytes.fromhex((self.data_dir / "signing.keys").read_text())
        connection = await asyncpg.connect(self.primary.url(DATABASE))
        try:
            matches = await connection.fetch("SELECT DISTINCT match_id FROM entries")
            entries = {
                key.hex(): list(
                    whole_entries(key, await connection.fetch(ROWS_OF_A_MATCH, key), signing_key)
                )
                for (key,) in matches
            }
        finally:
            await connection.close()
        return {
            match_id: Log(own)
            for match_id, own in entries.items()
            if Log(own[:1]).bodies[0].events[0].created.tenant == tenant
        }

    def audit(self):
        url = self.primary.url(DATABASE)
        return kozyr("audit", "--json", "--data-dir", self.data_dir, "--database-url", url)

    def logged_errors(self):
        for number, node in enumerate(self.nodes):
            for line in node.log.read_text().splitlines():
                is_error = line.startswith("{") and json.loads(line)["level"] == "error"
                if is_error or line.startswith("Traceback"):
                    yield f"node {number} logged {line}"

    def copy_logs(self, folder):
        for number, node in enumerate(self.nodes):
            shutil.copy(node.log, folder / f"node-{number}.log")
        for server in (self.primary, self.standby):
            shutil.copy(server.folder / "log", folder / f"postgres-{server.port}.log")
