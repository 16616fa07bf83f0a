"""Names, guests' secrets, suspensions and erasures."""

from collections.abc import Sequence

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Exists,
    Table,
    case,
    exists,
    func,
    literal,
    select,
    update,
)

from kozyr.store.locks import put
from kozyr.store.log.changes import upsert
from kozyr.store.log.tables import matches, tags
from kozyr.store.platform.tables import ERASED, SUSPENDED, players


def _is(tenant: str, player: str) -> ColumnElement[bool]:
    return (players.c.tenant == tenant) & (players.c.player_id == player)


def display_names(connection: Connection, tenant: str, ids: Sequence[str]) -> dict[str, str]:
    query = select(players.c.player_id, players.c.display_name).where(
        players.c.tenant == tenant, players.c.player_id.in_(ids)
    )
    return {player: name for player, name in connection.execute(query) if name}


def set_display_name(connection: Connection, tenant: str, player: str, name: str) -> None:
    row = {"tenant": tenant, "player_id": player, "display_name": name or None}
    put(connection, players, [row | {"erased": False} if name else row])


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


def erase(connection: Connection, tenant: str, player: str, tokens_expire_by: int) -> bool:
    """Whether there was anything to erase. A suspension stays."""
    _ensure_row(connection, tenant, player)
    personal = (players.c.display_name, players.c.refresh_hash, players.c.recovery_hash)
    known = update(players).where(_is(tenant, player), ~players.c.erased)
    revoked_until = case(
        (players.c.refresh_hash.is_not(None), literal(tokens_expire_by, BigInteger))
    )
    erased = known.values(dict.fromkeys(personal)).values(erased=True, revoked_until=revoked_until)
    return connection.execute(erased).rowcount > 0


def _ensure_row(connection: Connection, tenant: str, player: str) -> None:
    row = {"tenant": tenant, "player_id": player}
    connection.execute(upsert(connection, players).on_conflict_do_nothing(), row)


def is_erased(connection: Connection, tenant: str, player: str) -> bool:
    return bool(connection.scalar(select(players.c.erased).where(_is(tenant, player))))


def any_erased(connection: Connection, tenant: str) -> bool:
    return bool(connection.scalar(select(exists().where(players.c.tenant == tenant, ERASED))))


def revoked(connection: Connection, now: int) -> dict[tuple[str, str], int]:
    """The erased guests who may still hold a token, and when that expires at the latest."""
    query = select(players.c.tenant, players.c.player_id, players.c.revoked_until)
    rows = connection.execute(query.where(players.c.revoked_until > now))
    return {(tenant, player): until for tenant, player, until in rows}


def set_suspended(
    connection: Connection, tenant: str, player: str, suspended: bool, until: int | None = None
) -> bool:
    """Whether that changed anything."""
    if suspended:
        _ensure_row(connection, tenant, player)
    differs = (players.c.suspended != suspended) | players.c.suspended_until.is_distinct_from(until)
    other = update(players).where(_is(tenant, player), differs)
    return connection.execute(other.values(suspended=suspended, suspended_until=until)).rowcount > 0


def any_suspension_over(connection: Connection, now: int) -> bool:
    return bool(connection.scalar(select(exists().where(players.c.suspended_until <= now))))


def end_suspensions(connection: Connection, now: int) -> list[tuple[str, str]]:
    """The tenants and players whose time was up."""
    over = update(players).where(players.c.suspended_until <= now)
    ended = over.values(suspended=False, suspended_until=None)
    rows = connection.execute(ended.returning(players.c.tenant, players.c.player_id))
    return [(tenant, player) for tenant, player in rows]


def is_suspended(connection: Connection, tenant: str, player: str) -> bool:
    return bool(connection.scalar(select(players.c.suspended).where(_is(tenant, player))))


def any_suspended(connection: Connection, tenant: str) -> bool:
    return bool(connection.scalar(select(exists().where(players.c.tenant == tenant, SUSPENDED))))


def suspended_in(table: Table) -> Exists:
    """A condition on the rows of a table that has a tenant and a player."""
    return _player_of(table).where(players.c.suspended)


def unlisted_in(table: Table) -> Exists:
    return _player_of(table).where(players.c.suspended | players.c.erased)


def _player_of(table: Table) -> Exists:
    return exists().where(
        players.c.tenant == table.c.tenant, players.c.player_id == table.c.player_id
    )


def without_erased_players(tag_prefix: str) -> ColumnElement[bool]:
    """A condition on the match list, whose tags name the players after this prefix."""
    own = tags.alias()
    return ~exists().where(
        own.c.match_id == matches.c.match_id,
        own.c.present,
        own.c.tag.startswith(tag_prefix),
        players.c.tenant == own.c.tenant,
        players.c.player_id == func.substr(own.c.tag, len(tag_prefix) + 1),
        players.c.erased,
    )
