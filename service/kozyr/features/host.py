"""What a node offers its features, and what they give it."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from kozyr.api.limits import Limits
from kozyr.api.streams.open_streams import OpenStreams
from kozyr.api.streams.watch import WatchContext
from kozyr.runtime.clocks.time_source import Time
from kozyr.runtime.cluster.peers import Peers
from kozyr.runtime.matches.matches import Matches
from kozyr.store.engines.database import StoreError
from kozyr.store.store import Store

Job = Callable[[], Coroutine[Any, Any, None]]  # runs until it is cancelled
Routine = Callable[[int], Awaitable[object]]


@dataclass
class Host:
    store: Store
    time: Time
    limits: Limits
    matches: Matches
    watches: WatchContext
    streams: OpenStreams
    peers: Peers | None
    # The RPC `GetMatch` is served by whichever of these has the method `get_match`.
    handlers: list[object] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    routines: list[Routine] = field(default_factory=list)  # what `every` repeats

    def every(self, interval: int, work: Routine) -> None:
        """Adds a job that is given the time. While the database is away, it misses its turn."""

        async def job() -> None:
            now = self.time.now()
            while True:  # the time may be set back meanwhile
                await self.time.sleep_until(min(now, self.time.now()) + interval)
                with suppress(StoreError):
                    await work(now := self.time.now())

        self.routines.append(work)
        self.jobs.append(job)
