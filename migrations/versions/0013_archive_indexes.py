"""Finding the matches to archive, those that a player created, and guests who stay away."""

from alembic import op

from kozyr.store.migrating.steps import Index, Steps

revision = "0013"
down_revision = "0012"

INDEXES = [
    Index(
        "matches_to_archive",
        "matches",
        "tenant, created_at, match_id",
        "archived IS NULL AND check_at IS NULL",
    ),
    Index("matches_by_player", "matches", "tenant, creator", "creator_role = 1"),
    Index("guests_by_visit", "players", "tenant, seen_at", "refresh_hash IS NOT NULL"),
]


async def prepare(steps: Steps) -> None:
    for index in INDEXES:
        await steps.build_index(index)


def upgrade() -> None:
    for index in INDEXES:
        op.execute(index.statement("IF NOT EXISTS"))
