"""Sealed entries, and the journal of incidents."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("entries", sa.Column("nonce", sa.LargeBinary))
    op.add_column("entries", sa.Column("match_key", sa.LargeBinary))
    op.create_table(
        "match_incidents",
        sa.Column("match_id", sa.LargeBinary, primary_key=True),
        sa.Column("time", sa.BigInteger, primary_key=True),
        sa.Column("serial", sa.BigInteger, primary_key=True),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("dropped", sa.Integer, nullable=False),
        sa.Column("payload", sa.LargeBinary, nullable=False),
        sa.Column("secret", sa.LargeBinary),
    )
    op.create_index("incidents_by_age", "match_incidents", ["time"])

    connection = op.get_bind()
    record = sa.text("INSERT INTO facts (name, value) VALUES (:name, :value)")
    is_in_use = connection.scalar(sa.text("SELECT 1 FROM signing_keys LIMIT 1"))
    if is_in_use:
        connection.execute(record, {"name": "journal_since", "value": f"{time.time() * 1000:.0f}"})
    # Nodes of an earlier release may still be serving, and could not read a sealed entry.
    if is_in_use and connection.dialect.name == "postgresql":
        connection.execute(record, {"name": "sealing_key", "value": "off"})
