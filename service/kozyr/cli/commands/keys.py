"""`kozyr keys`"""

import click

from kozyr.cli.keyring import Keyring
from kozyr.cli.options import settings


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
