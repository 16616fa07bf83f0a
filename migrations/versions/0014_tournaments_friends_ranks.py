"""Tournaments, friends, and the marks that make a rank quick to find."""

import sqlalchemy as sa
from alembic import op

from kozyr.store.migrating.steps import Index

revision = "0014"
down_revision = "0013"

INDEXES = [
    Index("tournaments_due", "tournaments", "due_at", "due_at IS NOT NULL"),
    Index(
        "tournaments_open",
        "tournaments",
        "tenant, planned_start, tournament_id",
        "due_at IS NOT NULL",
    ),
    Index(
        "tournaments_over", "tournaments", "tenant, planned_start, tournament_id", "due_at IS NULL"
    ),
    Index("tournaments_by_creator", "tournaments", "tenant, creator_id"),
    Index("tournament_players_by_id", "tournament_players", "tenant, player_id"),
    Index("tournament_tables_by_match", "tournament_tables", "match_id"),
    Index("tournament_tables_to_do", "tournament_tables", "tenant, tournament_id", "stage < 4"),
    Index("friends_by_friend", "friends", "tenant, friend_id"),
    Index("friend_requests_by_age", "friends", "since", "state > 1"),
]


def _keys(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, primary_key=True) for name in names]


def _counts(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "tournaments",
        *_keys("tenant", "tournament_id"),
        sa.Column("creator_id", sa.Text, nullable=False),
        sa.Column("summary", sa.LargeBinary, nullable=False),
        sa.Column("planned_start", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        *_counts("revision"),
    )
    op.create_table(
        "tournament_players",
        *_keys("tenant", "tournament_id", "player_id"),
        sa.Column("awaited_team", sa.LargeBinary),
        sa.Column("checked_in", sa.Boolean, nullable=False),
        sa.Column("state", sa.SmallInteger, nullable=False),
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("has_played", sa.Boolean, nullable=False),
        sa.Column("opponents", sa.Text, nullable=False),
        sa.Column("free_since", sa.BigInteger, nullable=False),
        *_counts("number", "points", "seed", "round", "final_place"),
    )
    op.create_table(
        "tournament_tables",
        *_keys("tenant", "tournament_id"),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("request_id", sa.Text, nullable=False),
        sa.Column("stage", sa.SmallInteger, nullable=False),
        sa.Column("booked_at", sa.BigInteger, nullable=False),
        sa.Column("summary", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "friends",
        *_keys("tenant", "player_id", "friend_id"),
        sa.Column("state", sa.SmallInteger, nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
    )
    op.create_table("online_players", *_keys("tenant", "player_id", "node"))
    op.create_table("hidden_players", *_keys("tenant", "player_id"))
    op.create_table(
        "rank_marks",
        *_keys("tenant", "game"),
        sa.Column("rank_key", sa.BigInteger, primary_key=True),
        *_keys("after_id"),
        *_counts("lines", "established"),
    )
    op.add_column(
        "granted_entries", sa.Column("tournament_id", sa.Text, nullable=False, server_default="")
    )
    for index in INDEXES:
        op.execute(index.statement(""))
