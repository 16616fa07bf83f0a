"""`kozyr archive`"""

import json
import sys
from collections import Counter
from datetime import timedelta

import click

from kozyr.cli.options.settings import Age, settings
from kozyr.cli.terminal.counter import progress_line
from kozyr.core.text import printable
from kozyr.node.archiving.settings import ArchiveSettings
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.keyring import Keyring
from kozyr.runtime.clocks.time_source import database_time
from kozyr.store.engines.database import Database
from kozyr.store.engines.exclusive import ARCHIVER, try_alone

TOTALS = "archived", "expired_matches", "expired_events"


@click.command("archive")
@click.option(
    "--older-than",
    type=Age(),
    help="Archive the matches that ended longer ago than this, such as 30d. Without it, none is.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the totals as JSON.")
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
@settings("archive", ArchiveSettings)
def command(
    older_than: timedelta | None,
    as_json: bool,
    where: DatabaseSettings,
    keyring: Keyring,
    archive: ArchiveSettings,
) -> None:
    """Move old matches out of the database, and delete what tenants keep no longer.

    Nodes may be serving. If it is interrupted, run it again. Exits with 1 if a match or a file is
    damaged, after it has done the rest.
    """
    age, faults = None if older_than is None else older_than // timedelta(milliseconds=1), []

    def complain(sentence: str) -> None:
        faults.append(sentence)
        click.echo(printable(sentence), err=True)

    async def work(database: Database) -> Counter[str]:
        from kozyr.node.archiving.run import archive_and_expire  # too slow for `kozyr --help`

        place, now = archive.place(where, keyring), await database.read(database_time)
        async with try_alone(database, ARCHIVER) as is_alone:
            if not is_alone:
                click.echo("Another archiver is at work, so this one does nothing.", err=True)
                return Counter()
            with progress_line() as show:
                return await archive_and_expire(
                    database, place, age, now, complain, lambda totals: show(_in_words(totals))
                )

    totals = with_database(where, keyring, work)
    click.echo(
        json.dumps({name: totals[name] for name in TOTALS}) if as_json else _in_words(totals)
    )
    sys.exit(1 if faults else 0)


def _in_words(totals: Counter[str]) -> str:
    return ", ".join(f"{name.replace('_', ' ')}: {totals[name]:,}" for name in TOTALS).capitalize()
