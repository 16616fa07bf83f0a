"""Opening the database for a command."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeVar

import click

from kozyr.node.keyring import Keyring
from kozyr.store.engines.database import Database, StoreError
from kozyr.store.engines.from_url import database_at
from kozyr.store.engines.postgres import Postgres
from kozyr.store.engines.sqlite import Sqlite

T = TypeVar("T")


@dataclass(frozen=True)
class DatabaseSettings:
    database_url: Annotated[
        str | None, "postgresql://USER:PASSWORD@HOST/NAME. Without it, SQLite in the data folder."
    ] = None
    pgbouncer: Annotated[bool, "The URL leads to PgBouncer, or another transaction pooler."] = False

    def open(self, keyring: Keyring, patience: float | None = None) -> Database:
        folder = keyring.folder if self.database_url else keyring.make_folder()
        return self._database(folder, patience)

    def open_existing(self, keyring: Keyring) -> Database:
        """A query would create a missing file, and so hide a mistyped folder."""
        database = self._database(keyring.folder, patience=None)
        if isinstance(database, Sqlite) and not database.path.is_file():
            advice = "Give the server's --data-dir or --database-url."
            raise StoreError(f"There is no database at {database.path}. {advice}")
        return database

    def open_to_read(self, keyring: Keyring, patience: float) -> Database:
        """It creates no folder and no file."""
        database = self._database(keyring.folder, patience)
        if isinstance(database, Sqlite):
            database.read_only = True
        return database

    def _database(self, folder: Path, patience: float | None) -> Database:
        database = database_at(self.database_url, folder)
        if isinstance(database, Postgres):
            database.pgbouncer, database.patience = self.pgbouncer, patience
        return database


def with_database(
    where: DatabaseSettings,
    keyring: Keyring,
    work: Callable[[Database], Awaitable[T]],
    may_create: bool = False,
) -> T:
    """Run a command's work, and turn the database's troubles into a plain error."""

    async def run() -> T:
        database = where.open(keyring) if may_create else where.open_existing(keyring)
        try:
            return await work(database)
        finally:
            await database.close()

    try:
        return asyncio.run(run())
    except StoreError as error:
        raise click.ClickException(str(error)) from None
