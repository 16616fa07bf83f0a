"""A backup of Postgres is a file in pg_dump's custom format."""

import asyncio
import os
import tempfile
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from sqlalchemy import Connection, text

from kozyr.store.backups.postgres_programs import output_of
from kozyr.store.engines.postgres import Postgres
from kozyr.store.log.tables import metadata
from kozyr.store.schema import version_table

FILE = "kozyr.dump"

# What libpq needs to reach the same server as safely. It refuses a URL with a setting of Postgres.
_CONNECTION_OPTIONS = {
    *("host", "port", "dbname", "user", "passfile", "service", "options", "krbsrvname", "gsslib"),
    *("sslmode", "sslcert", "sslkey", "sslrootcert", "sslcrl", "target_session_attrs"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version"),
}
_HOME = "(SELECT relnamespace FROM pg_class WHERE oid = 'signing_keys'::regclass)"
_OTHER_SCHEMAS = text(
    f"SELECT quote_ident(nspname) FROM pg_namespace WHERE oid <> {_HOME}"
    " AND nspname !~ '^pg_' AND nspname <> 'information_schema'"
)
_OTHER_TABLES = text(
    "SELECT format('%s.%I', relnamespace::regnamespace, relname) FROM pg_class"
    f" WHERE relnamespace = {_HOME} AND relkind IN ('r', 'p', 'v', 'm', 'f', 'S')"
    " AND relname <> ALL (CAST(:own AS name[]))"
)


async def dump(database: Postgres, file: Path) -> None:
    flags = ["--format=custom", f"--file={file}", "--encoding=UTF8", "--no-password"]
    flags += await database.read(_exclusions)
    await asyncio.to_thread(_run, database.url, flags)


def _exclusions(connection: Connection) -> list[str]:
    """Naming Kozyr's tables instead would leave out the functions of their triggers."""
    own = [*metadata.tables, version_table(connection), "outbox_id_seq"]
    return [
        *("--no-blobs", "--no-publications", "--no-subscriptions"),
        *(f"--exclude-schema={name}" for name in connection.scalars(_OTHER_SCHEMAS)),
        *(f"--exclude-table={name}" for name in connection.scalars(_OTHER_TABLES, {"own": own})),
    ]


def _run(url: str, flags: list[str]) -> None:
    """Every user of the machine can read a command line, so no password goes there."""
    parts = urlsplit(url)
    given = dict(parse_qsl(parts.query))
    options = {name: value for name, value in given.items() if name in _CONNECTION_OPTIONS}
    # PgBouncer refuses a connection with settings, before pg_dump can do harm there.
    settings = options.get("options") or os.environ.get("PGOPTIONS", "")
    options["options"] = f"{settings} -c lock_timeout=0"
    user, host = parts.username and f"{parts.username}@", parts.netloc.rpartition("@")[2]
    public = f"postgresql://{user or ''}{host}{parts.path}?{urlencode(options, quote_via=quote)}"
    env = {}
    if password := unquote(parts.password or "") or given.get("password"):
        env["PGPASSWORD"] = password
    with tempfile.NamedTemporaryFile("w") as services:
        if "sslpassword" in given:  # it has no variable
            print(f"[kozyr]\nsslpassword={given['sslpassword']}", file=services, flush=True)
            env |= {"PGSERVICEFILE": services.name, "PGSERVICE": "kozyr"}
        with output_of("pg_dump", *flags, f"--dbname={public}", env=env):
            pass
