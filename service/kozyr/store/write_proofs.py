"""Writes that show that a database can be relied on. Each runs in a transaction of its own."""

import secrets

from sqlalchemy import Connection, insert, text

from kozyr.store.log.tables import entries
from kozyr.store.shared_values import set_shared_value

TRIAL_ROWS, TRIAL_ROW_BYTES = 128, 1024

# Postgres writes the series to a file of about 700 kB, unless the operator allows too little.
_SPILL = text(
    "SELECT count(*) FROM generate_series(1, 50000) WHERE "
    "(SELECT setting::int NOT BETWEEN 0 AND 2048 FROM pg_settings WHERE name = 'temp_file_limit')"
)


def prove_writable(connection: Connection) -> None:
    """Only a real commit shows that all that is visible has reached the standby too."""
    set_shared_value(connection, "write_proof", secrets.token_hex(8))


def prove_room(connection: Connection) -> None:
    """A full disk still has room to overwrite one small row, and none for the log to grow."""
    if connection.dialect.name == "sqlite":  # it takes disk space only at the commit
        set_shared_value(connection, "write_proof", "0" * TRIAL_ROWS * TRIAL_ROW_BYTES)
    else:
        _write_temporary_file(connection)
        _append_and_roll_back(connection)


def _write_temporary_file(connection: Connection) -> None:
    """Free pages inside one table say nothing of the others. A new file needs the disk itself."""
    connection.execute(text("SET LOCAL work_mem = '64kB'"))
    connection.execute(text("SET LOCAL temp_tablespaces = ''"))
    connection.execute(_SPILL)


def _append_and_roll_back(connection: Connection) -> None:
    """A hosted Postgres may have a quota for its tables instead."""
    row = {
        "match_id": secrets.token_bytes(16),
        "body": secrets.token_bytes(TRIAL_ROW_BYTES),
        "hash_prefix": b"",
    }
    with connection.begin_nested() as trial:
        rows = [row | {"version": version} for version in range(TRIAL_ROWS)]
        connection.execute(insert(entries), rows)
        trial.rollback()
