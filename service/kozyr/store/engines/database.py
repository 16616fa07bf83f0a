"""What Postgres and SQLite both offer. A query is a plain function of a connection."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from sqlalchemy import Connection

from kozyr.store.engines.prepared import Fetcher
from kozyr.store.log.changes import Change

T = TypeVar("T")
Query = Callable[[Connection], T]


class StoreError(Exception):
    """The database cannot be used as it is. The message is for the operator."""


class StoreUnavailable(StoreError):
    """The database is away. A write that was under way may have been committed."""


class ConnectionLost(StoreUnavailable):
    """One connection has died, which does not yet say that the database has."""


class StoreBusy(StoreError):
    """The database is there, but had no room for this work in time. Nothing was written."""


class StoreDenied(StoreError):
    """The role lacks a right."""


class Database(Fetcher, Protocol):
    name: str  # for people, without the password
    shared: bool  # whether other nodes may be appending

    async def read(self, query: Query[T]) -> T:
        """Each statement sees what was committed before it. If its caller is cancelled before it
        begins, it is dropped."""

    async def write(self, query: Query[T]) -> T:
        """One transaction, which goes on to its end even if the caller is cancelled."""

    async def write_on_new_connection(self, query: Query[T]) -> T:
        """As `write`, whatever has become of the connections that are open."""

    async def append(self, changes: Sequence[Change]) -> set[str]:
        """Commit at most one change for each match, and name the matches whose version was free."""

    def identity(self, connection: Connection) -> str:
        """No copy of the database has the same. A promoted standby's differs after a slash.
        It needs the connection of a write."""

    async def reconnect(self) -> None:
        """Drop every connection. No append may be under way."""

    async def close(self) -> None: ...
