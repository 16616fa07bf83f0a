"""Who has blocked whom."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, exists, select

from kozyr.store.log.changes import upsert
from kozyr.store.platform.tables import blocks


def add(connection: Connection, tenant: str, player: str, blocked: str) -> None:
    row = {"tenant": tenant, "player_id": player, "blocked_id": blocked}
    connection.execute(upsert(connection, blocks).on_conflict_do_nothing(), row)


def remove(connection: Connection, tenant: str, player: str, blocked: str | None = None) -> None:
    """One of the player's blocks, or else all."""
    own = delete(blocks).where(blocks.c.tenant == tenant, blocks.c.player_id == player)
    connection.execute(own if blocked is None else own.where(blocks.c.blocked_id == blocked))


def blocked_by(connection: Connection, tenant: str, player: str) -> list[str]:
    query = select(blocks.c.blocked_id).where(
        blocks.c.tenant == tenant, blocks.c.player_id == player
    )
    return sorted(connection.scalars(query))


def between(
    connection: Connection, tenant: str, players: Collection[str], blocked: Collection[str]
) -> list[tuple[str, str]]:
    """Each block by one of the players of one of the others."""
    query = select(blocks.c.player_id, blocks.c.blocked_id).where(
        blocks.c.tenant == tenant, blocks.c.player_id.in_(players), blocks.c.blocked_id.in_(blocked)
    )
    return [(player, other) for player, other in connection.execute(query)]


def any_in(connection: Connection, tenant: str) -> bool:
    return bool(connection.scalar(select(exists().where(blocks.c.tenant == tenant))))
