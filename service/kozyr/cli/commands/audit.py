"""`kozyr audit`"""

import gc
import sys
from collections import Counter

import click

from kozyr.cli.options.dates import before_option, check_period, since_option
from kozyr.cli.options.public_keys import key_option
from kozyr.cli.options.settings import settings
from kozyr.cli.terminal.scan_progress import is_incomplete, json_option, show_findings
from kozyr.fair.signing import key_id
from kozyr.node.archiving.settings import ArchiveSettings
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.keyring import Keyring
from kozyr.runtime.scans.audit import audit
from kozyr.runtime.scans.reading import Period
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.store.archive.reading import Archive
from kozyr.store.engines.database import Database
from kozyr.store.schema import require_current
from kozyr.store.shared_values import public_keys


@click.command("audit")
@since_option
@before_option
@key_option
@json_option
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
@settings("archive", ArchiveSettings)
def command(
    since: int | None,
    before: int | None,
    keys: list[bytes],
    as_json: bool,
    where: DatabaseSettings,
    keyring: Keyring,
    archive: ArchiveSettings,
) -> None:
    """Verify every match in the database, and compare its projections with its log.

    It changes nothing, and a server may be running. Exits with 1 if it finds a fault, or a match
    that it cannot read.
    """
    check_period(since, before)
    wrapping = WrappingKeys(keyring.existing_signers())

    async def work(database: Database) -> Counter[str]:
        await database.read(require_current)
        trusted = {key_id(key): key for key in keys} or await database.read(public_keys)
        batches = audit(
            database,
            trusted,
            Period(since, before),
            wrapping,
            Archive(archive.place(where, keyring)),
        )
        return await show_findings(batches, "Auditing", "mislisted", as_json)

    gc.freeze()  # or each collection would walk all that has been imported
    gc.set_threshold(20_000)
    totals = with_database(where, keyring, work)
    if totals["mislisted"]:
        click.echo("`kozyr rebuild` lists matches anew from their logs.", err=True)
    sys.exit(1 if is_incomplete(totals) or totals["mislisted"] else 0)
