"""Opening the database for a command."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import click

from kozyr.node.keyring import Keyring

if TYPE_CHECKING:  # `--help` should not wait for the drivers
    from kozyr.store.engines.database import Database

T = TypeVar("T")


@dataclass(frozen=True)
class DatabaseSettings:
    database_url: Annotated[
        str | None, "postgresql://USER:PASSWORD@HOST/NAME. Without it, SQLite in the data folder."
    ] = None
    pgbouncer: Annotated[bool, "The URL leads to PgBouncer, or another transaction pooler."] = False

    def open(
        self,
        keyring: Keyring,
        patience: float | None = None,
        mode: Literal["create", "write", "read"] = "create",
    ) -> "Database":
        """Only `create` makes a missing folder or file, which would hide a mistyped name."""
        import kozyr.node.features  # noqa: F401 (their tables complete the schema)
        from kozyr.store.engines.database import StoreError
        from kozyr.store.engines.from_url import database_at
        from kozyr.store.engines.postgres import Postgres
        from kozyr.store.engines.sqlite import Sqlite

        folder = keyring.folder if self.database_url or mode != "create" else keyring.make_folder()
        database = database_at(self.database_url, folder)
        if isinstance(database, Postgres):
            database.pgbouncer, database.patience = self.pgbouncer, patience
        elif isinstance(database, Sqlite):
            database.read_only = mode == "read"
            if mode == "write" and not database.path.is_file():
                advice = "Give the server's --data-dir or --database-url."
                raise StoreError(f"There is no database at {database.path}. {advice}")
        return database


def with_database(
    where: DatabaseSettings,
    keyring: Keyring,
    work: Callable[["Database"], Awaitable[T]],
    may_create: bool = False,
) -> T:
    """Run a command's work, and turn the database's troubles into a plain error."""
    from kozyr.store.engines.database import StoreError

    async def run() -> T:
        database = where.open(keyring, mode="create" if may_create else "write")
        try:
            return await work(database)
        finally:
            await database.close()

    try:
        return asyncio.run(run())
    except StoreError as error:
        raise click.ClickException(str(error)) from None
