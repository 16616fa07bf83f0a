"""The feature level: the newest release's data that every serving node understands.

Level 1 is release 0.1.0, and level 2 is 0.2.0. A release that writes anything which the one before
would misread has the next level, and writes that only once the database has reached it.
"""

from sqlalchemy import Connection, Integer, case, cast, update

from kozyr.store.log.tables import shared_values
from kozyr.store.shared_values import shared_value

LEVEL = 3
FEATURE_LEVEL = "feature_level"  # a shared value


def feature_level(connection: Connection) -> int:
    return int(shared_value(connection, FEATURE_LEVEL) or 2)


def raise_level(connection: Connection, level: int) -> None:
    """It never falls."""
    value = shared_values.c.value
    raised = case((cast(value, Integer) < level, str(level)), else_=value)
    own = update(shared_values).where(shared_values.c.name == FEATURE_LEVEL)
    connection.execute(own.values(value=raised))
