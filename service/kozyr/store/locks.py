"""Work that only one node may do at a time, and the upsert that such work writes with."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

from sqlalchemy import Connection, Table, bindparam, func, select

from kozyr.store.log.changes import upsert

# Postgres hangs up on a process that freezes while it holds a lock, even one that has no timeouts.
_IDLE = "idle_in_transaction_session_timeout"
_TAKE = select(
    func.set_config(
        _IDLE, func.coalesce(func.nullif(func.current_setting(_IDLE), "0"), "5s"), True
    ),
    func.pg_advisory_xact_lock(int.from_bytes(b"kozy"), bindparam("lock")),
)


class Lock(IntEnum):
    FEED = 1
    LOBBY = 2
    NEW_WEBHOOK = 3
    DELIVERIES = 4
    TURN_REMINDERS = 5
    KEYS = 6
    REPORTS = 7
    RETENTION_HOLDS = 8
    FRIENDS = 9


def take_lock(connection: Connection, lock: Lock) -> None:
    """Until the transaction ends. SQLite has only one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(_TAKE, {"lock": lock.value})


def put(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert the rows, or else overwrite the columns that they give."""
    if rows:
        insert, key = upsert(connection, table), table.primary_key.columns.keys()
        changed = {name: insert.excluded[name] for name in rows[0] if name not in key}
        connection.execute(insert.on_conflict_do_update(index_elements=key, set_=changed), rows)
