"""`kozyr migrate`"""

from functools import partial

import click

from kozyr.cli.options.settings import settings
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.keyring import Keyring
from kozyr.store.migrating.migrate import migrate
from kozyr.store.schema import newest_revision, revisions_after


@click.command("migrate")
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def command(where: DatabaseSettings, keyring: Keyring) -> None:
    """Bring the database's schema up to date.

    On Postgres, the nodes of the previous release may go on serving. If it is interrupted, run it
    again.
    """
    work = partial(migrate, tell=partial(click.echo, err=True))
    found = with_database(where, keyring, work, may_create=True)
    if found is None or revisions_after(found):
        click.echo(f"Migrated from {found or 'an empty database'} to {newest_revision()}.")
    else:
        click.echo(f"The schema is already at {found}.")
