"""Letting commands gather, so that they are decided and committed together.

A commit costs as much as several moves. And a command that is decided between two of gRPC's calls
finds none of the rules in the processor's caches.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

ENOUGH = 24
LONGEST_WAIT_SECONDS = 0.008
FLAT_OUT = 0.75  # of the time
SAMPLE_SECONDS = 0.1


class Strain:
    """How hard this thread has lately been working."""

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        cpu_clock: Callable[[], float] = time.thread_time,
    ) -> None:
        self._clock, self._cpu_clock = clock, cpu_clock
        self._sampled_at, self._worked = clock(), cpu_clock()
        self._flat_out = False

    def flat_out(self) -> bool:
        if (elapsed := self._clock() - self._sampled_at) >= SAMPLE_SECONDS:
            worked = self._cpu_clock()
            self._flat_out = worked - self._worked > FLAT_OUT * elapsed
            self._sampled_at, self._worked = self._sampled_at + elapsed, worked
        return self._flat_out


class Gatherer(Generic[T]):
    """A node with time to spare gathers only within one turn of its loop. One that is flat out
    waits a moment for more, which costs less than the queue that it shortens."""

    def __init__(self, work: Callable[[list[T]], None], flat_out: Callable[[], bool]) -> None:
        self._work = work
        self._flat_out = flat_out
        self._gathered: list[T] = []
        self._timer: asyncio.TimerHandle | None = None

    def add(self, item: T) -> None:
        self._gathered.append(item)
        if len(self._gathered) == 1:
            loop = asyncio.get_running_loop()
            if self._flat_out():
                self._timer = loop.call_later(LONGEST_WAIT_SECONDS, self._hand_on)
            else:
                loop.call_soon(self._hand_on)
        elif len(self._gathered) == ENOUGH and self._timer is not None:
            self._timer.cancel()
            asyncio.get_running_loop().call_soon(self._hand_on)

    def _hand_on(self) -> None:
        gathered, self._gathered, self._timer = self._gathered, [], None
        self._work(gathered)
