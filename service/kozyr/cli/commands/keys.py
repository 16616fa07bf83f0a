"""`kozyr keys`"""

import click

from kozyr.cli.options.settings import settings
from kozyr.node.keyring import Keyring


@click.command("keys")
@click.option(
    "--rotate", is_flag=True, help="First add a key, with which nodes sign once restarted."
)
@settings("keyring", Keyring)
def command(rotate: bool, keyring: Keyring) -> None:
    """Print the id and the public half of each signing key, newest last."""
    if rotate:
        keyring.rotate()
    for signer in keyring.signers():
        click.echo(f"{signer.key_id} {signer.public_key.hex()}")
