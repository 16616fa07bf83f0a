"""The matches that are watched for a player who is waited on and not connected."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Index,
    Integer,
    LargeBinary,
    Text,
    bindparam,
    delete,
    exists,
    select,
    update,
)

from kozyr.features.player_data import PlayerData, feature_table
from kozyr.match.times import milliseconds
from kozyr.store.locks import Lock, put, take_lock
from kozyr.store.log.tables import entries
from kozyr.v1.lobby_service_pb2 import TenantPolicy

# Matches being played whose tenant wants to hear of a player who is waited on and not connected.
turn_reminders = feature_table(
    "vigils",
    PlayerData(),
    Column("match_id", LargeBinary, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("untold", Integer, nullable=False),  # a bit for each such seat at that version
    Column("check_at", BigInteger, nullable=False),
    Column("longest_delay", BigInteger),  # half of the time for a move
    Index("vigils_due", "check_at"),
)


class TurnReminder(NamedTuple):
    match_id: bytes
    tenant: str
    version: int
    untold: int
    check_at: int
    longest_delay: int | None = None

    def delay(self, policy: TenantPolicy) -> int:
        asked = milliseconds(policy.notify_awaited_after)
        return min(asked, self.longest_delay or asked)


_MOVED_ON = exists().where(
    entries.c.match_id == turn_reminders.c.match_id,
    entries.c.version == turn_reminders.c.version + 1,
)
_DUE = (
    select(_MOVED_ON, *(turn_reminders.c[name] for name in TurnReminder._fields))
    .where(turn_reminders.c.check_at <= bindparam("now"))
    .order_by(turn_reminders.c.check_at)
    .limit(bindparam("limit"))
)


def save(connection: Connection, changed: Sequence[TurnReminder]) -> None:
    put(connection, turn_reminders, [reminder._asdict() for reminder in changed])


def any_due(connection: Connection, now: int) -> bool:
    return connection.execute(_DUE, {"now": now, "limit": 1}).first() is not None


def claim(
    connection: Connection, now: int, until: int, limit: int
) -> list[tuple[TurnReminder, bool]]:
    """Each with whether its match has a later version. If this node dies, they fall due again."""
    take_lock(connection, Lock.TURN_REMINDERS)
    rows = connection.execute(_DUE, {"now": now, "limit": limit})
    due = [(TurnReminder(*rest)._replace(check_at=until), bool(moved)) for moved, *rest in rows]
    keys = [reminder.match_id for reminder, _ in due]
    connection.execute(
        update(turn_reminders).where(turn_reminders.c.match_id.in_(keys)).values(check_at=until)
    )
    return due


def still_claimed(connection: Connection, claimed: Sequence[TurnReminder]) -> set[bytes]:
    """Those that no other node has taken over, or can until this transaction ends."""
    take_lock(connection, Lock.TURN_REMINDERS)
    query = select(turn_reminders.c.match_id).where(
        turn_reminders.c.match_id.in_([reminder.match_id for reminder in claimed]),
        turn_reminders.c.check_at.in_({reminder.check_at for reminder in claimed}),
    )
    return set(connection.scalars(query))


def moved_on(connection: Connection, keys: Sequence[bytes]) -> set[bytes]:
    own = turn_reminders.c.match_id
    return set(connection.scalars(select(own).where(own.in_(keys), _MOVED_ON)))


def remove(connection: Connection, keys: Sequence[bytes]) -> None:
    connection.execute(delete(turn_reminders).where(turn_reminders.c.match_id.in_(keys)))
