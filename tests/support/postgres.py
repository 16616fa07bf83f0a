"""A real, throwaway Postgres."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from scripts.find_postgres import require
from tests.support.templates import migrate_template


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def unprivileged(folder):
    """Servers will not run as root, so root runs them as `nobody`, who is given the folder."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def url_of_all(servers, database):
    """A URL with several hosts, of which a node uses the one that takes writes."""
    hosts = ",".join(f"127.0.0.1:{server.port}" for server in servers)
    return f"postgresql://kozyr@{hosts}/{database}"


class PostgresServer:
    """With `standby_of`, it streams from that server until it is promoted."""

    def __init__(self, standby_of=None, **settings):
        self.standby_of = standby_of
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="kozyr-postgres-"))
        self.data = self.folder / "data"
        self.settings = {
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "''",
            "max_connections": 200,
            **settings,
        }
        self._programs = require()
        self._user = unprivileged(self.folder)
        if self._user and not all(p.stat().st_mode & 1 for p in self._programs.resolve().parents):
            # `nobody` cannot reach a checkout in root's home, nor the programs installed there.
            shutil.copytree(self._programs.parent, self.folder / "programs", symlinks=True)
            self._programs = self.folder / "programs/bin"

    def run(self, program, *arguments):
        command = [self._programs / program, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, **self._user
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}")
        return done.stdout

    def initialise(self, *flags):
        if self.standby_of is not None:
            source = self.standby_of.url()
            self.run(
                "pg_basebackup", "-d", source, "-D", self.data, "-RN", "--checkpoint=fast", *flags
            )
            return
        self.run(
            "initdb",
            "-D",
            self.data,
            "-U",
            "kozyr",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-sync",
            *flags,
        )

    def start(self):
        options = " ".join(f"-c {name}={value}" for name, value in self.settings.items())
        log = self.folder / "log"
        self.run(
            "pg_ctl", "start", "-w", "-D", self.data, "-l", log, "-o", f"-p {self.port} {options}"
        )

    def stop(self, mode="immediate"):
        self.run("pg_ctl", "stop", "-w", "-D", self.data, "-m", mode)

    def wait_for_standby(self, wait=True):
        """Whether commits wait for a standby. A standby made later inherits this."""
        self.sql(f"ALTER SYSTEM SET synchronous_standby_names = '{'*' if wait else ''}'")
        self.sql("SELECT pg_reload_conf()")

    @contextmanager
    def frozen(self):
        """Like a host that has dropped off the network: nothing is refused, nor answered."""
        postmaster = int((self.data / "postmaster.pid").read_text().split()[0])
        os.kill(postmaster, signal.SIGSTOP)
        children = subprocess.check_output(["pgrep", "-P", str(postmaster)]).split()

        def signal_children(number):
            for child in children:
                with suppress(ProcessLookupError):
                    os.kill(int(child), number)

        signal_children(signal.SIGSTOP)
        try:
            yield
        finally:
            signal_children(signal.SIGCONT)
            os.kill(postmaster, signal.SIGCONT)

    def promote(self):
        self.run("pg_ctl", "promote", "-w", "-D", self.data)

    def url(self, database="postgres"):
        return f"postgresql://kozyr@127.0.0.1:{self.port}/{database}"

    def sql(self, statement, database="postgres"):
        return self.run("psql", "-XAtq", "-d", self.url(database), "-c", statement).strip()

    def new_database(self, empty=False):
        """The URL of a migrated one, on which no node has served."""
        name = f"test_{secrets.token_hex(6)}"
        self.sql(f"CREATE DATABASE {name} TEMPLATE {'template1' if empty else self._template}")
        return self.url(name)

    @cached_property
    def _template(self):
        self.sql("CREATE DATABASE migrated")
        migrate_template(self.url("migrated"))
        return "migrated"

    def __enter__(self):
        self.initialise()
        self.start()
        return self

    def __exit__(self, *error):
        if (self.data / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)
