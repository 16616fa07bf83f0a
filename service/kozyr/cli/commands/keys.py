"""`kozyr keys`"""

from functools import partial

import click

from kozyr.cli.options.confirmation import confirm, yes_option
from kozyr.cli.options.settings import settings
from kozyr.core.text import printable, quoted
from kozyr.node.databases import DatabaseSettings, with_database
from kozyr.node.joining import keys_in
from kozyr.node.joining.needed_keys import NeededKey, missing_keys, stop_needing
from kozyr.node.keyring import Keyring
from kozyr.runtime.clocks.time_source import time_of
from kozyr.runtime.deployment.keys import HeldKeys
from kozyr.runtime.sealing.lost_keys import close_without_key, open_matches
from kozyr.store.engines.database import Database
from kozyr.store.log.uptime import live_nodes
from kozyr.store.schema import require_current

ON_THE_LINE = click.core.ParameterSource.COMMANDLINE


@click.group("keys", invoke_without_command=True)
@click.option(
    "--rotate", is_flag=True, help="First add a key, with which nodes sign once restarted."
)
@settings("keyring", Keyring)
def command(rotate: bool, keyring: Keyring) -> None:
    """Print the id and the public half of each signing key, newest last."""
    context = click.get_current_context()
    if context.invoked_subcommand:
        if any(context.get_parameter_source(name) is ON_THE_LINE for name in context.params):
            raise click.UsageError(f"Give the options after {context.invoked_subcommand}.")
        return
    if rotate:
        keyring.rotate()
    for signer in keyring.signers():
        click.echo(f"{signer.key_id} {signer.public_key.hex()}")


@command.command()
@click.argument("key_id")
@yes_option
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def forget(key_id: str, yes: bool, where: DatabaseSettings, keyring: Keyring) -> None:
    """Give up a token key or a signing key that is lost, so that nodes start without it.

    The matches under way that it seals are aborted, and this prints their ids.
    """
    key_id, held = key_id.strip().lower(), keys_in(keyring)
    if held.has(key_id):
        raise click.ClickException(f"The key {key_id} is not lost: it is among the keys here.")

    async def look(database: Database) -> NeededKey:
        await database.read(require_current)
        await _keys_of_nodes(database, lost=key_id)
        missing = await database.read(partial(missing_keys, held=held))
        for key in missing:
            if key.key_id == key_id:
                return key
        lacks = "".join(f"\nIt needs {key}." for key in missing)
        raise click.ClickException(f"The database does not need the key {quoted(key_id)}.{lacks}")

    async def give_up(database: Database) -> int:
        instead, time, closed = await _keys_of_nodes(database, key_id), await time_of(database), 0
        async for match, needed in open_matches(database):
            if needed == key_id and await close_without_key(database, match, time.now()):
                click.echo(match.hex())
                closed += 1
        await database.write(partial(stop_needing, key_id=key_id, instead=instead))
        return closed

    confirm(_consequences(with_database(where, keyring, look)), yes)
    closed = with_database(where, keyring, give_up)
    click.echo(f"The key {key_id} is given up. Matches aborted: {closed:,}", err=True)


async def _keys_of_nodes(database: Database, lost: str) -> HeldKeys:
    """Those of one live node, if there is any. No node may have the key that is called lost."""
    nodes = await database.read(partial(live_nodes, now=(await time_of(database)).now()))
    for node in nodes:
        if node.node_id is None or HeldKeys.of_node(node).has(lost):
            has = "has it" if node.node_id else "may have it"
            raise click.ClickException(
                f"The key {quoted(lost)} is not lost: {printable(node.node_name)} is serving, and "
                f"{has}. Copy the key from there, or stop that node first."
            )
    return HeldKeys.of_node(nodes[0]) if nodes else HeldKeys([], [])


def _consequences(key: NeededKey) -> str:
    if key.is_token_key:
        return f"Every token that the key {key.key_id} has signed will be refused."
    return (
        f"The signing key {key.key_id} will be given up.\n"
        f"Matches under way that will be aborted, and will have no record: {key.matches:,}\n"
        f"Webhooks that will have to be created again: {key.webhooks:,}"
    )
