"""The replies that wait for one stream's reader. Nobody who adds one ever waits for that reader."""

import asyncio
from collections.abc import AsyncGenerator

from kozyr.concurrency.futures import resolve
from kozyr.match.encoder.replies import Reply

# Replies in one message: few enough to stay under the 4 MiB that clients accept by default.
BATCH = 250
JSON_BATCH = 16  # JSON is slow to write, and a message is written at one go
# A platform's gateway carries thousands of watches, which one commit can all move on at once.
ROOM_FOR_EACH_WATCH = 4


class SendQueue:
    __slots__ = (
        "_batch_size",
        "_batches",
        "_limit",
        "_queued",
        "_room",
        "_wake",
        "closed",
        "error",
        "watches",
    )

    def __init__(self, limit: int, batch_size: int = BATCH) -> None:
        self.closed = False
        self.watches = 0
        self._limit = limit
        self._batch_size = batch_size
        self._queued = 0
        self._batches: list[list[Reply]] = []
        self.error: Exception | None = None
        self._wake: asyncio.Future[None] | None = None
        self._room: asyncio.Event | None = None

    @property
    def stalled(self) -> bool:
        return self._queued >= self._limit + ROOM_FOR_EACH_WATCH * self.watches

    def send(self, tag: int, kind: str, message: bytes) -> None:
        if self.closed:
            return
        if not self._batches or len(self._batches[-1]) >= self._batch_size:
            self._batches.append([])
            self._wake_reader()
        self._queued += 1
        self._batches[-1].append((tag, kind, message))

    async def room(self) -> None:
        """For producers that can wait, and that leave room for those that cannot."""
        while 2 * self._queued >= self._limit:
            self._room = self._room or asyncio.Event()
            await self._room.wait()

    def close(self, error: Exception | None = None) -> None:
        """What is queued is still sent."""
        if not self.closed:
            self.closed, self.error = True, error
            self._wake_reader()

    async def batches(self) -> AsyncGenerator[list[Reply]]:
        while self._batches or not self.closed:
            if not self._batches:
                self._wake = asyncio.get_running_loop().create_future()
                await self._wake
                continue
            batch = self._batches.pop(0)
            self._queued -= len(batch)
            if self._room is not None:
                self._room.set()
                self._room = None
            yield batch
        if self.error is not None:
            raise self.error

    def _wake_reader(self) -> None:
        """A turn later, since a move's answer follows its update, and can go with it."""
        if (wake := self._wake) is not None:
            self._wake = None
            wake.get_loop().call_soon(resolve, wake, None)
