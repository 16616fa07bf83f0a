"""Blocks, signals, reports, pools, timed suspensions, erasures, and how each match counted."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    """Revision 0008 fills in the rated wins and losses."""
    _add_columns()
    _add_tables()


def _add_columns() -> None:
    new: list[tuple[str, sa.Column[Any]]] = [
        ("players", sa.Column("suspended_until", sa.BigInteger)),
        ("players", sa.Column("erased", sa.Boolean, nullable=False, server_default=sa.false())),
        ("players", sa.Column("revoked_until", sa.BigInteger)),
        ("standings", sa.Column("rated_won", sa.Integer, nullable=False, server_default="0")),
        ("standings", sa.Column("rated_lost", sa.Integer, nullable=False, server_default="0")),
        ("history", sa.Column("counted", sa.LargeBinary)),
        ("history", sa.Column("ended_at", sa.BigInteger)),
        ("history", sa.Column("beaten", sa.Text)),
        ("tickets", sa.Column("labels", sa.LargeBinary)),
    ]
    for table, column in new:
        op.add_column(table, column)
    for name, table, columns, where in [
        ("players_erased", "players", ["tenant"], "erased"),
        ("players_by_release", "players", ["suspended_until"], "suspended_until IS NOT NULL"),
        ("players_revoked", "players", ["revoked_until"], "revoked_until IS NOT NULL"),
        ("history_of_wins", "history", ["tenant", "player_id", "ended_at"], "beaten IS NOT NULL"),
    ]:
        condition = sa.text(where)
        op.create_index(name, table, columns, postgresql_where=condition, sqlite_where=condition)


def _add_tables() -> None:
    op.create_table(
        "player_blocks",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("blocked_id", sa.Text, primary_key=True),
    )
    op.create_table(
        "player_signals",
        sa.Column("match_id", sa.LargeBinary, primary_key=True),
        sa.Column("sent_at", sa.BigInteger, primary_key=True),
        sa.Column("serial", sa.BigInteger, primary_key=True),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("payload", sa.LargeBinary, nullable=False),
        sa.Column("keep_until", sa.BigInteger, nullable=False),
    )
    op.create_index("signals_by_player", "player_signals", ["tenant", "player_id"])
    op.create_index("signals_by_age", "player_signals", ["keep_until"])
    op.create_table(
        "player_reports",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("report_id", sa.Text, primary_key=True),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("reported_id", sa.Text, nullable=False),
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_index("reports_by_age", "player_reports", ["created_at"])
    op.create_index("reports_by_player", "player_reports", ["tenant", "player_id"])
    op.create_index("reports_by_reported", "player_reports", ["tenant", "reported_id"])
