"""`kozyr migrate`"""

import click

from kozyr.cli.databases import DatabaseSettings, with_database
from kozyr.cli.keyring import Keyring
from kozyr.cli.options import settings
from kozyr.store.schema import migrate


@click.command("migrate")
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def command(where: DatabaseSettings, keyring: Keyring) -> None:
    """Bring the database's schema up to date."""
    found, newest = with_database(where, keyring, lambda database: database.write(migrate))
    if found == newest:
        click.echo(f"The schema is already at {newest}.")
    else:
        click.echo(f"Migrated from {found or 'an empty database'} to {newest}.")
