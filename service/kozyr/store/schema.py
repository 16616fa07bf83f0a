"""Bringing the schema up to date, with Alembic."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from kozyr.store.engines.database import StoreError

_PACKAGED = Path(__file__).with_name("migrations")
MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "migrations"
_MIGRATION_LOCK = int.from_bytes(b"kozyr")


def _revisions(connection: Connection) -> tuple[str | None, str]:
    """The database's, and the newest that this release knows."""
    found = MigrationContext.configure(connection).get_current_revision()
    known = [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]
    if found is not None and found not in known:
        raise StoreError(
            f"The database has schema {found}, which is newer than this Kozyr knows "
            f"({known[0]}). Upgrade Kozyr."
        )
    return found, known[0]


def migrate(connection: Connection, target: str = "head") -> tuple[str | None, str]:
    """Gives the revision that it found, and the newest."""
    if connection.dialect.name == "postgresql":
        _require_unicode(connection)
        # Several nodes may find the same empty database.
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    found, newest = _revisions(connection)
    if found != newest:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, target)
    return found, newest


def _require_unicode(connection: Connection) -> None:
    """SQL_ASCII stores any bytes. Other encodings would refuse some players' names."""
    encoding = connection.scalar(select(func.current_setting("server_encoding")))
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise StoreError(f"The database has the encoding {encoding}. Create it with UTF8.")


def require_current(connection: Connection) -> None:
    found, newest = _revisions(connection)
    if found != newest:
        state = f"has schema {found}" if found else "is empty"
        raise StoreError(f"The database {state}, and this Kozyr needs {newest}. Run: kozyr migrate")


def prepare_to_serve(connection: Connection) -> None:
    """The operator chooses when to upgrade a shared database, as older nodes may be on it."""
    if connection.dialect.name == "sqlite" or _revisions(connection)[0] is None:
        migrate(connection)
    require_current(connection)
