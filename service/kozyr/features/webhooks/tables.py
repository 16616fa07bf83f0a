"""Webhooks, and sharing out their deliveries among nodes."""

from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    Integer,
    LargeBinary,
    Text,
    bindparam,
    case,
    delete,
    exists,
    select,
    update,
)

from kozyr.features.feed.tables import feed
from kozyr.features.player_data import PlayerData, feature_table
from kozyr.store.locks import Lock, take_lock

webhooks = feature_table(
    "webhooks",
    PlayerData(),
    Column("tenant", Text, primary_key=True),
    Column("webhook_id", Text, primary_key=True),
    Column("url", Text, nullable=False),
    Column("types", Text, nullable=False),  # with spaces between
    Column("secret", LargeBinary, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("created_after", BigInteger),  # the cursor that was asked for, to know a retry by
    Column("position", BigInteger, nullable=False),
    Column("moves", Integer, nullable=False),  # how often the platform has moved `position`
    Column("failures", Integer, nullable=False),
    Column("last_error", Text, nullable=False),
    Column("lease", Text),  # held by whoever is delivering, until `due_at`
    Column("due_at", BigInteger, nullable=False),
)

PAUSED = 2**62  # as a `due_at`


class Endpoint(NamedTuple):
    tenant: str
    webhook_id: str
    url: str
    types: str
    secret: bytes
    created_at: int
    created_after: int | None
    position: int
    moves: int = 0
    failures: int = 0
    last_error: str = ""
    lease: str | None = None
    due_at: int = 0


_COLUMNS = [webhooks.c[name] for name in Endpoint._fields]
_IS_DUE = (webhooks.c.due_at <= bindparam("now")) & exists().where(
    feed.c.tenant == webhooks.c.tenant, feed.c.position > webhooks.c.position
).correlate(webhooks)
_ANY_DUE = select(webhooks.c.webhook_id).where(_IS_DUE).limit(1)
_CLAIM = (
    update(webhooks)
    .where(_IS_DUE)
    .values(lease=bindparam("new_lease"), due_at=bindparam("until"))
    .returning(*_COLUMNS)
)


def _is(tenant: str, webhook_id: str) -> ColumnElement[bool]:
    return (webhooks.c.tenant == tenant) & (webhooks.c.webhook_id == webhook_id)


def _still_leased(claimed: Endpoint) -> ColumnElement[bool]:
    return _is(claimed.tenant, claimed.webhook_id) & (webhooks.c.lease == claimed.lease)


def endpoints_of(connection: Connection, tenant: str) -> list[Endpoint]:
    query = select(*_COLUMNS).where(webhooks.c.tenant == tenant)
    rows = connection.execute(query.order_by(webhooks.c.created_at, webhooks.c.webhook_id))
    return [Endpoint(*row) for row in rows]


def all_secrets(connection: Connection) -> list[tuple[str, str, bytes]]:
    """Each after its tenant and its webhook's id."""
    query = select(webhooks.c.tenant, webhooks.c.webhook_id, webhooks.c.secret)
    return [
        (tenant, webhook_id, secret) for tenant, webhook_id, secret in connection.execute(query)
    ]


def replace_secret(
    connection: Connection, tenant: str, webhook_id: str, old: bytes, new: bytes
) -> None:
    own = update(webhooks).where(_is(tenant, webhook_id), webhooks.c.secret == old)
    connection.execute(own.values(secret=new))


def add(connection: Connection, endpoint: Endpoint) -> None:
    connection.execute(webhooks.insert(), endpoint._asdict())


def remove(connection: Connection, tenant: str, webhook_id: str) -> None:
    connection.execute(delete(webhooks).where(_is(tenant, webhook_id)))


def move(
    connection: Connection, tenant: str, webhook_id: str, position: int | None
) -> Endpoint | None:
    """A lease stays until its holder notices, so that two nodes never deliver at once."""
    moved = update(webhooks).values(
        position=webhooks.c.position if position is None else position,
        moves=webhooks.c.moves + 1,
        failures=0,
        last_error="",
        due_at=case((webhooks.c.lease.is_(None), 0), else_=webhooks.c.due_at),
    )
    row = connection.execute(moved.where(_is(tenant, webhook_id)).returning(*_COLUMNS)).first()
    return Endpoint(*row) if row else None


def any_due(connection: Connection, now: int) -> bool:
    return connection.execute(_ANY_DUE, {"now": now}).first() is not None


def claim(connection: Connection, now: int, until: int, lease: str) -> list[Endpoint]:
    """If this node dies, they fall due again."""
    take_lock(connection, Lock.DELIVERIES)
    rows = connection.execute(_CLAIM, {"now": now, "until": until, "new_lease": lease})
    return [Endpoint(*row) for row in rows]


def record(connection: Connection, claimed: Endpoint, progress: dict[str, Any]) -> bool:
    """False, and the lease is over, if the webhook was moved, removed or claimed by another."""
    take_lock(connection, Lock.DELIVERIES)
    own = update(webhooks).where(_still_leased(claimed))
    if connection.execute(own.where(webhooks.c.moves == claimed.moves).values(progress)).rowcount:
        return True
    connection.execute(own.values(lease=None, due_at=0))
    return False
