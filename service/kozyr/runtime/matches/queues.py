"""Each match's queue of jobs, which run one at a time."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from kozyr.concurrency.futures import resolve
from kozyr.concurrency.round_robin import RoundRobin
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.cache import MatchCache
from kozyr.runtime.matches.live import LiveMatch

T = TypeVar("T")

Job = Callable[[LiveMatch], Awaitable[T]]

# Matches start together once no other has got work for so many turns of the loop, or seconds.
QUIET_TURNS, QUIET = 8, 0.0015
LONGEST_WAIT = 0.02


class MatchQueues:
    """A match has a queue and a task only while it has work. Its callers take turns (P8)."""

    def __init__(self, cache: MatchCache) -> None:
        self._cache = cache
        self._loop = asyncio.get_running_loop()
        self._queues: dict[str, RoundRobin[tuple[Job[Any], asyncio.Future[Any], bool]]] = {}
        self._ready: list[LiveMatch] = []
        self._starter: asyncio.Task[None] | None = None
        self._workers: dict[str, asyncio.Task[None]] = {}

    def __contains__(self, match_id: str) -> bool:
        return match_id in self._queues

    def add(
        self, match_id: str, caller: Caller | None, job: Job[T], *, is_read: bool = False
    ) -> asyncio.Future[T]:
        """The job runs in the match's own task, so a caller who hangs up cannot cut it short.
        A read that has not begun by then is dropped."""
        if (queue := self._queues.get(match_id)) is None:
            queue = self._queues[match_id] = RoundRobin()
            self._ready.append(self._cache.pin(match_id))
            self._starter = self._starter or self._loop.create_task(self._start_together())
        answer: asyncio.Future[T] = self._loop.create_future()
        queue.push(caller and caller.key, (job, answer, is_read))
        return answer

    async def _start_together(self) -> None:
        """gRPC hands over calls one by one, and a commit costs as much as several moves. On a
        node with time to spare, these turns are empty and take microseconds."""
        began = last_came = now = time.monotonic()
        quiet_turns, count = 0, len(self._ready)
        while quiet_turns < QUIET_TURNS and now < min(last_came + QUIET, began + LONGEST_WAIT):
            await asyncio.sleep(0)
            quiet_turns, now = quiet_turns + 1, time.monotonic()
            if len(self._ready) > count:
                quiet_turns, count, last_came = 0, len(self._ready), now
        for live in self._ready:
            self._workers[live.match_id] = self._loop.create_task(self._work(live))
        self._ready, self._starter = [], None

    async def _work(self, live: LiveMatch) -> None:
        queue = self._queues[live.match_id]
        while queue:
            job, answer, is_read = queue.pop()
            if not (is_read and answer.cancelled()):
                try:
                    resolve(answer, await job(live))
                except Exception as error:
                    resolve(answer, error)
        del self._queues[live.match_id], self._workers[live.match_id]
        self.release(live)

    def release(self, live: LiveMatch) -> None:
        """Let the cache drop a match, unless it still has work or watchers."""
        if not live.watchers and live.match_id not in self._queues:
            self._cache.unpin(live)

    async def drain(self) -> None:
        while self._queues:
            await asyncio.wait([self._starter] if self._starter else list(self._workers.values()))
