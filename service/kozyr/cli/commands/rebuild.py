"""`kozyr rebuild`"""

import sys
from collections import Counter

import click

from kozyr.cli.options.settings import settings
from kozyr.cli.terminal.scan_progress import json_option, show_findings
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.keyring import Keyring
from kozyr.platform.ratings.standings import rebuild_standings
from kozyr.runtime.scans.rebuild import rebuild
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.store.engines.database import Database
from kozyr.store.schema import require_current


@click.command("rebuild")
@json_option
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def command(as_json: bool, where: DatabaseSettings, keyring: Keyring) -> None:
    """Make the match list and its tags anew from the log, and the ratings from the feed.

    A server may be running. Exits with 1 if a match's log is too damaged to list it.
    """
    wrapping = WrappingKeys(keyring.existing_signers())

    async def work(database: Database) -> Counter[str]:
        await database.read(require_current)
        await rebuild_standings(database)
        return await show_findings(rebuild(database, wrapping), "Rebuilding", "repaired", as_json)

    sys.exit(1 if with_database(where, keyring, work)["damaged"] else 0)
