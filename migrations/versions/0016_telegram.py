"""Which player each user of Telegram is."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "telegram_users",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("player_id", sa.Text, nullable=False),
    )
    op.create_index("telegram_by_player", "telegram_users", ["tenant", "player_id"])
