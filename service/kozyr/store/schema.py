"""The schema's revisions, which are Alembic's, and whether this release can work with one."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import Script, ScriptDirectory
from sqlalchemy import Connection, func, inspect, select

from kozyr.store.engines.database import StoreError
from kozyr.store.levels import LEVEL, feature_level
from kozyr.store.log.tables import entries, metadata, shared_values, signing_keys

_PACKAGED = Path(__file__).with_name("migrations")
MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "migrations"
_REVISION_LOCK = int.from_bytes(b"kozyr")
VERSION_TABLE, OWN_VERSION_TABLE = "alembic_version", "kozyr_alembic_version"


@cache
def revisions() -> dict[str, Script]:
    """Those that this release knows, oldest first."""
    newest_first = list(ScriptDirectory(str(MIGRATIONS)).walk_revisions())
    return {script.revision: script for script in reversed(newest_first)}


def newest_revision() -> str:
    return list(revisions())[-1]


def revisions_after(found: str) -> list[str]:
    """None follow the revision of a later release."""
    known = list(revisions())
    return known[known.index(found) + 1 :] if found in known else []


def version_table(connection: Connection) -> str:
    """Alembic's usual one, unless another application had that first."""
    has = inspect(connection).has_table
    if has(OWN_VERSION_TABLE):
        return OWN_VERSION_TABLE
    installed = all(has(table.name) for table in (entries, shared_values, signing_keys))
    return OWN_VERSION_TABLE if has(VERSION_TABLE) and not installed else VERSION_TABLE


def current_revision(connection: Connection) -> str | None:
    """None if the database is empty. A later release's revision will do for as long as that release
    still waits for the nodes of this one, which the feature level shows."""
    options = {"version_table": version_table(connection)}
    found = MigrationContext.configure(connection, opts=options).get_current_revision()
    if found is not None and (level := feature_level(connection)) > LEVEL:
        raise StoreError(
            f"The database has reached feature level {level}, and this Kozyr knows only level "
            f"{LEVEL}. A later release has written to it. Upgrade Kozyr."
        )
    return found


def apply_revisions(connection: Connection, target: str) -> None:
    """Each `upgrade` up to the target, in the caller's transaction. It runs no `prepare`."""
    config = Config(
        attributes={"connection": connection, "version_table": version_table(connection)}
    )
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, target)


def set_up_if_empty(connection: Connection, target: str) -> str | None:
    """Gives the revision that it found."""
    if connection.dialect.name == "postgresql":
        _require_unicode(connection)
        require_a_schema(connection)
        # Several nodes may find the same empty database.
        connection.execute(select(func.pg_advisory_xact_lock(_REVISION_LOCK)))
    if (found := current_revision(connection)) is None:
        require_free_names(connection)
        apply_revisions(connection, target)
    return found


def _require_unicode(connection: Connection) -> None:
    """SQL_ASCII stores any bytes. Other encodings would refuse some players' names."""
    encoding = connection.scalar(select(func.current_setting("server_encoding")))
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise StoreError(f"The database has the encoding {encoding}. Create it with UTF8.")


def require_a_schema(connection: Connection) -> None:
    if connection.scalar(select(func.current_schema())) is None:
        path = connection.scalar(select(func.current_setting("search_path")))
        raise StoreError(
            f"The search_path is {path}, and this role can use no such schema. "
            "Create it, or run deploy/grants.sql."
        )


def own_tables(connection: Connection) -> list[str]:
    """The tables of the current schema that have Kozyr's names."""
    inspector = inspect(connection)
    present = inspector.get_table_names(inspector.default_schema_name)
    return sorted(metadata.tables.keys() & set(present))


def require_free_names(connection: Connection) -> None:
    if taken := own_tables(connection):
        raise StoreError(
            f"Another application has tables with Kozyr's names: {', '.join(taken)}. "
            "Give Kozyr a database of its own, or a schema with search_path in the URL."
        )


def require_current(connection: Connection) -> None:
    found = current_revision(connection)
    if found is None or revisions_after(found):
        state, needed = f"has schema {found}" if found else "is empty", newest_revision()
        raise StoreError(f"The database {state}, and this Kozyr needs {needed}. Run: kozyr migrate")


def require_known(revision: str | None, source: str) -> None:
    """For a backup, which must not leave out a later release's tables."""
    if revision is None:
        raise StoreError(f"{source} holds no Kozyr database.")
    if revision not in revisions():
        raise StoreError(f"{source} has the schema {revision!r} of a later release. Upgrade Kozyr.")


def require_grants(connection: Connection) -> None:
    """Otherwise a node would start, and fail at the first use of a table that a migration added."""
    if connection.dialect.name == "postgresql":
        names = sorted(metadata.tables)
        may = select(*(func.has_table_privilege(name, "SELECT") for name in names))
        allowed = zip(names, connection.execute(may).one(), strict=True)
        if lacking := [name for name, is_allowed in allowed if not is_allowed]:
            raise StoreError(
                f"This role has no rights on the tables {', '.join(lacking)}. "
                "Run this release's deploy/grants.sql as their owner."
            )
