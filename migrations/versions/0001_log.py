"""The log, its projections, the outbox and the public keys."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_log()
    _create_projections()
    op.create_table(
        "outbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("payload", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "facts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "signing_keys",
        sa.Column("key_id", sa.Text, primary_key=True),
        sa.Column("public_key", sa.LargeBinary, nullable=False),
        sa.Column("added_at", sa.BigInteger, nullable=False),
    )


def _create_log() -> None:
    op.create_table(
        "entries",
        # Postgres would pad the number if it came after the id.
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("match_id", sa.LargeBinary, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("hash_prefix", sa.LargeBinary, nullable=False),
        sa.Column("key_id", sa.Text),
        sa.Column("signature", sa.LargeBinary),
        sa.Column("annex", sa.LargeBinary),
        sa.PrimaryKeyConstraint("match_id", "version"),
    )
    if op.get_bind().dialect.name == "sqlite":
        for change in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER entries_no_{change} BEFORE {change} ON entries "
                "BEGIN SELECT RAISE(ABORT, 'entries is append-only'); END"
            )
        return
    op.execute(
        "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE EXCEPTION '% is append-only', TG_TABLE_NAME; END $$"
    )
    op.execute(
        "CREATE TRIGGER entries_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON entries "
        "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
    )


def _create_projections() -> None:
    op.create_table(
        "matches",
        sa.Column("match_id", sa.LargeBinary, primary_key=True),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("creator", sa.Text, nullable=False),
        sa.Column("creator_role", sa.SmallInteger, nullable=False),
        sa.Column("invite_only", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("status", sa.SmallInteger, nullable=False),
        sa.Column("ending", sa.SmallInteger, nullable=False),
        sa.Column("check_at", sa.BigInteger),
        sa.Column("summary", sa.LargeBinary, nullable=False),
    )
    op.create_index("matches_by_time", "matches", ["tenant", "created_at", "match_id"])
    op.create_index("matches_by_status", "matches", ["tenant", "status", "created_at", "match_id"])
    is_open = sa.text("check_at IS NOT NULL")
    for name, columns in (("matches_due", ["check_at"]), ("matches_open", ["tenant", "creator"])):
        op.create_index(name, "matches", columns, postgresql_where=is_open, sqlite_where=is_open)
    op.create_table(
        "tags",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("tag", sa.Text, primary_key=True),
        sa.Column("created_at", sa.BigInteger, primary_key=True),
        sa.Column("match_id", sa.LargeBinary, primary_key=True),
        sa.Column("present", sa.Boolean, nullable=False),
    )
    op.create_index("tags_by_match", "tags", ["match_id"])
