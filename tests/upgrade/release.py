"""The programs of another release."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from kozyr.node.process import ServerProcess

QUICK_BOTS = "--bot-pause-ms", "0", "--bot-think-ms", "5"


class Release(NamedTuple):
    checkout: Path

    def server(self, data_dir, *flags):
        server = ServerProcess(data_dir, *QUICK_BOTS, *flags)
        server.python = str(self.checkout / ".venv/bin/python")
        return server

    def python(self, *arguments):
        command = [self.checkout / ".venv/bin/python", *arguments]
        return subprocess.run(command, capture_output=True, text=True, env={})

    def kozyr(self, *arguments):
        return self.python("-m", "kozyr.cli", *arguments)
