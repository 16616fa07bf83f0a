"""The matches that are in memory, each with its queue of work and its watchers."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any, Protocol, TypeVar

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.model import Actor, CommandEnvelope, Match
from kozyr.match.version import MatchVersion
from kozyr.store.store import resolve

T = TypeVar("T")

# Called once, with a job's result or its error. It must not raise.
Done = Callable[[T | Exception], None]


class Watcher(Protocol):
    def deliver(self, version: MatchVersion) -> None: ...
    def end(self, error: Exception) -> None: ...


class LiveMatch:
    """Only whoever has made it busy reads or changes its state."""

    __slots__ = (
        "busy",
        "checks",
        "jobs",
        "latest",
        "match_id",
        "outages",
        "requests",
        "watchers",
    )

    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self.latest: MatchVersion | None = None
        self.requests: dict[Actor, dict[str, int]] = {}  # the version that each request id made
        self.checks = 0  # how often a look at the log's head has begun
        self.outages = 0  # how many the store had seen when this was loaded
        self.watchers: dict[Watcher, None] = {}
        self.jobs: deque[tuple[Callable[[LiveMatch], Awaitable[Any]], Done[Any]]] = deque()
        self.busy = False

    @property
    def match(self) -> Match | None:
        return self.latest.match if self.latest else None

    def version_made_by(self, envelope: CommandEnvelope) -> int | None:
        earlier = self.requests.get(envelope.actor)
        return earlier.get(envelope.request_id) if earlier else None

    def accept(self, version: MatchVersion) -> None:
        """Take in a version that is committed, and only now show it (P1)."""
        self.latest = version
        actor, _, request_id = version.envelope
        if request_id:
            self.requests.setdefault(actor, {})[request_id] = version.number
        for watcher in list(self.watchers):
            watcher.deliver(version)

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
        self._workers: set[asyncio.Task[None]] = set()
        self._drained: asyncio.Event | None = None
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
        if not live.busy:
            live.busy = True
            self._idle.pop(match_id, None)
            self._start_worker(live)

    async def run(self, match_id: str, job: Callable[[LiveMatch], Awaitable[T]]) -> T:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.enqueue(match_id, job, partial(resolve, answer))
        return await answer

    def hold(self, match_id: str) -> LiveMatch | None:
        """For work that needs no task: a cached match that was idle, until `let_go`."""
        live = self._matches.get(match_id)
        if live is None or live.busy or self.queued >= self._queue_limit:
            return None
        live.busy = True
        self.queued += 1
        self._idle.pop(match_id, None)
        return live

    def let_go(self, live: LiveMatch) -> None:
        self.queued -= 1
        if live.jobs:
            self._start_worker(live)
        else:
            self._rest(live)

    def hand_over(
        self, live: LiveMatch, job: Callable[[LiveMatch], Awaitable[T]], done: Done[T]
    ) -> None:
        """Instead of `let_go`: the work goes on as a job, ahead of those that came after it."""
        live.jobs.appendleft((job, done))
        self._start_worker(live)

    def _start_worker(self, live: LiveMatch) -> None:
        worker = asyncio.create_task(self._work(live))
        self._workers.add(worker)
        worker.add_done_callback(self._workers.discard)

    async def _work(self, live: LiveMatch) -> None:
        while live.jobs:
            job, done = live.jobs.popleft()
            try:
                result = await job(live)
            except Exception as error:
                result = error
            self.queued -= 1
            done(result)
        self._rest(live)

    def _rest(self, live: LiveMatch) -> None:
        live.busy = False
        self.release(live)
        if self._drained is not None and not self.queued:
            self._drained.set()

    def release(self, live: LiveMatch) -> None:
        if live.busy or live.watchers:
            return
        if live.latest is None or live.latest.match.over:
            del self._matches[live.match_id]
        else:
            self._idle[live.match_id] = None
        while self._idle and len(self._matches) > self._capacity:
            del self._matches[self._idle.popitem(last=False)[0]]

    async def drain(self) -> None:
        while self.queued:
            self._drained = asyncio.Event()
            await self._drained.wait()
