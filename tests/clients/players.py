"""Each library's player program, run behind a proxy of its own."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache
from pathlib import Path

from tests.support.proxy import Proxy
from tests.support.servers import token

ROOT = Path(__file__).parents[2]
WAIT_SECONDS = 120

OVER_HTTP, IN_JSON = {"typescript", "dart", "csharp"}, {"dart", "csharp"}
# In the wire form of these requests, the byte after the match's id names the seed or the move.
BYTE_AFTER_THE_ID = {"join": b"\x32", "play": b"\x22"}


@cache
def command_of(name, checkout):
    """It builds the player first."""
    folder = checkout / "clients" / name
    if (folder / "Makefile").exists():
        subprocess.run(["make", "-C", folder, "build"], check=True)
    match name:
        case "python":
            python = sys.executable if checkout == ROOT else checkout / ".venv/bin/python"
            return [python, checkout / "tests/clients/player.py"]
        case "typescript":
            return ["node", folder / "dist/conformance/player.js"]
        case "go":
            return [folder / "build/player"]
        case "kotlin":
            built = folder / "target"
            libraries = (built / "classpath.txt").read_text()
            classes = f"{built}/classes:{built}/test-classes:{libraries}"
            return ["java", "-XX:TieredStopAtLevel=1", "-cp", classes, "conformance.PlayerKt"]
        case "dart":
            return ["dart", folder / "player.dart"]
        case "csharp":
            return ["dotnet", folder / "bin/Player.dll"]


class RecordingProxy(Proxy):
    def __init__(self, target):
        super().__init__(target)
        self.sent = bytearray()  # by its clients, without a WebSocket's masking

    def _spring(self, data):
        self.sent += data
        return super()._spring(data)


class Player:
    def __init__(self, name, server, match_id, session, checkout, **settings):
        """`settings` are added to its environment, and None takes one out."""
        self.name = name
        self.proxy = RecordingProxy(server.http_address if name in OVER_HTTP else server.address)
        self.seen = []
        self.cut_every = None  # versions
        self._command = command_of(name, checkout)
        self._match_id = match_id
        self._settings = {
            "KOZYR_SERVER": self.proxy.address,
            "KOZYR_TOKEN": token(server.data_dir, name),
            "KOZYR_MATCH": match_id,
            "KOZYR_SESSION": "1" if session else "",
            **settings,
        }
        self._sprung = threading.Event()

    def __enter__(self):
        self.proxy.__enter__()
        self._errors = tempfile.TemporaryFile("w+")
        settings = os.environ | self._settings
        self._process = subprocess.Popen(
            self._command,
            env={name: value for name, value in settings.items() if value is not None},
            stdout=subprocess.PIPE,
            stderr=self._errors,
        )
        self._reader = threading.Thread(target=self._read)
        self._reader.start()
        return self

    def lose_answer(self, call, hold):
        """The server gets its next such call, but it never hears. `hold` then keeps it out."""

        def spring():
            self.proxy.down = hold
            self.proxy.cut()
            self._sprung.set()
            return True

        self._sprung.clear()
        in_binary = b"\x12\x20" + self._match_id.encode() + BYTE_AFTER_THE_ID[call]
        self.proxy.lose_reply(f'"{call}":'.encode() if self.name in IN_JSON else in_binary, spring)

    def release(self):
        self.proxy.down = False

    def has_lost_answer(self):
        return self._sprung.is_set()

    def has_succeeded(self):
        return self._process.poll() == 0 and not self._reader.is_alive()

    def interrupt(self):
        self._process.send_signal(signal.SIGINT)

    def failure(self):
        """What it said, if it has failed."""
        if not self._process.poll():
            return None
        self._errors.seek(0)
        return f"{self.name} failed:\n{self._errors.read()}"

    def check(self):
        if failure := self.failure():
            raise AssertionError(failure)

    def __exit__(self, *error):
        self._process.kill()
        self._reader.join()
        self._process.communicate()
        self._errors.close()
        self.proxy.__exit__()

    def _read(self):
        for line in self._process.stdout:
            self.seen.append(json.loads(line))
            if self.cut_every and len(self.seen) % self.cut_every == 0:
                self.proxy.cut()


def wait_until(condition, players):
    """A player that fails would leave the others waiting, so that ends the wait."""
    deadline = time.monotonic() + WAIT_SECONDS
    while not condition():
        for player in players:
            player.check()
        assert time.monotonic() < deadline, {player.name: len(player.seen) for player in players}
        time.sleep(0.01)
