"""The time, as something that tests can replace."""

import asyncio
import time
from typing import Protocol


class Time(Protocol):
    def now(self) -> int:
        """Milliseconds since 1970."""

    async def sleep_until(self, instant: int) -> None: ...


class SystemTime:
    def now(self) -> int:
        return time.time_ns() // 1_000_000

    async def sleep_until(self, instant: int) -> None:
        await asyncio.sleep(max(0, instant - self.now()) / 1000)
