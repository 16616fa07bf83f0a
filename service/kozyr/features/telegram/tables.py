"""Which player each user of Telegram is."""

import secrets

from sqlalchemy import BigInteger, Column, Connection, Index, Text, delete, select

from kozyr.features.accounts.tables import player_of, players, set_display_name
from kozyr.features.player_data import PlayerData, feature_table
from kozyr.store.log.changes import upsert

telegram_users = feature_table(
    "telegram_users",
    PlayerData(["player_id"], kept_because="an erasure must not end a suspension"),
    Column("tenant", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("player_id", Text, nullable=False),
    Index("telegram_by_player", "tenant", "player_id"),
)


def player_for(connection: Connection, tenant: str, user_id: int) -> str | None:
    is_theirs = telegram_users.c.tenant == tenant, telegram_users.c.user_id == user_id
    player: str | None = connection.scalar(select(telegram_users.c.player_id).where(*is_theirs))
    return player


def link(connection: Connection, tenant: str, user_id: int, name: str) -> str:
    """The id is random, because it goes into logs that anybody may read and nobody can change."""
    player = f"tg-{secrets.token_hex(8)}"
    row = {"tenant": tenant, "user_id": user_id, "player_id": player}
    connection.execute(upsert(connection, telegram_users).on_conflict_do_nothing(), row)
    linked = player_for(connection, tenant, user_id)
    assert linked
    if linked == player:  # or else another device was quicker
        set_display_name(connection, tenant, player, name)
    return linked


def unlink_unless_suspended(connection: Connection, tenant: str, player: str) -> None:
    is_theirs = telegram_users.c.tenant == tenant, telegram_users.c.player_id == player
    is_suspended = player_of(telegram_users).where(players.c.suspended)
    connection.execute(delete(telegram_users).where(*is_theirs, ~is_suspended))
