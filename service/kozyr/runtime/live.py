"""The matches that are in memory, each with its queue of work and its watchers."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, Protocol, TypeVar

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.entries import Moment
from kozyr.match.model import Actor, Match

T = TypeVar("T")

# Called once, with a job's result or its error. It must not raise.
Done = Callable[[T | Exception], None]


class Watcher(Protocol):
    def deliver(self, moment: Moment) -> None: ...
    def end(self, error: Exception) -> None: ...


class LiveMatch:
    """Only the job at the head of its queue reads or changes its state."""

    __slots__ = (
        "checks",
        "jobs",
        "latest",
        "match_id",
        "outages",
        "requests",
        "watchers",
        "worker",
    )

    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self.latest: Moment | None = None
        self.requests: dict[Actor, dict[str, int]] = {}  # the version that each request id made
        self.checks = 0  # how often a look at the log's head has begun
        self.outages = 0  # how many the store had seen when this was loaded
        self.watchers: dict[Watcher, None] = {}
        self.jobs: deque[tuple[Callable[[LiveMatch], Awaitable[Any]], Done[Any]]] = deque()
        self.worker: asyncio.Task[None] | None = None

    @property
    def match(self) -> Match | None:
        return self.latest.match if self.latest else None

    def accept(self, moment: Moment, actor: Actor, request_id: str) -> None:
        """Take in a version that is committed, and only now show it (P1)."""
        self.latest = moment
        if request_id:
            self.requests.setdefault(actor, {})[request_id] = moment.match.version
        for watcher in list(self.watchers):
            watcher.deliver(moment)

    def forget(self, error: Exception) -> None:
        self.latest, self.requests = None, {}
        self.cut_off_watchers(error)

    def cut_off_watchers(self, error: Exception) -> None:
        for watcher in list(self.watchers):
            watcher.end(error)


class LiveMatches:
    """A bounded cache. A match with work or watchers stays; the limits on those bound it."""

    def __init__(self, capacity: int, queue_limit: int) -> None:
        self._capacity = capacity
        self._queue_limit = queue_limit
        self._matches: dict[str, LiveMatch] = {}
        self._idle: OrderedDict[str, None] = OrderedDict()
        self.queued = 0

    def __len__(self) -> int:
        return len(self._matches)

    def __iter__(self) -> Iterator[LiveMatch]:
        return iter(list(self._matches.values()))

    def get(self, match_id: str) -> LiveMatch | None:
        return self._matches.get(match_id)

    def enqueue(
        self, match_id: str, job: Callable[[LiveMatch], Awaitable[T]], done: Done[T]
    ) -> None:
        """The job runs in the match's own task, so a caller who hangs up cannot cut it short."""
        if self.queued >= self._queue_limit:
            raise Refusal(Reason.OVERLOADED, "The server has too much to do", retry_after=0.5)
        live = self._matches.get(match_id)
        if live is None:
            live = self._matches[match_id] = LiveMatch(match_id)
        self.queued += 1
        live.jobs.append((job, done))
        if live.worker is None:
            self._idle.pop(match_id, None)
            live.worker = asyncio.create_task(self._work(live))

    async def run(self, match_id: str, job: Callable[[LiveMatch], Awaitable[T]]) -> T:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def done(result: T | Exception) -> None:
            if answer.cancelled():
                return
            if isinstance(result, Exception):
                answer.set_exception(result)
            else:
                answer.set_result(result)

        self.enqueue(match_id, job, done)
        return await answer

    async def _work(self, live: LiveMatch) -> None:
        while live.jobs:
            job, done = live.jobs.popleft()
            try:
                result = await job(live)
            except Exception as error:
                result = error
            self.queued -= 1
            done(result)
        live.worker = None
        self.release(live)

    def release(self, live: LiveMatch) -> None:
        if live.worker is not None or live.watchers:
            return
        if live.latest is None or live.latest.match.over:
            del self._matches[live.match_id]
        else:
            self._idle[live.match_id] = None
        while self._idle and len(self._matches) > self._capacity:
            del self._matches[self._idle.popitem(last=False)[0]]

    async def drain(self) -> None:
        while workers := [live.worker for live in self if live.worker is not None]:
            await asyncio.wait(workers)
