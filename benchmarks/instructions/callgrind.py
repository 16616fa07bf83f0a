"""A process under callgrind, whose instructions are counted one stage at a time."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path


class Counted:
    def __init__(self, process: "subprocess.Popen[str]", folder: Path) -> None:
        self.process = process
        self._dumps = (folder / f"counts.{number}" for number in count(1))

    def start_counting(self) -> None:
        self._control("--instr=on")

    def take_count(self) -> int:
        """The instructions since the last count, in all threads, and outside the kernel."""
        self._control("--dump")
        (total,) = re.findall(r"^totals: (\d+)", next(self._dumps).read_text(), re.MULTILINE)
        return int(total)

    def _control(self, order: str) -> None:
        command = ["callgrind_control", order, str(self.process.pid)]
        subprocess.run(command, check=True, capture_output=True)


@contextmanager
def under_callgrind(python: Path, script: str, *arguments: object) -> Iterator[Counted]:
    """The script is one of this folder's."""
    with tempfile.TemporaryDirectory() as folder:
        valgrind = ["valgrind", "--quiet", "--tool=callgrind", "--instr-atstart=no"]
        command = [*valgrind, f"--callgrind-out-file={folder}/counts", python]
        with subprocess.Popen(
            list(map(str, [*command, Path(__file__).with_name(script), *arguments])),
            env={**os.environ, "PYTHONHASHSEED": "0"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                yield Counted(process, Path(folder))
            finally:
                process.kill()
