"""The time, as something that tests can replace."""

import asyncio
import time
from typing import Protocol

from sqlalchemy import BigInteger, Connection, cast, extract, func, literal_column, select

from kozyr.store.engines.database import Database
from kozyr.store.engines.prepared import PreparedQuery
from kozyr.store.store import Store

# These go on while the machine sleeps: the first on Linux, and the second on macOS.
_STEADY_CLOCK = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
_DATABASE_CLOCK = PreparedQuery(
    select(cast(extract("epoch", func.clock_timestamp()) * literal_column("1000"), BigInteger))
)


class Time(Protocol):
    skew: int  # how far this machine's clock is ahead of the database's
    stall_limit: float  # a node that gives no sign of life for longer was not serving

    def now(self) -> int:
        """Milliseconds since 1970."""

    async def sleep_until(self, instant: int) -> None: ...

    async def synchronise(self, store: Store) -> None: ...


class SystemTime:
    """Postgres's time, so that all nodes agree on when a turn began and when it ends (P9).

    It runs on a clock that nobody can set, and each `synchronise` corrects it.
    """

    stall_limit: float = 1500

    def __init__(self) -> None:
        self.skew = 0
        self._offset = _machine_time() - _steady_time()

    def now(self) -> int:
        return _steady_time() + self._offset

    async def sleep_until(self, instant: int) -> None:
        await asyncio.sleep(max(0, instant - self.now()) / 1000)

    async def synchronise(self, store: Store) -> None:
        """The clock was read between question and answer, so a slow answer proves little. The
        offset changes only as far as the answer demands."""
        asked_at = _steady_time()
        if store.database.shared:
            ((true_time,),) = await store.fetch(_DATABASE_CLOCK, {})
        else:
            true_time = _machine_time()
        least, most = true_time - _steady_time() - 1, true_time - asked_at + 1
        self._offset = min(max(self._offset, least), most)
        self.skew = _machine_time() - self.now()


async def time_of(database: Database) -> Time:
    """For a command, which needs no clock for long."""
    clock = SystemTime()
    await clock.synchronise(Store(database))
    return clock


def database_time(connection: Connection) -> int:
    """The time that nodes go by. Unlike a `Store`, this writes nothing after a failure."""
    if connection.dialect.name == "sqlite":
        return _machine_time()
    return int(_DATABASE_CLOCK.run(connection, {})[0][0])


def _machine_time() -> int:
    return time.time_ns() // 1_000_000


def _steady_time() -> int:
    return time.clock_gettime_ns(_STEADY_CLOCK) // 1_000_000
