"""`kozyr rebuild`"""

import sys
from collections import Counter
from contextlib import nullcontext

import click

from kozyr.cli.options.settings import settings
from kozyr.cli.terminal.scan_progress import is_incomplete, json_option, show_findings
from kozyr.features.ratings.folding import rebuild_standings
from kozyr.node.archiving.settings import ArchiveSettings
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.keyring import Keyring
from kozyr.runtime.scans.rebuild import rebuild
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.store.archive.reading import Archive
from kozyr.store.engines.database import Database
from kozyr.store.engines.sqlite import Sqlite
from kozyr.store.schema import require_current


@click.command("rebuild")
@json_option
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
@settings("archive", ArchiveSettings)
def command(
    as_json: bool, where: DatabaseSettings, keyring: Keyring, archive: ArchiveSettings
) -> None:
    """Make the match list and its tags anew from the log, and the ratings from the feed.

    Nodes may be running on Postgres, but no server on SQLite. Exits with 1 if it cannot read a
    match's log.
    """
    wrapping = WrappingKeys(keyring.existing_signers())

    async def work(database: Database) -> Counter[str]:
        with database.only_server() if isinstance(database, Sqlite) else nullcontext():
            await database.read(require_current)
            batches = rebuild(database, wrapping, Archive(archive.place(where, keyring)))
            totals = await show_findings(batches, "Rebuilding", "repaired", as_json)
            await rebuild_standings(database)  # which reads the match list
            return totals

    sys.exit(1 if is_incomplete(with_database(where, keyring, work)) else 0)
