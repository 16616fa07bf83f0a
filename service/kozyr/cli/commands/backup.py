"""`kozyr backup`"""

from pathlib import Path

import click

from kozyr.cli.options.settings import settings
from kozyr.node.archiving.settings import ArchiveSettings
from kozyr.node.backups import back_up
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.keyring import Keyring
from kozyr.store.archive.reading import ArchiveDamaged
from kozyr.store.engines.database import Database

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("backup")
@click.argument("folder", type=FOLDER)
@click.option("--keys-folder", type=FOLDER, help="Save the keys here, apart from the database.")
@click.option(
    "--archive-copy",
    metavar="URL",
    help="Copy the archive here, and not into FOLDER. Only files that are new are copied.",
)
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
@settings("archive", ArchiveSettings)
def command(
    folder: Path,
    keys_folder: Path | None,
    where: DatabaseSettings,
    keyring: Keyring,
    archive: ArchiveSettings,
    archive_copy: str | None,
) -> None:
    """Save the database, the archive and the keys in a folder. Nodes may be serving.

    Whoever has both can read the cards of the matches that are under way.
    """
    keys_folder = keys_folder or folder

    async def work(database: Database) -> tuple[Path, list[ArchiveDamaged]]:
        place = archive.place(where, keyring)
        return await back_up(database, keyring, folder, keys_folder, place, archive_copy)

    try:
        file, faults = with_database(where, keyring, work)
    except OSError as error:
        raise click.ClickException(f"Cannot write the backup: {error}") from None
    click.echo(f"Saved the database as {file}, and the keys in {keys_folder}.")
    if faults:
        advice = "The backup has all the rest. Copy those files back from an earlier backup."
        raise click.ClickException("\n".join([*map(str, faults), advice]))
