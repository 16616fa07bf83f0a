"""The ways in which a migration may touch tables that nodes are using.

A statement that waits for a lock makes all later ones wait behind it. So a step gives up almost at
once, and tries again after a pause.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, text

from kozyr.store.engines.database import Database, Query, StoreBusy, T

LOCK_MILLISECONDS = 100  # for each lock, and a step may need several
PAUSE_SECONDS = 1

Tell = Callable[[str], object]  # is given sentences for the operator

_LOCK_TIMED_OUT, _DEADLOCK = "55P03", "40P01"
# The second frees the locks of a migrator that has frozen.
_HURRY = text(
    f"SELECT set_config('lock_timeout', '{LOCK_MILLISECONDS}', true),"
    " set_config('idle_in_transaction_session_timeout', '5s', true)"
)
# Any role may read these columns. An index build of our own waits, and is not waited for.
_TRANSACTIONS = text(
    "SELECT DISTINCT pid, virtualtransaction, application_name"
    " FROM pg_locks JOIN pg_stat_activity USING (pid)"
    " WHERE datname = current_database() AND locktype = 'relation' AND granted"
    " AND query NOT LIKE '% INDEX CONCURRENTLY %'"
)
_IS_AT_WORK = text(
    "SELECT count(*) > 0 FROM pg_stat_activity WHERE datname = current_database()"
    " AND state = 'active' AND query = ANY(:statements)"
)
_IS_VALID = text("SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass(:name)")


class Index(NamedTuple):
    name: str
    table: str
    columns: str
    where: str = ""
    unique: bool = False

    def statement(self, how: str) -> str:
        kind, where = (
            "UNIQUE INDEX" if self.unique else "INDEX",
            self.where and f" WHERE {self.where}",
        )
        return f"CREATE {kind} {how} {self.name} ON {self.table} ({self.columns}){where}"


class Steps:
    """What a revision's `prepare` is given."""

    def __init__(self, database: Database, tell: Tell) -> None:
        self.database = database
        self.tell = tell

    async def briefly(self, query: Query[T]) -> T:
        """One transaction, which must be short once it has its locks."""

        def hurried(connection: Connection) -> T:
            connection.execute(_HURRY)
            return query(connection)

        if not self.database.shared:
            return await self.database.write(query)
        return await self._until_done(partial(self.database.write, hurried))

    async def build_index(self, index: Index) -> None:
        """While writes go on. `upgrade` must create it too, with `if_not_exists`, for the sake of
        SQLite and of an empty database."""
        # An interrupted build leaves an index that Postgres keeps up and never uses.
        statements = [
            f"DROP INDEX CONCURRENTLY IF EXISTS {index.name}",
            index.statement("CONCURRENTLY"),
        ]

        def is_at_work(connection: Connection) -> bool:
            return bool(connection.scalar(_IS_AT_WORK, {"statements": statements}))

        def build(connection: Connection) -> None:
            if not connection.scalar(_IS_VALID, {"name": index.name}):
                for statement in statements:
                    connection.execute(text(statement))

        async def attempt() -> None:
            # Postgres finishes the statement of a migrator that was killed. Its lock is no guard,
            # because a build lets go of that before it commits.
            while await self.database.read(is_at_work):  # noqa: ASYNC110 - it cannot tell us
                await asyncio.sleep(PAUSE_SECONDS)
            await self.database.read(build)  # it has no transaction

        if self.database.shared:
            await self._until_done(attempt)

    async def _until_done(self, attempt: Callable[[], Awaitable[T]]) -> T:
        telling = asyncio.create_task(self._tell_of_long_transactions())
        try:
            while True:
                try:
                    return await attempt()
                except StoreBusy as error:
                    cause = getattr(error.__cause__, "orig", None)
                    if getattr(cause, "sqlstate", None) not in (_LOCK_TIMED_OUT, _DEADLOCK):
                        raise
                await asyncio.sleep(PAUSE_SECONDS)
        finally:
            telling.cancel()
            await asyncio.gather(telling, return_exceptions=True)

    async def _tell_of_long_transactions(self) -> None:
        before: set[tuple[int, str, str]] = set()
        told = set(before)
        while True:
            await asyncio.sleep(PAUSE_SECONDS)
            rows = await self.database.read(lambda each: each.execute(_TRANSACTIONS).all())
            now = {(pid, transaction, program) for pid, transaction, program in rows}
            for pid, _, program in sorted(now & before - told):
                whose = f"{program}, which is Postgres's" if program else "Postgres's"
                self.tell(f"Waiting for a long transaction of {whose} process {pid}.")
            told, before = now & before, now
