"""The last time that the database went back, and the matches that are held because of it."""

import json
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select, update

from kozyr.store.log.match_list import IS_OPEN
from kozyr.store.log.tables import matches
from kozyr.store.shared_values import set_shared_value, shared_value

RESTORE = "restore"  # a shared value

Decision = Literal["abort", "release"]


class Restore(NamedTuple):
    """It concerns every match that was created before it was noticed, and is not over."""

    noticed_at: int
    survived_until: int
    moves_lost: bool = False  # for certain, since a node remembers one
    decision: Decision | None = None

    @property
    def feed_floor(self) -> int:
        """Past every position of every lost history, and still exact as a JavaScript number."""
        return self.noticed_at * 1000


def parse_restore(stored: str | None) -> Restore | None:
    if not stored:
        return None
    fields = json.loads(stored)
    return Restore(*(fields[name] for name in Restore._fields))  # a later release may add more


def last_restore(connection: Connection) -> Restore | None:
    return parse_restore(shared_value(connection, RESTORE))


def save_restore(connection: Connection, restore: Restore) -> None:
    set_shared_value(connection, RESTORE, json.dumps(restore._asdict()))


def newest_open_match(connection: Connection) -> int:
    """When it was created."""
    return connection.scalar(select(func.max(matches.c.created_at)).where(IS_OPEN)) or 0


def count_held(connection: Connection) -> int:
    if (restore := last_restore(connection)) is None or restore.decision:
        return 0
    held = select(func.count()).where(IS_OPEN, matches.c.created_at < restore.noticed_at)
    return connection.scalar(held) or 0


def make_due(connection: Connection, restore: Restore) -> None:
    """In the order of the group commit, or the two could deadlock."""
    held = select(matches.c.match_id).where(IS_OPEN, matches.c.created_at < restore.noticed_at)
    locked = held.order_by(matches.c.match_id).with_for_update()
    own = update(matches).where(matches.c.match_id.in_(locked))
    connection.execute(own.values(check_at=restore.noticed_at))
