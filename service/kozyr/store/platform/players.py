"""Names, guests' secrets and suspensions."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, Exists, Table, exists, or_, select, update

from kozyr.store.locks import put
from kozyr.store.log.changes import upsert
from kozyr.store.platform.tables import SUSPENDED, players


def _is(tenant: str, player: str) -> ColumnElement[bool]:
    return (players.c.tenant == tenant) & (players.c.player_id == player)


def display_names(connection: Connection, tenant: str, ids: Sequence[str]) -> dict[str, str]:
    query = select(players.c.player_id, players.c.display_name).where(
        players.c.tenant == tenant, players.c.player_id.in_(ids)
    )
    return {player: name for player, name in connection.execute(query) if name}


def set_display_name(connection: Connection, tenant: str, player: str, name: str) -> None:
    row = {"tenant": tenant, "player_id": player, "display_name": name or None}
    put(connection, players, [row])


def add_guest(
    connection: Connection, tenant: str, player: str, name: str, refresh_hash: bytes
) -> None:
    row = {"tenant": tenant, "player_id": player, "display_name": name or None}
    connection.execute(players.insert(), row | {"refresh_hash": refresh_hash})


def has_refresh_hash(connection: Connection, tenant: str, player: str, refresh_hash: bytes) -> bool:
    found = exists().where(_is(tenant, player), players.c.refresh_hash == refresh_hash)
    return bool(connection.scalar(select(found)))


def set_recovery_hash(connection: Connection, tenant: str, player: str, code_hash: bytes) -> bool:
    """False if the player is no guest."""
    guest = update(players).where(_is(tenant, player), players.c.refresh_hash.is_not(None))
    return connection.execute(guest.values(recovery_hash=code_hash)).rowcount > 0


def recover(
    connection: Connection, tenant: str, code_hash: bytes, refresh_hash: bytes
) -> str | None:
    """The guest who has this recovery code, and from now on this refresh token alone."""
    guest = update(players).where(players.c.recovery_hash == code_hash, players.c.tenant == tenant)
    player: str | None = connection.scalar(
        guest.values(refresh_hash=refresh_hash).returning(players.c.player_id)
    )
    return player


def erase(connection: Connection, tenant: str, player: str) -> bool:
    """Whether there was anything to erase. A suspension stays."""
    personal = (players.c.display_name, players.c.refresh_hash, players.c.recovery_hash)
    known = update(players).where(_is(tenant, player), or_(*(c.is_not(None) for c in personal)))
    return connection.execute(known.values(dict.fromkeys(personal))).rowcount > 0


def set_suspended(connection: Connection, tenant: str, player: str, suspended: bool) -> bool:
    """Whether that changed anything."""
    if suspended:
        row = {"tenant": tenant, "player_id": player}
        connection.execute(upsert(connection, players).on_conflict_do_nothing(), row)
    other = update(players).where(_is(tenant, player), players.c.suspended != suspended)
    return connection.execute(other.values(suspended=suspended)).rowcount > 0


def is_suspended(connection: Connection, tenant: str, player: str) -> bool:
    return bool(connection.scalar(select(players.c.suspended).where(_is(tenant, player))))


def any_suspended(connection: Connection, tenant: str) -> bool:
    return bool(connection.scalar(select(exists().where(players.c.tenant == tenant, SUSPENDED))))


def suspended_in(table: Table) -> Exists:
    """A condition on the rows of a table that has a tenant and a player."""
    return exists().where(
        players.c.tenant == table.c.tenant,
        players.c.player_id == table.c.player_id,
        players.c.suspended,
    )
