"""Columns for evidence, retried chat, reminders, and finding a player's open matches."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("players", sa.Column("suspension_reason", sa.Text))
    op.add_column("player_reports", sa.Column("reported_name", sa.Text))
    op.add_column("player_signals", sa.Column("signal_id", sa.Text))
    op.add_column("player_signals", sa.Column("erased", sa.Boolean))
    op.add_column("tickets", sa.Column("direct", sa.Boolean))
    op.add_column("vigils", sa.Column("longest_delay", sa.BigInteger))
    op.add_column("tags", sa.Column("is_open", sa.Boolean))
    if op.get_bind().dialect.name == "postgresql":
        # For the rows that nodes of 0.2.0 add from now on. The earlier rows stay null.
        op.alter_column("tags", "is_open", server_default=sa.true())
