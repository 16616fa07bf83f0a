"""Names, guests' secrets and erasures. A player's row also has moderation's columns."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Exists,
    LargeBinary,
    Table,
    Text,
    case,
    exists,
    false,
    func,
    literal,
    select,
    text,
    update,
)

from kozyr.features.player_data import PlayerData, feature_table
from kozyr.match.times import SECOND
from kozyr.match.views.pseudonyms import PSEUDONYM
from kozyr.runtime.matches.pseudonyms import matches_naming
from kozyr.store.horizons import exists_for_row
from kozyr.store.locks import put
from kozyr.store.log.changes import upsert
from kozyr.store.log.erasures import erasures_of, id_hash
from kozyr.store.log.tables import erasures, matches, partial_index, tags

IS_SUSPENDED, IS_ERASED = text("suspended"), text("erased")
IS_GUEST = text("refresh_hash IS NOT NULL")

# A player of whom nothing is known has no row.
players = feature_table(
    "players",
    PlayerData(["player_id"], kept_because="a suspension stays"),
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("display_name", Text),
    Column("suspended", Boolean, nullable=False, default=False),
    Column("refresh_hash", LargeBinary),  # only a guest has one
    Column("recovery_hash", LargeBinary),
    Column("suspended_until", BigInteger),
    Column("erased", Boolean, nullable=False, server_default=false()),  # until `privacy` is done
    Column("revoked_until", BigInteger),  # a guest's tokens that expire by then are refused
    Column("suspension_reason", Text),
    Column("seen_at", BigInteger),  # about when a guest was last here
    partial_index("guests_by_visit", "tenant", "seen_at", where=IS_GUEST),
    partial_index("players_suspended", "tenant", where=IS_SUSPENDED),
    partial_index("players_erased", "tenant", where=IS_ERASED),
    partial_index("players_by_recovery", "recovery_hash", where=text("recovery_hash IS NOT NULL")),
    partial_index(
        "players_by_release", "suspended_until", where=text("suspended_until IS NOT NULL")
    ),
    partial_index("players_revoked", "revoked_until", where=text("revoked_until IS NOT NULL")),
)


# A suspended player and an erased guest can take no seat.
IS_BARRED = players.c.suspended | (players.c.erased & players.c.revoked_until.is_not(None))


class Revocation(NamedTuple):
    until: int
    erased: bool  # else the guest has moved, and a platform's tokens for them stay valid


def is_player(tenant: str, player: str) -> ColumnElement[bool]:
    return (players.c.tenant == tenant) & (players.c.player_id == player)


def display_names(connection: Connection, tenant: str, ids: Sequence[str]) -> dict[str, str]:
    query = select(players.c.player_id, players.c.display_name).where(
        players.c.tenant == tenant, players.c.player_id.in_(ids)
    )
    return {player: name for player, name in connection.execute(query) if name}


def names_after(
    connection: Connection, tenant: str, after: str, limit: int
) -> list[tuple[str, str]]:
    """Ids and names, in the order of the ids."""
    query = select(players.c.player_id, players.c.display_name).order_by(players.c.player_id)
    query = query.where(players.c.tenant == tenant, players.c.player_id > after).limit(limit)
    return [(player, name or "") for player, name in connection.execute(query)]


def set_display_name(connection: Connection, tenant: str, player: str, name: str) -> None:
    row = {"tenant": tenant, "player_id": player, "display_name": name or None}
    put(connection, players, [row])


def add_guest(
    connection: Connection, tenant: str, player: str, name: str, refresh_hash: bytes, now: int
) -> None:
    row = {"tenant": tenant, "player_id": player, "display_name": name or None}
    connection.execute(players.insert(), row | {"refresh_hash": refresh_hash, "seen_at": now})


def note_visit(connection: Connection, tenant: str, player: str, now: int) -> None:
    connection.execute(update(players).where(is_player(tenant, player)).values(seen_at=now))


def guest_with(
    connection: Connection, tenant: str, player: str, refresh_hash: bytes
) -> tuple[int, int] | None:
    """Their `revoked_until` and `seen_at`, if this is the guest's refresh token."""
    query = select(players.c.revoked_until, players.c.seen_at)
    own = query.where(is_player(tenant, player), players.c.refresh_hash == refresh_hash)
    row = connection.execute(own).first()
    return (row.revoked_until or 0, row.seen_at or 0) if row else None


def set_recovery_hash(connection: Connection, tenant: str, player: str, code_hash: bytes) -> bool:
    """False if the player is no guest."""
    guest = update(players).where(is_player(tenant, player), players.c.refresh_hash.is_not(None))
    return connection.execute(guest.values(recovery_hash=code_hash)).rowcount > 0


