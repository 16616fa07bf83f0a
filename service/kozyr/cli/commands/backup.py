"""`kozyr backup`"""

from functools import partial
from pathlib import Path

import click

from kozyr.cli.options.settings import settings
from kozyr.node.backups import back_up
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.keyring import Keyring

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("backup")
@click.argument("folder", type=FOLDER)
@click.option("--keys-folder", type=FOLDER, help="Save the keys here, apart from the database.")
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def command(
    folder: Path, keys_folder: Path | None, where: DatabaseSettings, keyring: Keyring
) -> None:
    """Save the database and the keys in a folder. Nodes may be serving.

    Whoever has both can read the cards of the matches that are under way.
    """
    keys_folder = keys_folder or folder
    work = partial(back_up, keyring=keyring, folder=folder, keys_folder=keys_folder)
    try:
        file = with_database(where, keyring, work)
    except OSError as error:
        raise click.ClickException(f"Cannot write the backup: {error}") from None
    click.echo(f"Saved the database as {file}, and the keys in {keys_folder}.")
