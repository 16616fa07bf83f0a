"""A timeout that does not blame the other side for this process's own delays."""

import asyncio
from collections.abc import Callable

STEPS = 15


class Watchdog:
    """It waits in steps, so a pause or an overloaded event loop uses up only one of them."""

    def __init__(self, seconds: float, bark: Callable[[], None]) -> None:
        self._step_seconds = seconds / STEPS
        self._bark = bark
        self._wait(STEPS)

    def _wait(self, steps: int) -> None:
        if steps:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(self._step_seconds, self._wait, steps - 1)
        else:
            self._bark()

    def cancel(self) -> None:
        self._timer.cancel()
