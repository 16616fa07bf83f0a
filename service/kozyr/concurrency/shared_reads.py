"""Many callers who want the same thing from the database at once."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from kozyr.concurrency.keyed_locks import KeyedLocks

Key = TypeVar("Key", bound=Hashable)
T = TypeVar("T")


class SharedReads(Generic[Key, T]):
    """Each key has one read under way, and whoever comes meanwhile shares the next. So unlike a
    cache, it never gives what was read before its caller asked."""

    def __init__(self, read: Callable[[Key], Awaitable[T]]) -> None:
        self._read = read
        self._under_way = KeyedLocks()
        self._next: dict[Key, asyncio.Task[T]] = {}

    async def __call__(self, key: Key) -> T:
        if (reading := self._next.get(key)) is None:
            reading = self._next[key] = asyncio.create_task(self._read_in_turn(key))
            reading.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(reading)

    async def _read_in_turn(self, key: Key) -> T:
        async with self._under_way[key]:
            del self._next[key]
            return await self._read(key)
