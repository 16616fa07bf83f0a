"""A page examines only so many rows, however few of them pass its filters."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Exists, Select, literal_column, select

EXAMINED = 1000


def horizon(connection: Connection, walk: Select[*tuple[Any, ...]]) -> tuple[Any, ...] | None:
    """The last row that a page may examine, if the list goes on that far. `walk` must be in the
    order of an index, and have no condition which that index does not answer."""
    row = connection.execute(walk.offset(EXAMINED - 1).limit(1)).first()
    return tuple(row) if row else None


def exists_for_row(*conditions: ColumnElement[bool]) -> Exists:
    """Looked up for each row. Without the offset, Postgres may read all that it could find."""
    return select(literal_column("1")).where(*conditions).offset(0).exists()
