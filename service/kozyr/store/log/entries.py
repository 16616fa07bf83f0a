"""Reading the log."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Integer,
    LargeBinary,
    bindparam,
    cast,
    exists,
    func,
    literal_column,
    null,
    select,
    union_all,
)
from sqlalchemy.dialects.postgresql import ARRAY

from kozyr.store.engines.prepared import Fetcher, PreparedQuery
from kozyr.store.log.tables import archived, entries

# Enough to tell which entry is damaged. Against a forger it is the signatures that count.
HASH_PREFIX = 4


class LogRow(NamedTuple):
    """A row of `entries`, without its match's id."""

    version: int
    body: bytes
    hash_prefix: bytes | None  # the archive keeps only the last
    key_id: str | None = None
    signature: bytes | None = None
    annex: bytes | None = None
    nonce: bytes | None = None
    match_key: bytes | None = None


def as_stored(columns: Iterable[Column[Any]]) -> list[ColumnElement[Any]]:
    """SQLite lets a damaged column hold text. As bytes, that fails one match and not the query."""
    return [
        cast(column, LargeBinary) if isinstance(column.type, LargeBinary) else column
        for column in columns
    ]


ENTRY_COLUMNS = as_stored(list(entries.c)[1:])

IN_THE_ARCHIVE = 0  # the version of a row that stands for those which have gone there

_ROWS = (
    select(*ENTRY_COLUMNS)
    .where(entries.c.match_id == bindparam("match_id"), entries.c.version > bindparam("after"))
    .order_by(entries.c.version)
    .limit(bindparam("limit"))
)
_GONE = select(
    literal_column(str(IN_THE_ARCHIVE), Integer), *(null() for _ in ENTRY_COLUMNS[1:])
).where(archived.c.match_id == bindparam("match_id"), archived.c.version > bindparam("after"))
_PAGE = PreparedQuery(union_all(select(_ROWS.subquery()), _GONE).order_by(literal_column("1")))


def archived_version(match_id: ColumnElement[bytes]) -> ColumnElement[int]:
    own = select(archived.c.version).where(archived.c.match_id == match_id)
    return func.coalesce(own.scalar_subquery(), literal_column("0"))


async def rows_after(source: Fetcher, match_id: str, after: int, limit: int) -> list[LogRow]:
    """As far as the database has them. One query, since most often there are none."""
    values = {"match_id": bytes.fromhex(match_id), "after": after, "limit": limit}
    return list(map(LogRow._make, await source.fetch(_PAGE, values)))


def rows_with_keys(connection: Connection, keys: Sequence[bytes]) -> dict[bytes, list[LogRow]]:
    """Of each match, its first row and any other that has a `match_key`."""
    found: dict[bytes, list[LogRow]] = {key: [] for key in keys}
    query = select(entries.c.match_id, *ENTRY_COLUMNS).where(
        entries.c.match_id.in_(keys), (entries.c.version == 1) | entries.c.match_key.is_not(None)
    )
    for key, *row in connection.execute(query.order_by(entries.c.match_id, entries.c.version)):
        found[key].append(LogRow._make(row))
    return found


def whole_logs(connection: Connection, keys: Sequence[bytes]) -> dict[bytes, list[LogRow]]:
    logs: dict[bytes, list[LogRow]] = {key: [] for key in keys}
    query = select(entries.c.match_id, *ENTRY_COLUMNS).where(entries.c.match_id.in_(keys))
    rows = connection.execute(query.order_by(entries.c.match_id, entries.c.version)).all()
    for key, *row in rows:
        logs[key].append(LogRow._make(row))
    return logs


async def has_row(source: Fetcher, match_id: str, row: LogRow) -> bool:
    return await rows_after(source, match_id, row.version - 1, limit=1) == [row]


def moved_on(connection: Connection, known: Sequence[tuple[str, int]]) -> list[tuple[str, int]]:
    """Postgres only: those of these matches that have a later version, each with the next."""
    ids = bindparam("ids", [bytes.fromhex(match_id) for match_id, _ in known], ARRAY(LargeBinary))
    versions = bindparam("versions", [version for _, version in known], ARRAY(Integer))
    given = func.unnest(ids, versions).table_valued("match_id", "version").render_derived()
    newer = exists().where(
        entries.c.match_id == given.c.match_id, entries.c.version == given.c.version + 1
    )
    has_moved_on = newer | (archived_version(given.c.match_id) > given.c.version)
    rows = connection.execute(select(given.c.match_id, given.c.version).where(has_moved_on))
    return [(key.hex(), version + 1) for key, version in rows]
