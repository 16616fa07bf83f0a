"""The entries that platforms have granted. They are written only in the feed's turn."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    Index,
    Row,
    SmallInteger,
    Text,
    exists,
    select,
    text,
)

from kozyr.features.player_data import PlayerData, feature_table
from kozyr.match.times import timestamp
from kozyr.store.log.tables import partial_index
from kozyr.v1.granted_entry_pb2 import GrantedEntry
from kozyr.v1.match_pb2 import Match

OPEN, SEATED = GrantedEntry.STATE_OPEN, GrantedEntry.STATE_SEATED
USED, RELEASED = GrantedEntry.STATE_USED, GrantedEntry.STATE_RELEASED

_NO_CAUSE = GrantedEntry.RELEASE_CAUSE_UNSPECIFIED
_NOT_ENDED = text(f"state < {USED}")

granted = feature_table(
    "granted_entries",
    PlayerData(["player_id"], kept_because="it gets a pseudonym, since the platform may ask"),
    Column("tenant", Text, primary_key=True),
    Column("hold_id", Text, primary_key=True),
    Column("player_id", Text, nullable=False),
    Column("pool", Text, nullable=False),
    Column("match_id", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("state", SmallInteger, nullable=False),
    # A seated entry that has one is released as soon as its table lets go of it.
    Column("release_cause", SmallInteger, nullable=False),
    Column("seat", SmallInteger),  # once it is used
    Column("tournament_id", Text, nullable=False, server_default=""),
    Index("granted_by_tournament", "tenant", "tournament_id"),
    Index("granted_by_player", "tenant", "player_id", "state"),
    Index("granted_by_match", "tenant", "match_id"),
    partial_index("granted_by_expiry", "expires_at", where=_NOT_ENDED),
)

NOT_ENDED = granted.c.state.in_([OPEN, SEATED]) & _NOT_ENDED  # one spelling for each index


def as_entry(row: Row[*tuple[Any, ...]]) -> GrantedEntry:
    return GrantedEntry(
        hold_id=row.hold_id,
        player_id=row.player_id,
        pool=row.pool,
        match_id=row.match_id,
        tournament_id=row.tournament_id,
        expire_time=timestamp(row.expires_at),
        state=row.state,
        release_cause=row.release_cause if row.state == RELEASED else _NO_CAUSE,
    )


def find(connection: Connection, tenant: str, *which: ColumnElement[bool]) -> list[GrantedEntry]:
    """The first to expire comes first."""
    rows = connection.execute(select(granted).where(granted.c.tenant == tenant, *which)).all()
    return [as_entry(row) for row in sorted(rows, key=lambda row: (row.expires_at, row.hold_id))]


def entry_on(connection: Connection, tenant: str, hold_id: str) -> GrantedEntry | None:
    return next(iter(find(connection, tenant, granted.c.hold_id == hold_id)), None)


def held_by(connection: Connection, tenant: str, player: str) -> list[GrantedEntry]:
    return find(connection, tenant, granted.c.player_id == player, NOT_ENDED)


def is_usable(now: int) -> ColumnElement[bool]:
    return (granted.c.state == OPEN) & (granted.c.expires_at > now)


def is_expired(now: int) -> ColumnElement[bool]:
    return NOT_ENDED & (granted.c.state == OPEN) & (granted.c.expires_at <= now)


def any_expired(connection: Connection, now: int) -> bool:
    return bool(connection.scalar(select(exists().where(is_expired(now)))))


def entitled_among(
    connection: Connection, tenant: str, pool: str, players: Collection[str], now: int
) -> set[str]:
    theirs = granted.c.player_id.in_(players), granted.c.pool == pool, is_usable(now)
    return {entry.player_id for entry in find(connection, tenant, *theirs)}


def name_holds(connection: Connection, tenant: str, match: Match) -> None:
    """Write into each seat the hold on which its player sits."""
    own = granted.c.tenant == tenant, granted.c.match_id == match.match_id, granted.c.state == USED
    for seat, hold_id in connection.execute(select(granted.c.seat, granted.c.hold_id).where(*own)):
        match.seats[seat].hold_id = hold_id
