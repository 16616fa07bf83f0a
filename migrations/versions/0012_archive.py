"""The archive's catalogue, retention, and erased players' pseudonyms."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

# A row may be deleted once it has a copy in the archive, or has expired.
IS_NEEDED = {
    "entries": "old.version > coalesce("
    "(SELECT version FROM archived_matches WHERE match_id = old.match_id), 0)",
    "feed": "old.position > coalesce("
    "(SELECT position FROM feed_horizons WHERE tenant = old.tenant), 0)",
}


def upgrade() -> None:
    _create_tables()
    op.add_column("matches", sa.Column("archived", sa.Boolean))
    op.add_column("players", sa.Column("seen_at", sa.BigInteger))
    op.add_column("granted_entries", sa.Column("seat", sa.SmallInteger))
    op.add_column("uptime", sa.Column("archive_id", sa.Text))
    if op.get_bind().dialect.name == "sqlite":
        _guard_on_sqlite()
    else:
        _guard_on_postgres()


def _create_tables() -> None:
    op.create_table(
        "archive_files",
        sa.Column("file_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("sha256", sa.LargeBinary, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "archived_matches",
        sa.Column("file_id", sa.BigInteger),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("start", sa.Integer),
        sa.Column("length", sa.Integer),
        sa.Column("match_id", sa.LargeBinary, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_index("archived_by_file", "archived_matches", ["file_id"])
    op.create_table(
        "retention_holds",
        sa.Column("match_id", sa.LargeBinary, primary_key=True),
        sa.Column("tenant", sa.Text, nullable=False),
    )
    op.create_table(
        "feed_horizons",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "erasures",
        sa.Column("id_hash", sa.LargeBinary, primary_key=True),
        sa.Column("erased_at", sa.BigInteger, primary_key=True),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("pseudonym", sa.Text, nullable=False),
        sa.Column("revoked_until", sa.BigInteger),
        sa.Column("is_done", sa.Boolean, nullable=False),
    )
    op.create_index("erasures_by_tenant", "erasures", ["tenant", "erased_at"])
    op.create_index("erasures_revoked", "erasures", ["revoked_until"])
    op.create_table(
        "expired_standings",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("tenant", "player_id", "game")),
        *(
            sa.Column(name, sa.Integer, nullable=False)
            for name in ("played", "won", "lost", "rated")
        ),
        sa.Column("rated_won", sa.Integer, nullable=False, server_default="0"),
        sa.Column("rated_lost", sa.Integer, nullable=False, server_default="0"),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("mu", "sigma", "rank_key")),
    )


def _guard_on_sqlite() -> None:
    for table, is_needed in IS_NEEDED.items():
        op.execute(f"DROP TRIGGER {table}_no_delete")
        op.execute(
            f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} WHEN {is_needed} "
            f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        )
    # On Postgres, the append itself says this.
    op.execute(
        "CREATE TRIGGER entries_not_again BEFORE INSERT ON entries WHEN new.version <= "
        "(SELECT version FROM archived_matches WHERE match_id = new.match_id) "
        "BEGIN SELECT RAISE(IGNORE); END"
    )


def _guard_on_postgres() -> None:
    for table, is_needed in IS_NEEDED.items():
        op.execute(f"DROP TRIGGER {table}_no_change ON {table}")
        op.execute(
            f"CREATE TRIGGER {table}_no_change BEFORE UPDATE OR TRUNCATE ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )
        op.execute(
            f"CREATE FUNCTION refuse_loss_of_{table}() RETURNS trigger LANGUAGE plpgsql AS $$ "
            f"BEGIN IF EXISTS (SELECT FROM gone WHERE {is_needed.replace('old.', 'gone.')}) "
            f"THEN RAISE EXCEPTION '{table} is append-only'; END IF; RETURN NULL; END $$"
        )
        op.execute(
            f"CREATE TRIGGER {table}_no_delete AFTER DELETE ON {table} "
            "REFERENCING OLD TABLE AS gone "
            f"FOR EACH STATEMENT EXECUTE FUNCTION refuse_loss_of_{table}()"
        )
