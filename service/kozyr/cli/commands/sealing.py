"""`kozyr sealing`"""

import time
from collections import Counter
from functools import partial

import click

from kozyr.cli.options.settings import settings
from kozyr.core.text import quoted
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.keyring import Keyring
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.runtime.sealing.lost_keys import close_without_key, open_matches
from kozyr.runtime.sealing.policy import OFF, REFRESH_SECONDS, SEALING_KEY
from kozyr.store.engines.database import Database
from kozyr.store.schema import require_current
from kozyr.store.shared_values import public_keys, set_shared_value, shared_value


@click.group("sealing")
def command() -> None:
    """Control how matches under way are encrypted in the database."""


@command.command()
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def status(where: DatabaseSettings, keyring: Keyring) -> None:
    """Say which key seals new matches, and which keys the matches under way need."""
    held = WrappingKeys(keyring.existing_signers()).ids

    def described(key_id: str) -> str:
        return f"sealed with the key {key_id}{'' if key_id in held else ', which is not here'}"

    async def work(database: Database) -> None:
        await database.read(require_current)
        chosen = await database.read(partial(shared_value, name=SEALING_KEY))
        state = described(chosen) if chosen else "sealed with the first node's newest key"
        click.echo(f"New matches are {'not sealed' if chosen == OFF else state}.")
        counts = Counter([key_id async for _, key_id in open_matches(database)])
        for key_id, count in counts.most_common():
            click.echo(f"Under way, {described(key_id) if key_id else 'not sealed'}: {count:,}")

    with_database(where, keyring, work)


@command.command()
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def on(where: DatabaseSettings, keyring: Keyring) -> None:
    """Seal new matches with the newest signing key.

    Run it only once every node runs this release and has been restarted with that key.
    """
    held = WrappingKeys(keyring.existing_signers()).ids
    if not held:
        raise click.ClickException(
            f"There are no signing keys in {keyring.folder}. "
            "Give the nodes' own with --data-dir or --signing-keys."
        )

    async def work(database: Database) -> None:
        await database.read(require_current)
        if held[-1] not in await database.read(public_keys):
            raise click.ClickException(
                f"No node has started with the key {held[-1]}. Restart them all with it first."
            )
        await database.write(partial(set_shared_value, name=SEALING_KEY, value=held[-1]))

    with_database(where, keyring, work)
    click.echo(f"Within {REFRESH_SECONDS} seconds, nodes seal new matches with {held[-1]}.")


@command.command()
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def off(where: DatabaseSettings, keyring: Keyring) -> None:
    """Stop sealing new matches. Those that are sealed stay so."""

    async def work(database: Database) -> None:
        await database.read(require_current)
        await database.write(partial(set_shared_value, name=SEALING_KEY, value=OFF))

    with_database(where, keyring, work)
    click.echo(f"Within {REFRESH_SECONDS} seconds, nodes stop sealing new matches.")


@command.command()
@click.argument("key_id")
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def close(key_id: str, where: DatabaseSettings, keyring: Keyring) -> None:
    """Abort every match under way that is sealed with a key which is lost for good.

    The feed tells of each, and this prints their ids. It cannot be undone.
    """
    key_id = key_id.strip().lower()
    if key_id in WrappingKeys(keyring.existing_signers()).ids:
        raise click.ClickException(f"The key {key_id} is not lost: it is among the signing keys.")

    async def work(database: Database) -> int:
        await database.read(require_current)
        if key_id not in await database.read(public_keys):
            raise click.ClickException(
                f"No node has had the key {quoted(key_id)}. See: kozyr sealing status"
            )
        closed = 0
        async for key, needed in open_matches(database):
            now = time.time_ns() // 1_000_000
            if needed == key_id and await close_without_key(database, key, now):
                click.echo(key.hex())
                closed += 1
        return closed

    click.echo(f"Matches aborted: {with_database(where, keyring, work):,}", err=True)
