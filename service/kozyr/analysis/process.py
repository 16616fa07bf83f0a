"""A report is made in a process of its own, so that a node neither waits for it nor loads SciPy."""

import asyncio
import pickle
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from typing import NamedTuple

from kozyr.core.refusals import Reason, Refusal
from kozyr.store.log.entries import LogRow
from kozyr.v1.analysis_pb2 import Analysis

# With -P, no file in the working directory can pass for one of the modules.
COMMAND = sys.executable, "-P", "-m", "kozyr.analysis.worker"

Logs = dict[bytes, list[LogRow]]  # by the match's id


class Question(NamedTuple):
    topic: int
    players: tuple[str, ...]


class AnalysisProcess:
    """It is sent the question and then logs, as pickles. After a None it answers."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._answer: asyncio.Task[tuple[bytes, bytes]] | None = None

    async def add(self, message: Question | Logs) -> None:
        assert self._process.stdin is not None
        self._process.stdin.write(pickle.dumps(message))
        await self._process.stdin.drain()

    async def result(self, patience: float) -> Analysis | None:
        """None if it is not ready after so many seconds."""
        if self._answer is None:
            assert self._process.stdin is not None
            self._process.stdin.write(pickle.dumps(None))
            self._answer = asyncio.create_task(self._process.communicate())
        await asyncio.wait([self._answer], timeout=patience)
        if not self._answer.done():
            return None
        if self._process.returncode:
            raise RuntimeError(f"The report's process ended with {self._process.returncode}")
        return Analysis.FromString(self._answer.result()[0])


@asynccontextmanager
async def analysis_process(question: Question) -> AsyncIterator[AnalysisProcess]:
    if find_spec("scipy") is None:
        sentence = "Reports need SciPy on the server. Install Kozyr there with the extra {extra}"
        raise Refusal(Reason.EXTRA_NOT_INSTALLED, sentence, extra="kozyr[reports]")
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *COMMAND, stdin=pipe, stdout=pipe, start_new_session=True
    )
    try:
        running = AnalysisProcess(process)
        await running.add(question)
        yield running
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await asyncio.shield(process.wait())
