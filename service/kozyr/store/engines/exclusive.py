"""A lock for long work, which is freed when its process dies."""

import asyncio
import fcntl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count

from kozyr.store.engines.database import Database
from kozyr.store.engines.postgres import Postgres
from kozyr.store.engines.sqlite import Sqlite

MIGRATOR, ARCHIVER, ARCHIVE_MARKER = "kozyrm", "kozyra", "kozyri"
PAUSE_SECONDS = 0.5


@asynccontextmanager
async def try_alone(database: Database, name: str) -> AsyncIterator[bool]:
    """False if another process has it. It never waits, which would hold up an index build."""
    if isinstance(database, Sqlite):
        with database.beside(f"{name}-lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                yield False
            else:
                yield True
        return
    assert isinstance(database, Postgres)
    connection = await database.connect()
    try:
        # The lock is a transaction's, because PgBouncer keeps no session.
        await connection.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
        take = f"SELECT pg_try_advisory_xact_lock({int.from_bytes(name.encode())})"
        is_taken = await connection.fetchval(take)
        # This also lets go of that query's snapshot, for which an index build would wait.
        await connection.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield is_taken
    finally:
        connection.terminate()


@asynccontextmanager
async def alone(
    database: Database, name: str, on_wait: Callable[[], object] = lambda: None
) -> AsyncIterator[None]:
    for attempt in count():
        async with try_alone(database, name) as is_alone:
            if is_alone:
                yield
                return
        if not attempt:
            on_wait()
        await asyncio.sleep(PAUSE_SECONDS)
