"""Only the nodes of the previous release may serve beside a migration."""

import asyncio

from sqlalchemy import Connection, inspect, text

from kozyr.store.engines.database import StoreError
from kozyr.store.levels import LEVEL, feature_level
from kozyr.store.migrating.steps import Steps
from kozyr.store.shared_values import shared_value

LIVE_SECONDS = 3  # since a node's last heartbeat
ROUNDS, HOLD_SECONDS, REST_SECONDS = 4, 0.6, 0.8

_HEARTBEATS = text(
    "SELECT count(*) FROM uptime"
    f" WHERE ended_at > (extract(epoch FROM clock_timestamp()) - {LIVE_SECONDS}) * 1000"
)
# A pg_dump that begins meanwhile waits too, and has by then locked `facts`.
_READERS = text(
    "WITH locks AS (SELECT * FROM pg_locks"
    " WHERE database = (SELECT oid FROM pg_database WHERE datname = current_database()))"
    " SELECT count(*) FROM locks"
    " WHERE relation = 'vigils'::regclass AND mode = 'AccessShareLock' AND NOT granted"
    " AND pid NOT IN (SELECT pid FROM locks WHERE relation = 'facts'::regclass)"
)
_ADVICE = "Stop them, run kozyr migrate again, and then start the new nodes."


async def require_no_old_nodes(steps: Steps, revision: str) -> None:
    read = steps.database.read
    if "0002" <= revision < "0007" and await read(_may_have_first_release):
        await _require_none_of_first_release(steps)
    level, live = await read(feature_level), await read(_live_nodes)
    if level < LEVEL - 1 and live:
        await asyncio.sleep(LIVE_SECONDS)  # they may have only just been stopped
        if await read(_live_nodes):
            raise StoreError(
                f"Nodes are serving at feature level {level}, and only those of level {LEVEL - 1} "
                f"can serve beside this release. {_ADVICE}"
            )


def _live_nodes(connection: Connection) -> int:
    """Of release 0.2.0 or later."""
    return int(connection.scalar(_HEARTBEATS)) if inspect(connection).has_table("uptime") else 0


def _may_have_first_release(connection: Connection) -> bool:
    """An upgrade to 0.2.0 left these two values, until the operator said that it was complete."""
    if not inspect(connection).has_table("match_incidents"):
        return True
    was_upgraded = shared_value(connection, "journal_since") is not None
    return was_upgraded and shared_value(connection, "sealing_key") == "off"


async def _require_none_of_first_release(steps: Steps) -> None:
    """A node of 0.1.0 has no heartbeat. But every node reads `vigils`, rests for a second and reads
    it again, and any role can count those who wait for that table, also behind PgBouncer.

    The table is held for less than a second at a time. A node that one round has held up comes
    again during the next, so the later rounds see all nodes together.
    """
    for number in range(ROUNDS):
        await asyncio.sleep(REST_SECONDS if number else 0)
        if await steps.briefly(_has_reader_without_heartbeat):
            raise StoreError(
                f"Nodes of Kozyr 0.1.0 are serving, and cannot do so beside this release. {_ADVICE}"
            )


def _has_reader_without_heartbeat(connection: Connection) -> bool:
    connection.execute(text("LOCK vigils"))
    connection.execute(text(f"SELECT pg_sleep({HOLD_SECONDS})"))
    return int(connection.scalar(_READERS)) > _live_nodes(connection)
