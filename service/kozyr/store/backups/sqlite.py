"""A backup of SQLite is a database file of its own, with no write-ahead log."""

from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from kozyr.store.backups.drafts import draft_of, require_absent
from kozyr.store.engines.database import StoreError
from kozyr.store.engines.sqlite import Sqlite
from kozyr.store.schema import current_revision, require_known

FILE = "kozyr.db"
_COPY = "VACUUM INTO ?"


async def dump(database: Sqlite, file: Path) -> None:
    await database.read(lambda connection: connection.exec_driver_sql(_COPY, (str(file),)).close())


def load(database: Sqlite, file: Path) -> None:
    """The caller is the database's only server."""
    # SQLite would apply a log that is left over to the new file, and so damage it.
    traces = (Path(f"{database.path}{suffix}") for suffix in ("", "-wal", "-journal"))
    require_absent(*traces, advice="Move it away, or restore into a new data folder.")
    # Unless it is told that the file cannot change, SQLite may write a log beside it.
    access = {"mode": "ro"} if Path(f"{file}-wal").exists() else {"immutable": "1"}
    url = URL.create("sqlite", database=file.resolve().as_uri(), query=access | {"uri": "true"})
    source = create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT")
    try:
        with source.connect() as connection, draft_of(database.path) as draft:
            require_known(current_revision(connection), str(file))
            connection.exec_driver_sql(_COPY, (str(draft),))  # which also finds a damaged page
    except DBAPIError as error:
        raise StoreError(f"Cannot restore {file}: {error.orig}") from None
