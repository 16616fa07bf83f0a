"""What has expired, and what must not."""

from sqlalchemy import ColumnElement, Connection, exists, select

from kozyr.store.log.tables import feed_horizons, retention_holds


def expired_up_to(connection: Connection, tenant: str) -> int:
    """The position in the tenant's feed."""
    own = select(feed_horizons.c.position).where(feed_horizons.c.tenant == tenant)
    return connection.scalar(own) or 0


def is_on_hold(match_id: ColumnElement[bytes]) -> ColumnElement[bool]:
    return exists().where(retention_holds.c.match_id == match_id)
