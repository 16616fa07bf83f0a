"""The cluster under test. Every connection to or from a node, but for NATS, can be cut."""

import json
import os
import secrets
import shutil
import signal
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import asyncpg
import click

from kozyr.node.keyring import KEY_BYTES, SIGNING_KEYS_FILE, TOKEN_KEY_FILE
from kozyr.node.process import ServerProcess
from scripts.find_postgres import require
from tests.support.daemons import Nats, PgBouncer
from tests.support.proxy import Proxy
from tests.support.servers import WrongClock, kozyr, token
from tests.support.small_disk import PostgresOnSmallDisk
from tests.torture.history import Log
from tests.torture.rows import whole_entries, with_archived_rows

NODES, POOLED_NODE = 3, 2
DATABASE = "torture"
START_RETRIES = 30
KEY_FILES = (TOKEN_KEY_FILE, SIGNING_KEYS_FILE)
# The key files that are right, and those that are another deployment's. The rest are missing.
WRONG_KEYS = [
    ([TOKEN_KEY_FILE], [SIGNING_KEYS_FILE]),
    ([SIGNING_KEYS_FILE], [TOKEN_KEY_FILE]),
    ([TOKEN_KEY_FILE], []),
    ([], []),
]
ROWS_OF_A_MATCH = (
    "SELECT version, body, hash_prefix, key_id, signature, annex, nonce, match_key"
    " FROM entries WHERE match_id = $1 ORDER BY version"
)
MATCHES = (
    "SELECT match_id, name, start, length"
    " FROM (SELECT match_id FROM entries UNION SELECT match_id FROM archived_matches) AS known"
    " LEFT JOIN archived_matches USING (match_id) LEFT JOIN archive_files USING (file_id)"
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
def running_rig(synchronous, previous):
    with ExitStack() as stack:
        yield Rig(stack, synchronous, previous)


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
    """Its nodes begin on the previous release. Its methods block, so call them in a thread."""

    def __init__(self, stack, synchronous, previous):
        self.data_dir = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.synchronous = synchronous
        self.casino = self.archiver = None  # processes that the run starts
        self.surprises = []  # what a node did that it should not have
        self.primary = stack.enter_context(Database())
        self.primary.sql(f"CREATE DATABASE {DATABASE}")
        self.primary.wait_for_standby(synchronous)
        self.standby = stack.enter_context(Database(self.primary))
        self.nats = stack.enter_context(Nats())
        self.nodes, self.doors, self.clocks, self._database_links = [], [], [], []
        self._flags = []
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
            # The previous release would refuse it as a flag.
            archive = {"KOZYR_ARCHIVE_URL": str(self.data_dir / "archive")}
            node = ServerProcess(self.data_dir, *flags, env=clock.env | archive)
            node.python = str(previous / ".venv/bin/python")
            self.nodes.append(stack.enter_context(node))
            self._flags.append(flags)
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

    def start_with_wrong_keys(self, node, keys):
        """In the place of a node that is stopped. While the database is away, it fails for that."""
        folder, (right, foreign) = Path(tempfile.mkdtemp(dir=self.data_dir)), keys
        for name in right:
            shutil.copy(self.data_dir / name, folder)
        for name in foreign:
            (folder / name).write_text(secrets.token_hex(KEY_BYTES))
        archive = "--archive-url", str(self.data_dir / "archive")
        misfit, said = ServerProcess(folder, *self._flags[node], *archive), ""
        misfit.address = self.nodes[node].address
        for _ in range(START_RETRIES):
            try:
                with misfit:
                    self.surprises.append(f"node {node} served with no right keys but {right}")
                    return
            except click.ClickException as error:
                if "The database needs keys that are not here" in (said := error.message):
                    break
                time.sleep(1)
        else:
            self.surprises.append(f"node {node} did not say that its keys are wrong: {said}")
        if made := [name for name in {*KEY_FILES} - {*right, *foreign} if (folder / name).exists()]:
            self.surprises.append(f"node {node} made a new {made} for a database that has keys")

    def fact(self, name):
        return self.primary.sql(f"SELECT value FROM facts WHERE name = '{name}'", DATABASE)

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

    async def read_logs(self, tenant, database=DATABASE, data_dir=None):
        """Straight from the tables and the archive's files, with none of the server's code."""
        signing_key = bytes.fromhex((self.data_dir / SIGNING_KEYS_FILE).read_text())
        connection = await asyncpg.connect(self.primary.url(database))
        try:
            entries, archive = {}, (data_dir or self.data_dir) / "archive"
            for key, *place in await connection.fetch(MATCHES):
                rows = await connection.fetch(ROWS_OF_A_MATCH, key)
                if place[0]:
                    rows = with_archived_rows(key, rows, archive, *place)
                entries[key.hex()] = list(whole_entries(key, rows, signing_key))
        finally:
            await connection.close()
        return {
            match_id: Log(own)
            for match_id, own in entries.items()
            if Log(own[:1]).bodies[0].events[0].created.tenant == tenant
        }

    def kozyr(self, *arguments, database=DATABASE, data_dir=None, link=None):
        url = (
            f"postgresql://kozyr@{link.address}/{database}" if link else self.primary.url(database)
        )
        where = "--data-dir", (folder := data_dir or self.data_dir), "--database-url", url
        env = {
            "PATH": f"{require()}:{os.environ['PATH']}",
            "KOZYR_ARCHIVE_URL": f"{folder}/archive",
        }
        return kozyr(*arguments, *where, env=env)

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
