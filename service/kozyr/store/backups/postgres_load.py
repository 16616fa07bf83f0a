"""Filling an empty schema from a dump, in one transaction.

The migrations make the tables, and only the rows of those come from the dump. So it may also hold
other applications' tables, and its schema and owner may have had other names.
"""

import re
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import asyncpg
from sqlalchemy import Connection, func, select, text
from sqlalchemy.util import await_

from kozyr.store import schema
from kozyr.store.backups.postgres_programs import output_of
from kozyr.store.engines.database import StoreError

ROWS_AT_ONCE = 1000

_LISTED_TABLE = re.compile(r"^\d+; \d+ \d+ TABLE DATA (.+?) (\w+) \S*$", re.MULTILINE)
_COPY = re.compile(rb"COPY .+ \((.+)\) FROM stdin;\n")
_END_OF_ROWS = b"\\.\n"


class Rows(NamedTuple):
    columns: list[str]
    lines: Iterator[bytes]  # in the text format of COPY


def load(connection: Connection, file: Path) -> None:
    source, tables = _kozyr_in(file, connection.scalar(select(func.current_schema())))
    is_own = schema.OWN_VERSION_TABLE in tables
    with _rows(file, source, schema.OWN_VERSION_TABLE if is_own else schema.VERSION_TABLE) as rows:
        revision = b"".join(rows.lines).decode().strip()
    schema.require_known(revision, str(file))
    if schema.set_up_if_empty(connection, revision) is not None:
        raise StoreError(
            "The database has Kozyr's tables already, and they are never overwritten. Restore into "
            "an empty one, before any node is started on it."
        )
    for table in schema.own_tables(connection):
        connection.execute(text(f"ALTER TABLE {table} DISABLE TRIGGER USER"))
        connection.execute(text(f"TRUNCATE {table}"))  # of what a migration has put there
        with _rows(file, source, table) as rows:
            _copy(connection, table, rows)
        connection.execute(text(f"ALTER TABLE {table} ENABLE TRIGGER USER"))
        connection.execute(text(f"ANALYZE {table}"))
    connection.execute(text("SELECT setval('outbox_id_seq', max(id)) FROM outbox"))
    schema.current_revision(connection)  # which refuses a later release's feature level


def _kozyr_in(file: Path, preferred: str | None) -> tuple[str, set[str]]:
    """The dump's schema that has Kozyr's tables, and all its tables."""
    with output_of("pg_restore", "--list", str(file.resolve())) as output:
        listing = output.read().decode(errors="replace")
    tables = defaultdict[str, set[str]](set)
    for name, table in _LISTED_TABLE.findall(listing):
        tables[name].add(table)
    found = [name for name in tables if tables[name] >= {"entries", "facts", "signing_keys"}]
    if not found:
        raise StoreError(f"{file} holds no Kozyr database.")
    if len(found) > 1 and preferred not in found:
        raise StoreError(
            f"{file} has Kozyr's tables in the schemas {', '.join(map(repr, found))}. "
            "Choose one by restoring into a schema of the same name."
        )
    source = preferred if preferred in found else found[0]
    return source, tables[source]


@contextmanager
def _rows(file: Path, source: str, table: str) -> Iterator[Rows]:
    flags = "--data-only", f"--schema={source}", f"--table={table}", "--file=-"
    with output_of("pg_restore", *flags, str(file.resolve())) as output:
        if header := next(filter(None, map(_COPY.fullmatch, output)), None):
            columns = [name.strip('"') for name in header[1].decode().split(", ")]
            yield Rows(columns, takewhile(_END_OF_ROWS.__ne__, output))
    if header is None:
        raise StoreError(f"{file} lacks the rows of the table {table}.")


def _copy(connection: Connection, table: str, rows: Rows) -> None:
    async def chunks() -> AsyncIterator[bytes]:
        while chunk := b"".join(islice(rows.lines, ROWS_AT_ONCE)):
            yield chunk

    driver: Any = connection.connection.driver_connection
    try:
        await_(driver.copy_to_table(table, source=chunks(), columns=rows.columns))
    except (
        asyncpg.DataError,
        asyncpg.IntegrityConstraintViolationError,
        asyncpg.UndefinedColumnError,
    ) as error:
        cause = f"The dump is damaged or cut short in the table {table}"
        raise StoreError(f"{cause}: {error.args[0]}") from None
