"""Bringing the schema up to date, with Alembic."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, inspect, select

from kozyr.store.engines.database import StoreError
from kozyr.store.log.tables import entries, metadata, shared_values, signing_keys
from kozyr.store.platform import tables as platform_tables  # noqa: F401 (they join the metadata)

_PACKAGED = Path(__file__).with_name("migrations")
MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "migrations"
_MIGRATION_LOCK = int.from_bytes(b"kozyr")
VERSION_TABLE, OWN_VERSION_TABLE = "alembic_version", "kozyr_alembic_version"


def _version_table(connection: Connection) -> str:
    """Alembic's usual one, unless another application had that first."""
    has = inspect(connection).has_table
    if has(OWN_VERSION_TABLE):
        return OWN_VERSION_TABLE
    installed = all(has(table.name) for table in (entries, shared_values, signing_keys))
    return OWN_VERSION_TABLE if has(VERSION_TABLE) and not installed else VERSION_TABLE


def _revisions(connection: Connection) -> tuple[str | None, str]:
    """The database's, and the newest that this release knows."""
    options = {"version_table": _version_table(connection)}
    found = MigrationContext.configure(connection, opts=options).get_current_revision()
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
        _require_a_schema(connection)
        # Several nodes may find the same empty database.
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    found, newest = _revisions(connection)
    if found is None:
        _require_free_names(connection)
    if found != newest:
        config = Config(
            attributes={"connection": connection, "version_table": _version_table(connection)}
        )
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, target)
    return found, newest


def _require_unicode(connection: Connection) -> None:
    """SQL_ASCII stores any bytes. Other encodings would refuse some players' names."""
    encoding = connection.scalar(select(func.current_setting("server_encoding")))
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise StoreError(f"The database has the encoding {encoding}. Create it with UTF8.")


def _require_a_schema(connection: Connection) -> None:
    if connection.scalar(select(func.current_schema())) is None:
        path = connection.scalar(select(func.current_setting("search_path")))
        raise StoreError(
            f"The search_path is {path}, and this role can use no such schema. "
            "Create it, or run deploy/grants.sql."
        )


def _require_free_names(connection: Connection) -> None:
    inspector = inspect(connection)
    own_schema = inspector.get_table_names(inspector.default_schema_name)
    if taken := sorted(metadata.tables.keys() & set(own_schema)):
        raise StoreError(
            f"Another application has tables with Kozyr's names: {', '.join(taken)}. "
            "Give Kozyr a database of its own, or a schema with search_path in the URL."
        )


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
