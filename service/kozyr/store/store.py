"""A database as a running node uses it: with group commit, and failing fast while it is away."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import StatementError

from kozyr.store.engines.database import Database, Query, StoreError, StoreUnavailable, T
from kozyr.store.engines.prepared import PreparedQuery, Rows
from kozyr.store.log.changes import Change
from kozyr.store.shared_values import set_shared_value

BATCH_LIMIT = 1000
RETRY_SECONDS = 0.25

logger = logging.getLogger(__name__)

# Is told once whether the change won its version, or the error. It must not raise.
Settle = Callable[[bool | Exception], None]
Waiting = list[tuple[Change, Settle]]


class Batch(NamedTuple):
    """One group commit."""

    size: int
    won: int
    seconds: float


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.available = True
        self.outages = 0
        self.on_loss: list[Callable[[], None]] = []
        self.on_return: list[Callable[[], None]] = []
        self.on_batch: list[Callable[[Batch], None]] = []
        self._waiting: Waiting = []
        self._committer: asyncio.Task[None] | None = None
        self._recovery: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """A node that starts may be the first to come after an outage."""
        await self.database.write(_prove_writable)

    def require_available(self) -> None:
        if not self.available:
            raise StoreUnavailable("The database is away")

    async def read(self, query: Query[T]) -> T:
        return await self._guarded(lambda: self.database.read(query))

    async def fetch(self, query: PreparedQuery, values: Mapping[str, Any]) -> Rows:
        return await self._guarded(lambda: self.database.fetch(query, values))

    async def write(self, query: Query[T]) -> T:
        return await self._guarded(lambda: self.database.write(query))

    def append(self, change: Change) -> asyncio.Future[bool]:
        """True once it is committed; false if the version was taken. One at a time for a match."""
        won: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.submit(change, partial(resolve, won))
        return won

    def submit(self, change: Change, settle: Settle) -> None:
        """As `append`, without a future to wait for it."""
        self.require_available()
        self._waiting.append((change, settle))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_all())

    async def _commit_all(self) -> None:
        """Whatever arrives during one commit goes into the next."""
        while self._waiting:
            batch, self._waiting = self._waiting[:BATCH_LIMIT], self._waiting[BATCH_LIMIT:]
            # Nodes that take their rows in the same order cannot deadlock.
            await self._commit(sorted(batch, key=lambda waiting: waiting[0].match_id))
        self._committer = None

    async def _commit(self, batch: Waiting) -> None:
        changes, started = [change for change, _ in batch], time.perf_counter()
        try:
            winners = await self._guarded(partial(self.database.append, changes))
        except Exception as error:
            if len(batch) > 1 and isinstance(error, StatementError):
                # The database has refused a row, which must not fail other people's moves (P8).
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
            else:
                _fail(batch, error)
            return
        _settle_soon(batch, [change.match_id in winners for change in changes])
        for listener in self.on_batch:
            listener(Batch(len(batch), len(winners), time.perf_counter() - started))

    async def _guarded(self, work: Callable[[], Awaitable[T]]) -> T:
        self.require_available()
        outages = self.outages
        try:
            result = await work()
        except StoreUnavailable as error:
            if outages == self.outages:  # else this is a straggler of an outage already seen
                self._lose(error)
            raise
        if outages != self.outages:
            # It may have run on a restarted primary, which shows commits that the standby lacks.
            raise StoreUnavailable("The database went away meanwhile")
        return result

    def _lose(self, error: StoreUnavailable) -> None:
        logger.warning("%s", error)
        self.available = False
        self.outages += 1
        waiting, self._waiting = self._waiting, []
        _fail(waiting, error)
        self._recovery = asyncio.create_task(self._recover())
        for listener in self.on_loss:
            listener()

    async def _recover(self) -> None:
        if self._committer is not None:
            await asyncio.shield(self._committer)
        complaint = ""
        while not self.available:
            try:
                await self.database.reconnect()
                await self.database.write(_prove_writable)
                self.available = True
            except Exception as error:
                if str(error) != complaint:  # it fails four times a second
                    complaint = str(error)
                    if isinstance(error, StoreError):
                        logger.warning("%s", error)
                    else:
                        logger.exception("The database failed in an unexpected way")
                await asyncio.sleep(RETRY_SECONDS)
        logger.info("%s is back", self.database.name)
        for listener in self.on_return:
            listener()

    async def close(self) -> None:
        if self._committer is not None:
            await self._committer
        if self._recovery is not None:
            self._recovery.cancel()
            with suppress(asyncio.CancelledError):
                await self._recovery
        await self.database.close()


def _fail(batch: Waiting, error: Exception) -> None:
    _settle_soon(batch, [error] * len(batch))


def _settle_soon(batch: Waiting, outcomes: Sequence[bool | Exception]) -> None:
    """Not at once, so that the next batch is on its way while this one is published."""

    def settle_all() -> None:
        for (_, settle), outcome in zip(batch, outcomes, strict=True):
            settle(outcome)

    asyncio.get_running_loop().call_soon(settle_all)


def resolve(answer: asyncio.Future[T], result: T | Exception) -> None:
    if answer.cancelled():
        return
    if isinstance(result, Exception):
        answer.set_exception(result)
    else:
        answer.set_result(result)


def _prove_writable(connection: Connection) -> None:
    """Only a real commit shows that all that is visible has reached the standby too."""
    set_shared_value(connection, "last_recovery", secrets.token_hex(8))
