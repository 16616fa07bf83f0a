"""The matches that are watched for a player who is waited on and not connected."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, select, update

from kozyr.store.locks import Turn, put, take_turn
from kozyr.store.log.tables import entries
from kozyr.store.platform.tables import vigils


class Vigil(NamedTuple):
    match_id: bytes
    tenant: str
    version: int
    untold: int
    check_at: int


_MOVED_ON = exists().where(
    entries.c.match_id == vigils.c.match_id, entries.c.version == vigils.c.version + 1
)
_DUE = (
    select(_MOVED_ON, *(vigils.c[name] for name in Vigil._fields))
    .where(vigils.c.check_at <= bindparam("now"))
    .order_by(vigils.c.check_at)
    .limit(bindparam("limit"))
)


def save(connection: Connection, changed: Sequence[Vigil]) -> None:
    put(connection, vigils, [vigil._asdict() for vigil in changed])


def any_due(connection: Connection, now: int) -> bool:
    return connection.execute(_DUE, {"now": now, "limit": 1}).first() is not None


def claim(connection: Connection, now: int, until: int, limit: int) -> list[tuple[Vigil, bool]]:
    """Each with whether its match has a later version. If this node dies, they fall due again."""
    take_turn(connection, Turn.VIGILS)
    rows = connection.execute(_DUE, {"now": now, "limit": limit})
    due = [(Vigil(*rest)._replace(check_at=until), bool(moved)) for moved, *rest in rows]
    keys = [vigil.match_id for vigil, _ in due]
    connection.execute(update(vigils).where(vigils.c.match_id.in_(keys)).values(check_at=until))
    return due


def still_claimed(connection: Connection, claimed: Sequence[Vigil]) -> set[bytes]:
    """Those that no other node has taken over, or can until this transaction ends."""
    take_turn(connection, Turn.VIGILS)
    query = select(vigils.c.match_id).where(
        vigils.c.match_id.in_([vigil.match_id for vigil in claimed]),
        vigils.c.check_at.in_({vigil.check_at for vigil in claimed}),
    )
    return set(connection.scalars(query))


def remove(connection: Connection, keys: Sequence[bytes]) -> None:
    connection.execute(delete(vigils).where(vigils.c.match_id.in_(keys)))
