"""The feed, webhooks, tenants, players, ratings and the lobby."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _create_feed()
    _create_deliveries()
    _create_players()
    _create_ratings()
    _create_lobby()


def _create_partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    condition = sa.text(where)
    op.create_index(name, table, columns, postgresql_where=condition, sqlite_where=condition)


def _create_feed() -> None:
    op.create_table(
        "feed",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, primary_key=True),
        sa.Column("payload", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    if op.get_bind().dialect.name == "sqlite":
        for change in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER feed_no_{change} BEFORE {change} ON feed "
                "BEGIN SELECT RAISE(ABORT, 'feed is append-only'); END"
            )
        return
    op.execute(
        "CREATE TRIGGER feed_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON feed "
        "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
    )


def _create_deliveries() -> None:
    op.create_table(
        "webhooks",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("webhook_id", sa.Text, primary_key=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("types", sa.Text, nullable=False),
        sa.Column("secret", sa.LargeBinary, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("created_after", sa.BigInteger),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("last_error", sa.Text, nullable=False),
        sa.Column("lease", sa.Text),
        sa.Column("due_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "vigils",
        sa.Column("match_id", sa.LargeBinary, primary_key=True),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("untold", sa.Integer, nullable=False),
        sa.Column("check_at", sa.BigInteger, nullable=False),
    )
    op.create_index("vigils_due", "vigils", ["check_at"])


def _create_players() -> None:
    op.create_table(
        "players",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("display_name", sa.Text),
        sa.Column("suspended", sa.Boolean, nullable=False),
        sa.Column("refresh_hash", sa.LargeBinary),
        sa.Column("recovery_hash", sa.LargeBinary),
    )
    _create_partial_index("players_suspended", "players", ["tenant"], "suspended")
    _create_partial_index(
        "players_by_recovery", "players", ["recovery_hash"], "recovery_hash IS NOT NULL"
    )


def _create_ratings() -> None:
    op.create_table(
        "standings",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
        sa.Column("lost", sa.Integer, nullable=False),
        sa.Column("rated", sa.Integer, nullable=False),
        sa.Column("mu", sa.BigInteger, nullable=False),
        sa.Column("sigma", sa.BigInteger, nullable=False),
        sa.Column("rank_key", sa.BigInteger, nullable=False),
    )
    _create_partial_index(
        "standings_by_rank", "standings", ["tenant", "game", "rank_key", "player_id"], "rated > 0"
    )
    op.create_table(
        "history",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, primary_key=True),
        sa.Column("match_id", sa.LargeBinary, nullable=False),
        sa.Column("mu_before", sa.BigInteger),
        sa.Column("sigma_before", sa.BigInteger),
        sa.Column("mu_after", sa.BigInteger),
        sa.Column("sigma_after", sa.BigInteger),
        sqlite_with_rowid=False,
    )


def _create_lobby() -> None:
    op.create_table(
        "tenants",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("policy", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "tickets",
        sa.Column("tenant", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("request_id", sa.Text, nullable=False),
        sa.Column("terms", sa.LargeBinary, nullable=False),
        sa.Column("bots_after", sa.BigInteger),
        sa.Column("bot_level", sa.Integer, nullable=False),
        sa.Column("skill", sa.BigInteger, nullable=False),
        sa.Column("queued_at", sa.BigInteger, nullable=False),
        sa.Column("node", sa.Text),
        sa.Column("alive_until", sa.BigInteger, nullable=False),
        sa.Column("booking_id", sa.Text),
        sa.Column("booking", sa.LargeBinary),
    )
    op.create_index("tickets_by_node", "tickets", ["node"])
    op.create_index("tickets_by_life", "tickets", ["alive_until"])
