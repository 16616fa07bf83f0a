"""Indexes with which each list costs what its page costs, and one that stores a message once."""

from functools import partial

import sqlalchemy as sa
from alembic import op

from kozyr.store.migrating.steps import Index, Steps

revision = "0010"
down_revision = "0009"

INDEXES = [
    Index("tags_open", "tags", "tenant, tag, created_at, match_id", where="is_open AND present"),
    Index("history_by_match", "history", "match_id"),
    Index("reports_by_time", "player_reports", "tenant, created_at, report_id"),
    Index("reports_about", "player_reports", "tenant, reported_id, created_at, report_id"),
    Index("blocks_by_blocked", "player_blocks", "tenant, blocked_id"),
    Index("signals_by_id", "player_signals", "match_id, signal_id", unique=True),
]
MATCHES = 200

_OPEN = sa.text("SELECT match_id FROM matches WHERE check_at IS NOT NULL")
_MARK = sa.text("UPDATE tags SET is_open = true WHERE match_id IN :keys").bindparams(
    sa.bindparam("keys", expanding=True)
)


async def prepare(steps: Steps) -> None:
    keys = await steps.database.read(lambda connection: connection.scalars(_OPEN).all())
    for start in range(0, len(keys), MATCHES):
        await steps.briefly(partial(_mark_open, keys=list(keys[start : start + MATCHES])))
    for index in INDEXES:
        await steps.build_index(index)


def _mark_open(connection: sa.Connection, keys: list[bytes]) -> None:
    connection.execute(_MARK, {"keys": keys})


def upgrade() -> None:
    for index in INDEXES:
        op.execute(index.statement("IF NOT EXISTS"))
    op.drop_index("reports_by_reported")
