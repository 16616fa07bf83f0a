"""A database as a running node uses it: with group commit, and failing fast while it is away."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Concatenate, ParamSpec

from sqlalchemy import Connection

from kozyr.concurrency.listeners import Listeners
from kozyr.store.archive.reading import Archive
from kozyr.store.engines.database import (
    ConnectionLost,
    Database,
    StoreError,
    StoreUnavailable,
    T,
)
from kozyr.store.engines.group_commit import GroupCommit
from kozyr.store.engines.prepared import PreparedQuery, Rows
from kozyr.store.last_writes import LastWrites
from kozyr.store.log.changes import Change
from kozyr.store.log.entries import has_row
from kozyr.store.write_proofs import prove_room, prove_writable

P = ParamSpec("P")

RETRY_SECONDS = 0.25
ATTEMPTS = 3  # of one query, whose connections keep dying although the database is there
PROBE_SECONDS = 2

logger = logging.getLogger(__name__)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.archive = Archive()
        self.available = True
        self.outages = 0
        self.on_loss = Listeners[[]]()
        self.on_return = Listeners[[]]()
        self.before_return: list[Callable[[], Awaitable[None]]] = []  # these use `database`
        self.last_writes = LastWrites()
        self.commits = GroupCommit(self._append_batch)
        self._unprobed: ConnectionLost | None = None
        self._probing: asyncio.Task[None] | None = None
        self._recovery: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """A node that starts may be the first to come after an outage."""
        await self.database.write(prove_writable)

    def require_available(self) -> None:
        if not self.available:
            raise StoreUnavailable("The database is away")

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`query` is called with a connection, and then these arguments."""
        return await self._guarded(lambda: self.database.read(lambda c: query(c, *args, **kwargs)))

    async def fetch(self, query: PreparedQuery, values: Mapping[str, Any]) -> Rows:
        return await self._guarded(lambda: self.database.fetch(query, values))

    async def write(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        may_have_committed = False

        def noting_its_end(connection: Connection) -> T:
            nonlocal may_have_committed
            result = query(connection, *args, **kwargs)
            may_have_committed = True
            return result

        work = partial(self.database.write, noting_its_end)
        return await self._guarded(work, may_repeat=lambda: not may_have_committed)

    def append(self, change: Change) -> asyncio.Future[bool]:
        """True once it is committed; false if the version was taken. One at a time for a match."""
        self.require_available()
        return self.commits.add(change)

    async def _append_batch(self, changes: Sequence[Change]) -> set[str]:
        attempts = 0

        async def attempt() -> set[str]:
            nonlocal attempts
            attempts += 1
            winners = await self.database.append(changes)
            if attempts > 1:  # a version may have been taken by the attempt whose answer was lost
                for match_id, row, *_ in changes:
                    if match_id not in winners and await has_row(self.database, match_id, row):
                        winners.add(match_id)
            return winners

        winners = await self._guarded(attempt)
        for match_id, row, *_ in changes:
            if match_id in winners:
                self.last_writes.entry = match_id, row.version, (row.hash_prefix or b"").hex()
                break
        return winners

    async def _guarded(
        self, work: Callable[[], Awaitable[T]], may_repeat: Callable[[], bool] = lambda: True
    ) -> T:
        self.require_available()
        outages, attempts_left = self.outages, ATTEMPTS
        while True:
            try:
                result = await work()
            except ConnectionLost as error:
                if outages == self.outages:
                    self._doubt(error)
                await self._require_no_outage_since(outages)
                attempts_left -= 1
                if not (attempts_left and may_repeat()):
                    raise
            except StoreUnavailable as error:
                if outages == self.outages:  # else this is a straggler of an outage already seen
                    self.lose(error)
                raise
            else:
                await self._require_no_outage_since(outages)
                return result

    async def _require_no_outage_since(self, outages: int) -> None:
        """Work may have run on a restarted primary, which shows commits that the standby lacks."""
        if self._probing is not None:
            await asyncio.shield(self._probing)
        if outages != self.outages:
            raise StoreUnavailable("The database went away meanwhile")

    def _doubt(self, error: ConnectionLost) -> None:
        self._unprobed = error
        self._probing = self._probing or asyncio.create_task(self._probe())

    async def _probe(self) -> None:
        """A dead connection is no outage if the same server at once commits on a new one."""
        while (error := self._unprobed) is not None and self.available:
            self._unprobed, outages = None, self.outages
            try:
                async with asyncio.timeout(PROBE_SECONDS):
                    await self.database.write_on_new_connection(prove_writable)
            except Exception:
                if outages == self.outages:
                    self.lose(error)
            else:
                logger.info("A connection to %s was lost, and is replaced", self.database.name)
        self._probing = None

    def lose(self, error: StoreUnavailable) -> None:
        logger.warning("%s", error)
        self.available = False
        self.outages += 1
        self.commits.fail_waiting(error)
        self._recovery = asyncio.create_task(self._recover())
        self.on_loss.tell()

    async def _recover(self) -> None:
        await self.commits.finish()
        complaint = ""
        while not self.available:
            try:
                await self.database.reconnect()
                await self.database.write(prove_room)
                await self.database.write(prove_writable)
                for check in self.before_return:
                    await check()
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
        self.on_return.tell()

    async def close(self) -> None:
        await self.commits.finish()
        if self._probing is not None:
            await self._probing
        if self._recovery is not None:
            self._recovery.cancel()
            with suppress(asyncio.CancelledError):
                await self._recovery
        await self.database.close()
