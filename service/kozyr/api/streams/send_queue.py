"""The replies that wait for one stream's reader. Nobody who adds one ever waits for that reader."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager

from kozyr.api.auth.tokens import Caller, expired_token
from kozyr.api.errors import shutting_down
from kozyr.core.refusals import Refusal
from kozyr.match.encoder.replies import Reply

# Replies in one message: few enough to stay under the 4 MiB that clients accept by default.
BATCH = 250
# A platform's gateway carries thousands of watches, which one commit can all move on at once.
ROOM_FOR_EACH_WATCH = 4
LONGEST_STREAM_SECONDS = 30 * 24 * 3600

Closer = Callable[[Refusal], None]


class SendQueue:
    __slots__ = ("_batches", "_error", "_limit", "_queued", "_room", "_wake", "closed", "watches")

    def __init__(self, limit: int) -> None:
        self.closed = False
        self.watches = 0
        self._limit = limit
        self._queued = 0
        self._batches: deque[list[Reply]] = deque()
        self._error: Refusal | None = None
        self._wake: asyncio.Future[None] | None = None
        self._room: asyncio.Event | None = None

    @property
    def stalled(self) -> bool:
        return self._queued >= self._limit + ROOM_FOR_EACH_WATCH * self.watches

    def send(self, tag: int, kind: str, message: bytes) -> None:
        if self.closed:
            return
        if not self._batches or len(self._batches[-1]) >= BATCH:
            self._batches.append([])
            self._wake_reader()
        self._queued += 1
        self._batches[-1].append((tag, kind, message))

    async def room(self) -> None:
        """For producers that can wait, and that leave room for those that cannot."""
        while 2 * self._queued >= self._limit:
            self._room = self._room or asyncio.Event()
            await self._room.wait()

    def close(self, error: Refusal | None = None) -> None:
        """What is queued is still sent."""
        if not self.closed:
            self.closed, self._error = True, error
            self._wake_reader()

    async def batches(self) -> AsyncGenerator[list[Reply]]:
        while self._batches or not self.closed:
            if not self._batches:
                self._wake = asyncio.get_running_loop().create_future()
                await self._wake
                continue
            batch = self._batches.popleft()
            self._queued -= len(batch)
            if self._room is not None:
                self._room.set()
                self._room = None
            yield batch
        if self._error is not None:
            raise self._error

    def _wake_reader(self) -> None:
        if self._wake is not None and not self._wake.done():
            self._wake.set_result(None)


class OpenStreams:
    """A stream ends when its token does, or its node."""

    def __init__(self) -> None:
        self._ends: set[Closer] = set()
        self._stopped = False

    @contextmanager
    def until_it_must_end(self, caller: Caller, end: Closer) -> Iterator[None]:
        if self._stopped:
            raise shutting_down()
        lifetime = min(caller.expires_at - time.time(), LONGEST_STREAM_SECONDS)
        expiry = asyncio.get_running_loop().call_later(lifetime, lambda: end(expired_token()))
        self._ends.add(end)
        try:
            yield
        finally:
            expiry.cancel()
            self._ends.discard(end)

    def end_all(self) -> None:
        self._stopped = True
        for end in list(self._ends):
            end(shutting_down())
