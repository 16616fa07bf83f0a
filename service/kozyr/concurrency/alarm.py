"""Waiting for news from this node, while polling for news from the others."""

import asyncio
from contextlib import suppress


class Alarm:
    """It wakes one task. A ring is kept until that task next waits."""

    def __init__(self) -> None:
        self._rung = asyncio.Event()

    def ring(self) -> None:
        self._rung.set()

    async def wait(self, seconds: float | None) -> bool:
        """Whether it rang in that time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._rung.wait()
        rang = self._rung.is_set()
        self._rung.clear()
        return rang
