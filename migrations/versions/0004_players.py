"""Blocks, signals, reports, pools, timed suspensions, erasures, and how each match counted."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from kozyr.platform.ratings.first_rules import verdicts
from kozyr.v1.match_pb2 import Match

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _add_columns()
    _add_tables()
    _count_rated_results()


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


def _rated_history(connection: sa.Connection) -> Iterator[tuple[str, str, str, bytes]]:
    """In pages, since a cursor would stay open and block later migrations of these tables."""
    page = sa.text(
        "SELECT history.tenant, player_id, position, game, summary FROM history"
        " JOIN matches ON matches.match_id = history.match_id WHERE mu_before IS NOT NULL"
        " AND (history.tenant, player_id, position) > (:tenant, :player, :position)"
        " ORDER BY 1, 2, 3 LIMIT 1000"
    )
    after = {"tenant": "", "player": "", "position": 0}
    while rows := connection.execute(page, after).all():
        yield from ((tenant, player, game, summary) for tenant, player, _, game, summary in rows)
        after = dict(zip(after, rows[-1], strict=False))


def _count_rated_results() -> None:
    connection, counts = op.get_bind(), Counter[tuple[str, str, str, str]]()
    for tenant, player, game, summary in _rated_history(connection):
        match = Match.FromString(summary)
        for seat, verdict in verdicts(match).items():
            if match.seats[seat].player_id == player and not match.voided:
                counts[tenant, player, game, "won"] += verdict.won
                counts[tenant, player, game, "lost"] += verdict.lost
    store = sa.text(
        "UPDATE standings SET rated_won = :won, rated_lost = :lost"
        " WHERE tenant = :tenant AND player_id = :player AND game = :game"
    )
    rows = [
        {"tenant": tenant, "player": player, "game": game, "won": won}
        | {"lost": counts[tenant, player, game, "lost"]}
        for (tenant, player, game, kind), won in counts.items()
        if kind == "won"
    ]
    if rows:
        connection.execute(store, rows)
