"""The embedded database: one file, one writing thread, and every commit synced to disk."""

import asyncio
import fcntl
import os
import secrets
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, QueuePool, create_engine
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from kozyr.store.engines.database import Query, StoreError, StoreUnavailable, T
from kozyr.store.engines.prepared import PreparedQuery, Rows
from kozyr.store.log import tables
from kozyr.store.log.changes import COMPANIONS, Change, entry_row

READERS = 2
BUSY_SECONDS = 10
OLDEST_SQLITE = (3, 35)  # for RETURNING

_INSERT_ENTRIES = (
    insert(tables.entries).on_conflict_do_nothing().returning(tables.entries.c.match_id)
)
_INSERT_COMPANIONS = [
    (companion, companion.merge(insert(companion.table))) for companion in COMPANIONS
]


class Sqlite:
    shared = False
    read_only = False  # set it before the first query

    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            found, needed = sqlite3.sqlite_version, ".".join(map(str, OLDEST_SQLITE))
            advice = "Use a Python with a later one, or Postgres."
            raise StoreError(f"This Python has SQLite {found}, and Kozyr needs {needed}. {advice}")
        self.path = path
        self._real_path = path.resolve()
        self.name = f"SQLite at {path}"
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, hide_parameters=True
        )
        self._writer = ThreadPoolExecutor(1, "sqlite-writer")
        self._readers = ThreadPoolExecutor(READERS, "sqlite-reader")

    def _connect(self) -> sqlite3.Connection:
        if self.read_only:
            return self._connect_to_read()
        # The log holds the hands and seeds of matches that are still being played.
        if not self.path.exists():
            self.path.touch(mode=0o600)
        connection = sqlite3.connect(
            self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS does not flush the disk without it
        return connection

    def _connect_to_read(self) -> sqlite3.Connection:
        """Not with `mode=ro`, which would leave an empty write-ahead log behind."""
        self.path.stat()  # for an error that says why
        uri = f"{self.path.absolute().as_uri()}?mode=rw"
        connection = sqlite3.connect(
            uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA query_only = ON")
        return connection

    @contextmanager
    def only_server(self) -> Iterator[None]:
        """A server trusts its cache, so no second may append. The lock dies with its process."""
        try:
            lock = self.beside("lock").open("a")
        except OSError as error:
            raise self._unopenable(error) from None
        with lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                advice = "Stop it first. Only Postgres can be shared."
                raise StoreError(f"Another server is using {self.name}. {advice}") from None
            yield

    @contextmanager
    def _only_writer(self) -> Iterator[None]:
        """Before SQLite 3.51.3, a checkpoint beside another process's write can damage the file."""
        with self.beside("write-lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def identity(self, connection: Connection) -> str:
        """A copy of the file lacks the mark beside it, and one of the folder has another inode."""
        mark = self.beside("id")
        if not mark.exists():
            with mark.open("x") as file:
                file.write(secrets.token_hex(8))
                file.flush()
                os.fsync(file.fileno())
        return f"{mark.read_text()}:{self.path.stat().st_ino}"

    def beside(self, suffix: str) -> Path:
        return Path(f"{self._real_path}.{suffix}")

    def _unopenable(self, error: OSError) -> StoreUnavailable:
        return StoreUnavailable(f"Cannot open {self.name}: {error.strerror}")

    async def read(self, query: Query[T]) -> T:
        return await asyncio.wrap_future(self._readers.submit(self._run, query, writing=False))

    async def fetch(self, query: PreparedQuery, values: Mapping[str, Any]) -> Rows:
        return await self.read(partial(query.run, values=values))

    async def write(self, query: Query[T]) -> T:
        work = self._writer.submit(self._run, query, writing=True)
        return await asyncio.shield(asyncio.wrap_future(work))

    write_on_new_connection = write  # a connection to a file does not die

    def _run(self, query: Query[T], writing: bool) -> T:
        try:
            with (
                self._only_writer() if writing else nullcontext(),
                self._engine.begin() as connection,
            ):
                if writing:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                return query(connection)
        except OSError as error:
            raise self._unopenable(error) from error
        except DBAPIError as error:
            # These two stand for a full disk, a lock, or a file that is no database.
            if type(error.orig) in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise StoreUnavailable(f"Cannot use {self.name}: {error.orig}") from error
            raise

    async def append(self, changes: Sequence[Change]) -> set[str]:
        return await self.write(partial(_append, changes=changes))

    async def reconnect(self) -> None:
        self._engine.dispose()

    async def close(self) -> None:
        for threads in (self._writer, self._readers):
            await asyncio.to_thread(threads.shutdown)
        self._engine.dispose()


def _append(connection: Connection, changes: Sequence[Change]) -> set[str]:
    columns = tables.entries.c.keys()
    rows = [dict(zip(columns, entry_row(change), strict=True)) for change in changes]
    won = {key.hex() for key in connection.scalars(_INSERT_ENTRIES, rows)}
    winners = [change for change in changes if change.match_id in won]
    for companion, statement in _INSERT_COMPANIONS:
        if found := companion.rows_of(winners):
            connection.execute(
                statement, [dict(zip(companion.columns, row, strict=True)) for row in found]
            )
    return won
