"""Starting the contenders, loading them, and reading what that cost. Linux only."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from kozyr.node.process import ServerProcess
from tests.support.postgres import PostgresServer

PEERS = Path(__file__).with_name("peers")

Figures = dict[str, float]


class Contender(Protocol):
    @property
    def address(self) -> str: ...
    @property
    def pid(self) -> int: ...
    def load(self, address: str, matches: int, seconds: float, warm_up: float) -> Figures: ...


def figures_of(command: list[object], folder: Path | None = None) -> Figures:
    done = subprocess.run(list(map(str, command)), cwd=folder, stdout=subprocess.PIPE, check=False)
    figures: Figures = json.loads(done.stdout)
    return figures


class Kozyr:
    """A server with its default settings."""

    def __init__(self, server: ServerProcess, url: str) -> None:
        self.server, self.url = server, url
        self.flags: list[object] = ["--transport", "gateway"]

    @property
    def address(self) -> str:
        """Where the load's players connect."""
        return self.server.http_address if "websocket" in self.flags else self.server.address

    @property
    def pid(self) -> int:
        return self.server.process.pid

    def command(self, *arguments: object) -> list[object]:
        return [sys.executable, "-m", "kozyr.cli", *arguments, "--data-dir", self.server.data_dir]

    def load(self, address: str, matches: int, seconds: float, warm_up: float) -> Figures:
        sizes = ["--matches", matches, "--seconds", seconds, "--warm-up", warm_up]
        grpc_address = self.server.address if "websocket" in self.flags else address
        where = ["--server", grpc_address, "--http-server", address]
        return figures_of(self.command("bench", "--json", *where, *sizes, *self.flags))


@contextmanager
def kozyr_on(url: str, *bench_flags: object) -> Iterator[Kozyr]:
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder), "--database-url", url) as server,
    ):
        kozyr = Kozyr(server, url)
        kozyr.flags = list(bench_flags) or kozyr.flags
        yield kozyr


class Peer:
    def __init__(self, name: str, process: "subprocess.Popen[str]") -> None:
        self._name, self.pid = name, process.pid
        port = next(line for line in process.stdout or () if line.startswith("port ")).split()[1]
        self.address = f"127.0.0.1:{port}"

    def load(self, address: str, matches: int, seconds: float, warm_up: float) -> Figures:
        port = address.rpartition(":")[2]
        return figures_of(["node", "load.js", self._name, port, matches, warm_up, seconds], PEERS)


@contextmanager
def peer(name: str, *url: str) -> Iterator[Peer]:
    with subprocess.Popen(
        ["node", "serve.js", name, *url],
        cwd=PEERS,
        env={**os.environ, "NODE_ENV": "production"},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            yield Peer(name, process)
        finally:
            process.kill()


def cpu_seconds(pid: int) -> float:
    """Of a process and all its children, living or not."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except (FileNotFoundError, ProcessLookupError):
        return 0
    own = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    return own + sum(cpu_seconds(int(child)) for child in children)


def resident_bytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")


def measure(
    contender: Contender, postgres: PostgresServer, matches: int, seconds: float, warm_up: float = 3
) -> Figures:
    """CPU is counted over the whole run, with its warm-up and the setting up of its matches."""
    postmaster = int((postgres.data / "postmaster.pid").read_text().split()[0])
    pids = {"server_cpu_us": contender.pid, "postgres_cpu_us": postmaster}
    before = {name: cpu_seconds(pid) for name, pid in pids.items()}
    figures = contender.load(contender.address, matches, seconds, warm_up)
    for name, pid in pids.items():
        figures[name] = 1e6 * (cpu_seconds(pid) - before[name]) / figures["moves_with_warm_up"]
    return figures
