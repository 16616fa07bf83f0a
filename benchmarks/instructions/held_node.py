"""`kozyr serve`, with its background jobs held until SIGUSR1, and the same deals in every run.

Callgrind slows a node fiftyfold, so whatever goes by the clock would outweigh the moves.
An earlier release's Python runs this file too, so it imports nothing else of the benchmarks.
"""

import asyncio
import runpy
import signal
from collections.abc import Awaitable, Callable
from functools import partial
from math import inf
from types import SimpleNamespace
from unittest.mock import patch

from kozyr.node.wiring import _running

Job = Callable[[], Awaitable[None]]

released = asyncio.Event()


async def when_released(job: Job) -> None:
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, released.set)
    await released.wait()
    await job()


def holding(jobs: list[Job]) -> object:
    return _running([partial(when_released, job) for job in jobs])


if __name__ == "__main__":
    with (
        patch("kozyr.node.wiring._running", holding),
        patch("kozyr.runtime.clocks.time_source.SystemTime.stall_limit", inf),
        patch("kozyr.runtime.matches.commands.secrets", SimpleNamespace(token_bytes=bytes)),
    ):
        runpy.run_module("kozyr.cli", run_name="__main__")
