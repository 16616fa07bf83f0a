"""Group commit: whatever arrives during one commit goes into the next."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from sqlalchemy.exc import StatementError

from kozyr.concurrency.futures import resolve
from kozyr.concurrency.listeners import Listeners
from kozyr.store.log.changes import Change

BATCH_LIMIT = 1000

Waiting = list[tuple[Change, asyncio.Future[bool]]]


class Batch(NamedTuple):
    """One group commit."""

    size: int
    won: int
    seconds: float


class GroupCommit:
    def __init__(self, append: Callable[[Sequence[Change]], Awaitable[set[str]]]) -> None:
        self.on_batch = Listeners[[Batch]]()
        self._append = append
        self._waiting: Waiting = []
        self._committer: asyncio.Task[None] | None = None
        self._committing: Waiting = []

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, change: Change) -> asyncio.Future[bool]:
        won: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, won))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_all())
        return won

    def fail_waiting(self, error: Exception) -> None:
        waiting, self._waiting = self._waiting, []
        _fail(waiting, error)

    async def current_batch(self) -> None:
        """Wait until the commit that is under way has ended, in whatever way."""
        if self._committing:
            await asyncio.wait([self._committing[0][1]])

    async def finish(self) -> None:
        if self._committer is not None:
            await asyncio.shield(self._committer)

    async def _commit_all(self) -> None:
        while self._waiting:
            self._committing = self._waiting[:BATCH_LIMIT]
            del self._waiting[:BATCH_LIMIT]
            # Nodes that take their rows in the same order cannot deadlock.
            await self._commit(sorted(self._committing, key=lambda waiting: waiting[0].match_id))
        self._committing = []

    async def _commit(self, batch: Waiting) -> None:
        started = time.perf_counter()
        try:
            winners = await self._append([change for change, _ in batch])
        except Exception as error:
            if len(batch) > 1 and isinstance(error, StatementError):
                # The database has refused a row, which must not fail other people's moves (P8).
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
            else:
                _fail(batch, error)
            return
        for change, won in batch:
            resolve(won, change.match_id in winners)
        self.on_batch.tell(Batch(len(batch), len(winners), time.perf_counter() - started))


def _fail(batch: Waiting, error: Exception) -> None:
    for _, won in batch:
        resolve(won, error)
