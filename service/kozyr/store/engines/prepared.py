"""Statements that run so often that Postgres is given them without SQLAlchemy in between."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from sqlalchemy import CompoundSelect, Connection, Insert, Select, make_url

Rows = Sequence[Sequence[Any]]

_ASYNCPG = make_url("postgresql+asyncpg://").get_dialect()()


class PreparedQuery:
    """Each of its values must be a named parameter, and no type may need converting."""

    def __init__(
        self, statement: Select[*tuple[Any, ...]] | CompoundSelect[*tuple[Any, ...]] | Insert
    ) -> None:
        compiled: Any = statement.compile(dialect=_ASYNCPG)
        self.sql: str = compiled.string
        self._statement = statement
        self._names: Sequence[str] = compiled.positiontup

    def arguments(self, values: Mapping[str, Any]) -> list[Any]:
        return [values[name] for name in self._names]

    def run(self, connection: Connection, values: Mapping[str, Any]) -> Rows:
        """The usual way, which any database takes."""
        return connection.execute(self._statement, values).all()


class Fetcher(Protocol):
    async def fetch(self, query: PreparedQuery, values: Mapping[str, Any]) -> Rows:
        """A read of one statement."""
