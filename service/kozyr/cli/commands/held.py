"""`kozyr held`"""

import asyncio
from datetime import UTC, datetime
from functools import partial

import click

from kozyr.cli.options.confirmation import confirm, yes_option
from kozyr.cli.options.settings import settings
from kozyr.match.times import SECOND
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.joining.restores import RestoreCheck, decide_on_held, require_may_decide
from kozyr.node.keyring import Keyring
from kozyr.runtime.clocks.time_source import time_of
from kozyr.store.engines.database import Database, StoreError
from kozyr.store.log.uptime import live_nodes
from kozyr.store.restores import Decision, Restore, count_held, last_restore
from kozyr.store.schema import require_current
from kozyr.store.store import Store

POLL_SECONDS = 0.1
CONSEQUENCES = {
    "abort": "Each held match will be aborted with the ending RESTORED, and the feed will say so.",
    "release": "Each held match will go on from where the database has it, with the same cards. "
    "That is fair only if nobody played after that time.",
}
DONE = {"abort": "aborted", "release": "released"}


@click.command("held")
@click.argument("decision", type=click.Choice(list(CONSEQUENCES)), required=False)
@yes_option
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def command(
    decision: Decision | None, yes: bool, where: DatabaseSettings, keyring: Keyring
) -> None:
    """Count the matches that are held after a restore, and abort or release them.

    Release them only if nothing was lost, as when the database was moved while no node ran.
    """

    async def look(database: Database) -> tuple[Restore | None, int]:
        await database.read(require_current)
        await RestoreCheck(Store(database), await time_of(database), keyring.folder).at_start()
        return await database.read(last_restore), await database.read(count_held)

    restore, count = with_database(where, keyring, look)
    if restore is None or not count:
        click.echo("No match is held.")
        return
    click.echo(f"Matches held: {count:,}. {_cause(restore)}")
    if decision is None:
        choice = "" if restore.moves_lost else ", or if nothing was lost: kozyr held release"
        click.echo(f"Run: kozyr held abort{choice}")
        return
    try:
        require_may_decide(restore, decision)
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    confirm(CONSEQUENCES[decision], yes)
    is_done = with_database(where, keyring, partial(_decide, restore=restore, decision=decision))
    done = DONE[decision]
    click.echo(f"They are {done}." if is_done else f"They will be {done} when a node starts.")


def _cause(restore: Restore) -> str:
    until = datetime.fromtimestamp(restore.survived_until // SECOND, UTC)
    loss = "Later moves are lost" if restore.moves_lost else "If anybody played later, that is lost"
    return f"The database was restored or copied as of {until:%Y-%m-%d %H:%M:%S} UTC. {loss}."


async def _decide(database: Database, restore: Restore, decision: Decision) -> bool:
    """Whether a node is there. It waits until each has heard of the decision."""
    await database.write(partial(decide_on_held, seen=restore, decision=decision))
    time = await time_of(database)
    decided_at = time.now()
    while nodes := await database.read(partial(live_nodes, now=time.now())):
        if all(node.ended_at > decided_at for node in nodes):
            return True
        await asyncio.sleep(POLL_SECONDS)
    return False
