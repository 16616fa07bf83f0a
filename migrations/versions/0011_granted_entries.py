"""The entries that platforms grant."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "granted_entries",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("hold_id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("pool", sa.Text, nullable=False),
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("state", sa.SmallInteger, nullable=False),
        sa.Column("release_cause", sa.SmallInteger, nullable=False),
    )
    op.create_index("granted_by_player", "granted_entries", ["tenant", "player_id", "state"])
    op.create_index("granted_by_match", "granted_entries", ["tenant", "match_id"])
    not_ended = sa.text("state < 3")
    op.create_index(
        "granted_by_expiry",
        "granted_entries",
        ["expires_at"],
        postgresql_where=not_ended,
        sqlite_where=not_ended,
    )
