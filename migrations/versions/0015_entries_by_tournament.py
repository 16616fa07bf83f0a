"""Finding the entries of a tournament."""

from alembic import op

from kozyr.store.migrating.steps import Index, Steps

revision = "0015"
down_revision = "0014"

INDEX = Index("granted_by_tournament", "granted_entries", "tenant, tournament_id")


async def prepare(steps: Steps) -> None:
    await steps.build_index(INDEX)


def upgrade() -> None:
    op.execute(INDEX.statement("IF NOT EXISTS"))
