"""`kozyr serve`, with the same deals in every run, and jobs only between SIGUSR1 and SIGUSR2.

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

running, held = asyncio.Event(), asyncio.Event()


def switch(on: asyncio.Event, off: asyncio.Event) -> None:
    off.clear()
    on.set()


async def while_released(job: Job) -> None:
    while True:
        await running.wait()
        task = asyncio.ensure_future(job())
        await held.wait()
        task.cancel()


def holding(jobs: list[Job]) -> object:
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, switch, running, held)
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR2, switch, held, running)
    return _running([partial(while_released, job) for job in jobs])


if __name__ == "__main__":
    with (
        patch("kozyr.node.wiring._running", holding),
        patch("kozyr.runtime.clocks.time_source.SystemTime.stall_limit", inf),
        patch("kozyr.runtime.matches.commands.secrets", SimpleNamespace(token_bytes=bytes)),
    ):
        runpy.run_module("kozyr.cli", run_name="__main__")
