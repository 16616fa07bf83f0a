"""`kozyr sealing`"""

from functools import partial

import click
from sqlalchemy import Connection

from kozyr.cli.commands.keys import forget
from kozyr.cli.options.settings import settings
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.joining import keys_in
from kozyr.node.keyring import Keyring
from kozyr.runtime.deployment.keys import COMMON_KEY, OFF, SEALING
from kozyr.runtime.sealing.keys import KEY_ID_BYTES
from kozyr.store.log.full_scan import count_open_by_key
from kozyr.store.schema import require_current
from kozyr.store.shared_values import set_shared_value, shared_value, shared_values_of


@click.group("sealing")
def command() -> None:
    """Control how matches under way are encrypted in the database."""


command.add_command(forget, "close")


@command.command()
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def status(where: DatabaseSettings, keyring: Keyring) -> None:
    """Say which key seals new matches, and which keys the matches under way need."""
    held = keys_in(keyring)

    def described(key_id: str) -> str:
        return f"sealed with the key {key_id}{'' if held.has(key_id) else ', which is not here'}"

    def look(connection: Connection) -> None:
        require_current(connection)
        values = shared_values_of(connection, [SEALING, COMMON_KEY])
        key_id = values[COMMON_KEY]
        state = described(key_id) if key_id else "sealed with the key of the next node to start"
        click.echo(f"New matches are {'not sealed' if values[SEALING] == OFF else state}.")
        counts = count_open_by_key(connection, KEY_ID_BYTES)
        for key_id, count in sorted(counts.items(), key=lambda each: -each[1]):
            click.echo(f"Under way, {described(key_id) if key_id else 'not sealed'}: {count:,}")

    with_database(where, keyring, lambda database: database.read(look))


@command.command()
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def on(where: DatabaseSettings, keyring: Keyring) -> None:
    """Seal new matches again."""
    with_database(where, keyring, lambda database: database.write(partial(_switch, is_on=True)))
    click.echo("Within a second, nodes seal new matches.")


@command.command()
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def off(where: DatabaseSettings, keyring: Keyring) -> None:
    """Stop sealing new matches. Those that are sealed stay so."""
    with_database(where, keyring, lambda database: database.write(partial(_switch, is_on=False)))
    click.echo("Within a second, nodes stop sealing new matches.")


def _switch(connection: Connection, is_on: bool) -> None:
    require_current(connection)
    key_id = shared_value(connection, COMMON_KEY) or ""
    set_shared_value(connection, SEALING, key_id if is_on else OFF)
