"""`kozyr migrate`"""

import click

from kozyr.cli.options.settings import settings
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.keyring import Keyring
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