def recover(
    connection: Connection,
    tenant: str,
    code_hash: bytes,
    refresh_hash: bytes,
    tokens_expire_by: int,
) -> tuple[str, int] | None:
    """The guest who has this recovery code, and from now on this refresh token alone. With them
    comes their `revoked_until`."""
    guest = update(players).where(players.c.recovery_hash == code_hash, players.c.tenant == tenant)
    moved = guest.values(
        refresh_hash=refresh_hash, revoked_until=_past_all_tokens(tokens_expire_by)
    )
    row = connection.execute(moved.returning(players.c.player_id, players.c.revoked_until)).first()
    return (row.player_id, row.revoked_until) if row else None


def _past_all_tokens(tokens_expire_by: int) -> ColumnElement[int]:
    """A token from just after a revocation outlasts that by a second."""
    latest, usual = players.c.revoked_until + SECOND, literal(tokens_expire_by, BigInteger)
    return case((latest > usual, latest), else_=usual)


def erase(connection: Connection, tenant: str, player: str, tokens_expire_by: int) -> bool:
    """Whether there was anything to erase. A suspension stays."""
    if player in erasures_of(connection, tenant, [player]) and not _is_known(
        connection, tenant, player
    ):
        return False
    ensure_player_row(connection, tenant, player)
    personal = (players.c.display_name, players.c.refresh_hash, players.c.recovery_hash)
    known = update(players).where(
        is_player(tenant, player), ~players.c.erased | players.c.display_name.is_not(None)
    )
    is_guest = players.c.refresh_hash.is_not(None)
    until = case((is_guest, _past_all_tokens(tokens_expire_by)), else_=players.c.revoked_until)
    erased = known.values(dict.fromkeys(personal)).values(erased=True, revoked_until=until)
    return connection.execute(erased).rowcount > 0


def _is_known(connection: Connection, tenant: str, player: str) -> bool:
    has_name = exists().where(is_player(tenant, player), players.c.display_name.is_not(None))
    return bool(
        connection.scalar(select(has_name)) or matches_naming(connection, tenant, player, limit=1)
    )


def ensure_player_row(connection: Connection, tenant: str, player: str) -> None:
    row = {"tenant": tenant, "player_id": player}
    connection.execute(upsert(connection, players).on_conflict_do_nothing(), row)


def is_erased(connection: Connection, tenant: str, player: str) -> bool:
    is_pending = select(players.c.erased).where(is_player(tenant, player))
    return player.startswith(PSEUDONYM) or bool(connection.scalar(is_pending))


def revocations(connection: Connection, now: int) -> dict[bytes, Revocation]:
    """Of the guests who may still hold a token that is revoked, by the hash of their id."""
    query = select(*players.c["tenant", "player_id", "revoked_until", "erased"])
    rows = connection.execute(query.where(players.c.revoked_until > now))
    found = {id_hash(tenant, player): Revocation(*rest) for tenant, player, *rest in rows}
    erased = select(erasures.c.id_hash, erasures.c.revoked_until).where(
        erasures.c.revoked_until > now
    )
    return found | {key: Revocation(until, True) for key, until in connection.execute(erased)}


def lock_revocation(connection: Connection, tenant: str, player: str) -> Revocation:
    query = select(players.c.revoked_until, players.c.erased).where(is_player(tenant, player))
    until, erased = connection.execute(query.with_for_update()).first() or (0, False)
    for erasure in () if until else erasures_of(connection, tenant, [player]).get(player, ()):
        until, erased = max(until or 0, erasure.revoked_until or 0), True
    return Revocation(until or 0, erased)


def unlisted_in(table: Table) -> ColumnElement[bool]:
    is_hidden = player_of(table).where(players.c.suspended | players.c.erased)
    return is_hidden | table.c.player_id.startswith(PSEUDONYM)


def player_of(table: Table) -> Exists:
    return exists().where(
        players.c.tenant == table.c.tenant, players.c.player_id == table.c.player_id
    )


def without_erased_players(tag_prefix: str) -> ColumnElement[bool]:
    """A condition on the match list, whose tags name the players after this prefix."""
    own = tags.alias()
    is_pending = exists_for_row(
        players.c.tenant == own.c.tenant,
        players.c.player_id == func.substr(own.c.tag, len(tag_prefix) + 1),
        players.c.erased,
    )
    return ~exists_for_row(
        own.c.match_id == matches.c.match_id,
        own.c.present,
        own.c.tag.startswith(tag_prefix),
        own.c.tag.startswith(tag_prefix + PSEUDONYM) | is_pending,
    )


def barred_among(connection: Connection, tenant: str, ids: Collection[str]) -> dict[str, bool]:
    """Those who can take no seat, each with whether they are suspended."""
    query = select(players.c.player_id, players.c.suspended).where(
        players.c.tenant == tenant, players.c.player_id.in_(ids), IS_BARRED
    )
    barred = {row.player_id: row.suspended for row in connection.execute(query)}
    erased = erasures_of(connection, tenant, ids)
    if guests := [player for player, own in erased.items() if own[-1].revoked_until]:
        named = display_names(connection, tenant, guests)
        barred = dict.fromkeys((guest for guest in guests if guest not in named), False) | barred
    return barred
