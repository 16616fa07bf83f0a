"""`kozyr restore`"""

from functools import partial
from pathlib import Path

import click

from kozyr.cli.options.settings import settings
from kozyr.node.archiving.settings import ArchiveSettings
from kozyr.node.backups import (
    copy_for,
    note_restore,
    require_place_for_archive,
    restore,
    restore_archive,
)
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.joining import keys_in
from kozyr.node.joining.needed_keys import KeysMissing, missing_keys
from kozyr.node.keyring import Keyring
from kozyr.store.engines.database import Database

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("restore")
@click.argument("folder", type=FOLDER, required=False)
@click.option("--keys-folder", type=FOLDER, help="Where the backup's keys are, if not in FOLDER.")
@click.option(
    "--archive-copy", metavar="URL", help="Where the backup's archive is, if it has been moved."
)
@click.option(
    "--external",
    is_flag=True,
    help="Only record that the database was put back by other means, such as a disk snapshot.",
)
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
@settings("archive", ArchiveSettings)
def command(
    folder: Path | None,
    keys_folder: Path | None,
    external: bool,
    where: DatabaseSettings,
    keyring: Keyring,
    archive: ArchiveSettings,
    archive_copy: str | None,
) -> None:
    """Put a backup into an empty database, and hold the matches that were under way.

    It overwrites nothing: no table, no database file and no key.
    """
    if external == bool(folder) or (external and keys_folder):
        raise click.UsageError("Give either the folder of a backup, or --external alone.")
    tell = partial(click.echo, err=True)

    async def work(database: Database) -> None:
        place, faults = archive.place(where, keyring), []
        if folder is None:
            held = await note_restore(database, keyring, tell)
            click.echo(f"Recorded that {database.name} was restored.")
        else:
            require_place_for_archive(folder, archive_copy, place)
            held = await restore(database, keyring, folder, keys_folder or folder, tell)
            click.echo(f"Restored {folder} into {database.name}.")
            if database.shared:
                click.echo("If the nodes use a restricted role, run deploy/grants.sql.")
        advice = " To abort or release them, see: kozyr held" if held else ""
        click.echo(f"Matches held: {held:,}.{advice}")
        if folder is not None:
            faults = await restore_archive(database, copy_for(folder, archive_copy), place)
        if missing := await database.read(partial(missing_keys, held=keys_in(keyring))):
            raise click.ClickException(f"No node can start yet. {KeysMissing(missing)}")
        if faults:
            advice = "All the rest is back. Copy those files into the archive from another backup."
            raise click.ClickException("\n".join([*map(str, faults), advice]))

    try:
        with_database(where, keyring, work, may_create=not external)
    except OSError as error:
        raise click.ClickException(f"Cannot restore: {error}") from None
