"""A server in a process of its own, for commands that were given none."""

import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import click

STOP_SECONDS = 30


class ServerProcess:
    """It takes free ports at its first start, and the same ones at a restart."""

    python = sys.executable  # whose Kozyr it runs

    def __init__(self, data_dir: Path, *flags: str, env: Mapping[str, str] | None = None) -> None:
        self.data_dir = data_dir
        self.address = "127.0.0.1:0"
        self.http_address = "127.0.0.1:0"
        self.log = data_dir / f"server-{secrets.token_hex(4)}.log"
        self.process: subprocess.Popen[str]
        self._flags = flags
        # The user's own settings must not send a throwaway match to a real database.
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith("KOZYR_")
        }
        self._env = {**inherited, **(env or {})}

    def start(self) -> Self:
        command = [self.python, "-m", "kozyr.cli", "serve", "--data-dir", str(self.data_dir)]
        command += ["--listen", self.address, "--http-listen", self.http_address, *self._flags]
        self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, env=self._env
            )
        try:
            self._read_addresses()
        except BaseException:  # Ctrl-C too, or the server would be left behind
            self.stop()
            raise
        return self

    def _read_addresses(self) -> None:
        welcome = ""
        for line in self.process.stdout or ():
            welcome += line
            if found := re.search(r"gRPC +(\S+).*\n +Web +\w+://(\S+)\n", welcome):
                self.address, self.http_address = found.groups()
                return
        raise click.ClickException(f"The server did not start: {self.log.read_text().strip()}")

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Gives its exit status."""
        self.process.send_signal(how)
        try:
            self.process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
        if self.process.stdout is not None:
            self.process.stdout.close()
        return self.process.wait()

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()


@contextmanager
def temporary_server(*flags: str) -> Iterator[ServerProcess]:
    with (
        tempfile.TemporaryDirectory(prefix="kozyr-") as folder,
        ServerProcess(Path(folder), *flags) as server,
    ):
        yield server
