"""Each match's queue of jobs, which run one at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from kozyr.concurrency.futures import resolve
from kozyr.concurrency.round_robin import RoundRobin
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.cache import MatchCache
from kozyr.runtime.matches.live import LiveMatch

T = TypeVar("T")

Job = Callable[[LiveMatch], Awaitable[T]]
Queue = RoundRobin[tuple[Job[Any], asyncio.Future[Any], bool]]


class MatchQueues:
    """A match has a queue and a task only while it has work. Its callers take turns (P8)."""

    def __init__(self, cache: MatchCache) -> None:
        self._cache = cache
        self._queues: dict[str, Queue] = {}
        self._workers: dict[str, asyncio.Task[None]] = {}

    def __contains__(self, match_id: str) -> bool:
        return match_id in self._queues

    def add(
        self, match_id: str, caller: Caller | None, job: Job[T], *, is_read: bool = False
    ) -> asyncio.Future[T]:
        """The job runs in the match's own task, so a caller who hangs up cannot cut it short.
        A read that has not begun by then is dropped."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if (queue := self._queues.get(match_id)) is None:
            queue = self._queues[match_id] = RoundRobin()
            work = self._work(self._cache.pin(match_id), queue)
            self._workers[match_id] = asyncio.create_task(work)
        queue.push(caller and caller.actor, (job, answer, is_read))
        return answer

    async def _work(self, live: LiveMatch, queue: Queue) -> None:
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
        while self._workers:
            await asyncio.wait(list(self._workers.values()))
