"""Postgres through asyncpg. Any number of nodes may share it."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, cast
from weakref import WeakSet

import asyncpg
from sqlalchemy import Connection, NullPool, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from kozyr.store.engines.database import (
    ConnectionLost,
    Query,
    StoreBusy,
    StoreDenied,
    StoreError,
    StoreUnavailable,
    T,
)
from kozyr.store.engines.postgres_append import append_statement
from kozyr.store.engines.postgres_url import PostgresUrl, search_path_in
from kozyr.store.engines.prepared import PreparedQuery, Rows
from kozyr.store.engines.watchdog import Watchdog
from kozyr.store.log.changes import Change

READERS, WRITERS = 6, 4
_LARGEST_SETTING = 2**31 - 1

# SQLSTATEs of a connection that broke, was ended by an operator, or was left idle for too long.
_DISCONNECTED = ("08", "57P01", "57P05", "25P03")
# Sign-in, no such database, resources, shutdown, a system error, and a write to a standby.
_AWAY = ("28", "3D", "53", "57", "58", "25006")
# A deadlock, a lock that did not come in time, and a statement that ran too long.
_ROLLED_BACK = ("40", "55P03", "57014")
_NO_PRIVILEGE = "42501"
_IDENTITY = (
    "'entries'::regclass::oid",  # changed by pg_restore
    "system_identifier FROM pg_control_system()",
    "left(pg_walfile_name(pg_current_wal_lsn()), 8)",  # the timeline, changed by a promotion
)
_UNREACHABLE = (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_SET_ON_THE_ROLE = (
    "PgBouncer does not pass on a URL's settings. Take them out of the URL, set them on the role, "
    "and have PgBouncer RECONNECT. For a search_path, run: "
    "ALTER ROLE CURRENT_USER IN DATABASE NAME SET search_path = SCHEMA"
)

logger = logging.getLogger(__name__)


class Postgres:
    """Set `pgbouncer` and `patience` before the first query."""

    shared = True

    def __init__(self, url: str) -> None:
        self.name, self._hosts, self._connect_seconds, self._wants_primary = PostgresUrl.parse(url)
        # Whether each transaction may find itself in another session.
        self.pgbouncer = False
        # The seconds after which a silent database counts as away. Commands wait for ever.
        self.patience: float | None = None
        self._engines: dict[str, AsyncEngine] = {}
        self._held: dict[str, asyncpg.Connection[Any]] = {}
        self._fetching = False
        self._started_at: str | None = None
        self._hang_ups = 0
        self._connections: WeakSet[asyncpg.Connection[Any]] = WeakSet()
        self._running: set[asyncio.Task[Any]] = set()

    @property
    def url(self) -> str:
        """Of the host that answered last. It has the password."""
        return self._hosts[0]

    def _engine(self, purpose: str, size: int, autocommit: bool) -> AsyncEngine:
        """With no size, each use has a new connection."""
        if purpose not in self._engines:
            wait = self.patience and self.patience / 4
            pool = {"pool_size": size, "max_overflow": 0, "pool_timeout": wait}
            self._engines[purpose] = create_async_engine(
                "postgresql+asyncpg://",
                connect_args={
                    "async_creator_fn": self._checked_connection,
                    "prepared_statement_cache_size": 0 if self.pgbouncer else 100,
                },
                isolation_level="AUTOCOMMIT" if autocommit else "READ COMMITTED",
                hide_parameters=True,
                **(pool if size else {"poolclass": NullPool}),
            )
        return self._engines[purpose]

    @property
    def _timeouts(self) -> dict[str, str]:
        """Postgres gives up on a slow query, or a frozen node's locks, before we give up on it."""
        if self.patience is None:
            return {}
        milliseconds = min(self.patience * 1000, _LARGEST_SETTING)
        return {
            "idle_in_transaction_session_timeout": str(round(milliseconds / 3)),
            "statement_timeout": str(round(milliseconds / 2)),
        }

    async def connect(self) -> "asyncpg.Connection[Any]":
        """A bare connection, to the first host that will do."""
        causes = []
        for url in list(self._hosts):
            try:
                connection = await self._connect_to(url)
            except (*_UNREACHABLE, ValueError, asyncpg.PostgresError) as error:
                causes.append(_explained(error, self.pgbouncer))
            else:
                self._hosts.sort(key=url.__ne__)  # it is tried first from now on
                return connection
        raise self._away("; ".join(causes))

    async def _connect_to(self, url: str) -> "asyncpg.Connection[Any]":
        connect = partial(asyncpg.connect, url, timeout=self._connect_seconds)
        if not self.pgbouncer:
            return await connect(server_settings=self._timeouts)
        if not self._wants_primary:
            return await connect(statement_cache_size=0)
        # PgBouncer goes on greeting its clients as a standby after its server has been promoted.
        connection = await connect(statement_cache_size=0, target_session_attrs="any")
        try:
            async with asyncio.timeout(self._connect_seconds):
                if await connection.fetchval("SHOW transaction_read_only") == "on":
                    raise ConnectionError("it takes no writes")
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def _checked_connection(self) -> "asyncpg.Connection[Any]":
        connection = await self.connect()
        self._connections.add(connection)
        # A restart counts as an outage even if no old connection has failed yet.
        started_at = await connection.fetchval("SELECT pg_postmaster_start_time()::text")
        self._started_at = self._started_at or started_at
        if started_at != self._started_at:
            connection.terminate()
            raise self._away("it has restarted, or another server has taken its place")
        await self._insist_on_durable_commits(connection)
        await self._insist_on_search_path(connection)
        return connection

    async def _insist_on_search_path(self, connection: "asyncpg.Connection[Any]") -> None:
        """A PgBouncer that is told to ignore it would lead us to the tables of another schema."""
        if not self.pgbouncer or (wanted := search_path_in(self._hosts[0])) is None:
            return
        found = await connection.fetchval("SHOW search_path")
        if re.sub(r'[\s"]', "", found) != re.sub(r'[\s"]', "", wanted):
            connection.terminate()
            raise StoreError(f"{self.name} has the search_path {found}. {_SET_ON_THE_ROLE}")

    async def _insist_on_durable_commits(self, connection: "asyncpg.Connection[Any]") -> None:
        """With `synchronous_commit` off, Postgres confirms commits that a crash takes back (P1)."""
        if await connection.fetchval("SHOW synchronous_commit") != "off":
            return
        if self.pgbouncer:  # a setting would stay behind in one of its sessions
            connection.terminate()
            remedy = "Run: ALTER ROLE CURRENT_USER SET synchronous_commit = on"
            raise StoreError(f"{self.name} has synchronous_commit off, which loses moves. {remedy}")
        await connection.execute("SET synchronous_commit = on")

    async def read(self, query: Query[T]) -> T:
        def unless_abandoned(connection: Connection) -> T:
            if abandoned:
                raise StoreBusy("The caller left while it waited for a connection")
            return query(connection)

        abandoned = False
        try:
            return await self._to_its_end(partial(self._read, unless_abandoned))
        finally:
            abandoned = True

    async def _read(self, query: Query[T]) -> T:
        async with self._engine("reads", READERS, autocommit=True).connect() as connection:
            return await connection.run_sync(query)

    async def write(self, query: Query[T]) -> T:
        return await self._to_its_end(partial(self._write, query, "writes", WRITERS))

    async def write_on_new_connection(self, query: Query[T]) -> T:
        return await self._to_its_end(partial(self._write, query, "probes", 0))

    async def _write(self, query: Query[T], purpose: str, pool_size: int) -> T:
        async with self._engine(purpose, pool_size, autocommit=False).begin() as connection:
            if self.pgbouncer and self._timeouts:
                settings = (f"set_config('{n}', '{v}', true)" for n, v in self._timeouts.items())
                await connection.exec_driver_sql(f"SELECT {', '.join(settings)}")
            return await connection.run_sync(query)

    async def fetch(self, query: PreparedQuery, values: Mapping[str, Any]) -> Rows:
        """The pool costs several times as much, and takes only what finds the connection busy."""

        async def run() -> Rows:
            if self._fetching:
                return await self._read(partial(query.run, values=values))
            self._fetching = True
            try:
                return await self._directly("fetches", query, values)
            finally:
                self._fetching = False

        return await self._to_its_end(run)

    async def append(self, changes: Sequence[Change]) -> set[str]:
        """On a connection of its own, so that no other work can hold up a move."""
        with self._watched():
            rows = await self._directly("appends", *append_statement(changes))
        return {key.hex() for (key,) in rows}

    async def _directly(
        self, purpose: str, query: PreparedQuery, values: Mapping[str, Any]
    ) -> Rows:
        """One at a time for each purpose."""
        connection, hang_ups = self._held.pop(purpose, None), self._hang_ups
        try:
            connection = connection or await self._checked_connection()
            rows = await connection.fetch(query.sql, *query.arguments(values))
        except Exception as error:
            if connection is not None:
                connection.terminate()
            if isinstance(error, asyncpg.PostgresError):
                raise exc.DBAPIError(None, None, error) from error
            raise
        if hang_ups == self._hang_ups:
            self._held[purpose] = connection
        else:
            connection.terminate()
        return cast(Rows, rows)

    def identity(self, connection: Connection) -> str:
        parts = dict.fromkeys(_IDENTITY, "")
        for part in parts:
            # A hosted Postgres may withhold one of the functions.
            with suppress(exc.ProgrammingError, exc.NotSupportedError), connection.begin_nested():
                parts[part] = connection.exec_driver_sql(f"SELECT {part}").scalar_one()
        return "{}:{}/{}".format(*parts.values())

    async def _to_its_end(self, run: Callable[[], Awaitable[T]]) -> T:
        async def watched() -> T:
            with self._watched():
                return await run()

        task = asyncio.create_task(watched())
        self._running.add(task)
        task.add_done_callback(self._finished)
        return await asyncio.shield(task)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # its caller may have left, and asyncio would log it as overlooked

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """Hang up on a silent database, and put the driver's errors into the store's terms."""
        hang_ups = self._hang_ups
        watchdog = Watchdog(self.patience, self._give_up) if self.patience else None
        try:
            yield
        except exc.TimeoutError as error:
            raise StoreBusy(f"No connection to {self.name} came free in time") from error
        except _UNREACHABLE as error:
            raise self._disconnected(error, hang_ups) from error
        except (exc.DBAPIError, asyncpg.PostgresError) as error:
            cause = getattr(error, "orig", error)
            state = getattr(cause, "sqlstate", None) or ""
            if state.startswith(_ROLLED_BACK):
                raise StoreBusy(f"{self.name} rolled back slow or contended work") from error
            if _is_broken(error) or state.startswith(_DISCONNECTED):
                raise self._disconnected(cause, hang_ups) from error
            if state.startswith(_AWAY):
                raise self._away(_explained(cause)) from error
            if state == _NO_PRIVILEGE:
                raise StoreDenied(f"{self.name} refused: {cause}{_remedy(str(cause))}") from error
            raise
        except AttributeError as error:
            if hang_ups == self._hang_ups:
                raise
            # What asyncpg raises when its connection is closed between two steps of a query.
            raise self._away("the connection was closed") from error
        finally:
            if watchdog is not None:
                watchdog.cancel()

    def _away(self, cause: str) -> StoreUnavailable:
        return StoreUnavailable(f"Cannot reach {self.name}: {cause}")

    def _disconnected(self, error: object, hang_ups_before: int) -> StoreUnavailable:
        away = self._away(_explained(error))
        return ConnectionLost(*away.args) if hang_ups_before == self._hang_ups else away

    def _give_up(self) -> None:
        logger.warning("%s has not answered for %s seconds", self.name, self.patience)
        self._hang_up()

    def _hang_up(self) -> None:
        """This cancels nothing: a cancelled commit could show before the standby has it."""
        self._hang_ups += 1
        for connection in list(self._connections):
            connection.terminate()

    async def reconnect(self) -> None:
        """Connections are dead or lead to the old primary, and a polite goodbye could hang."""
        self._hang_up()
        self._started_at = None
        self._held.clear()
        for engine in list(self._engines.values()):
            await engine.dispose()

    async def close(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)
        await self.reconnect()


def _is_broken(error: Exception) -> bool:
    """SQLAlchemy wraps the driver's own errors twice, and does not know them all as fatal."""
    if not isinstance(error, exc.DBAPIError):
        return False
    driver_error = error.orig and error.orig.__cause__
    is_bad_argument = isinstance(driver_error, ValueError)
    return error.connection_invalidated or (
        isinstance(driver_error, _UNREACHABLE) and not is_bad_argument
    )


def _explained(error: object, pgbouncer: bool = False) -> str:
    cause = str(error) or "no answer in time"
    if "unsupported startup parameter" in cause:
        return f"{cause}. {_SET_ON_THE_ROLE if pgbouncer else 'Behind PgBouncer, give --pgbouncer'}"
    if "unrecognized configuration parameter" in cause:
        return f"{cause}. An option in the URL must be libpq's, or a setting of Postgres"
    return cause


def _remedy(denial: str) -> str:
    if "denied for table" in denial or "denied for sequence" in denial:
        return ". Run deploy/grants.sql as the tables' owner"
    if "denied for schema" in denial or "must be owner" in denial:
        return ". Run this command as the tables' owner"
    return ""
