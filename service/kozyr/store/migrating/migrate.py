"""Migrating one revision at a time, so that it can be interrupted anywhere and run again."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from kozyr.store import schema
from kozyr.store.engines.database import Database
from kozyr.store.engines.exclusive import MIGRATOR, alone
from kozyr.store.engines.sqlite import Sqlite
from kozyr.store.migrating.old_nodes import require_no_old_nodes
from kozyr.store.migrating.steps import Steps, Tell

logger = logging.getLogger(__name__)


async def migrate(database: Database, target: str = "head", tell: Tell = logger.info) -> str | None:
    """Gives the revision that it found."""
    found = await database.write(partial(schema.set_up_if_empty, target=target))
    if found is None or not schema.revisions_after(found):
        return found
    async with _only_migrator(database, tell):
        return await _advance(Steps(database, tell), target)


async def prepare_to_serve(database: Database) -> None:
    """The operator chooses when to upgrade a shared database, as older nodes may be on it.
    The caller is the only server of any other."""
    if await database.read(schema.current_revision) is None:
        await database.write(partial(schema.set_up_if_empty, target="head"))
    elif not database.shared:
        await _advance(Steps(database, logger.info), "head")
    await database.read(schema.require_current)
    await database.read(schema.require_grants)


async def _advance(steps: Steps, target: str) -> str:
    found = await steps.database.read(schema.current_revision)
    assert found is not None
    pending = [each for each in schema.revisions_after(found) if target == "head" or each <= target]
    if pending and steps.database.shared:
        await require_no_old_nodes(steps, found)
    for revision in pending:
        if prepare := getattr(schema.revisions()[revision].module, "prepare", None):
            await prepare(steps)
        await steps.briefly(partial(schema.apply_revisions, target=revision))
    return found


@asynccontextmanager
async def _only_migrator(database: Database, tell: Tell) -> AsyncIterator[None]:
    if isinstance(database, Sqlite):
        with database.only_server():
            yield
        return
    async with alone(database, MIGRATOR, partial(tell, "Waiting for another migration to finish.")):
        yield
