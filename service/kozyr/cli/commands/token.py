"""`kozyr token`"""

import math
import time

import click

from kozyr.api.auth.tokens import DEFAULT_TENANT, ROLES, Tokens, make_caller
from kozyr.cli.options.settings import settings
from kozyr.core.refusals import Refusal
from kozyr.node.keyring import Keyring

DAY_SECONDS = 24 * 3600


@click.command("token")
@click.option("--role", type=click.Choice(list(ROLES), case_sensitive=False), required=True)
@click.option("--subject", metavar="ID", required=True, help="The player's or the service's id.")
@click.option("--tenant", default=DEFAULT_TENANT, envvar="KOZYR_TENANT", show_default=True)
@click.option(
    "--ttl",
    metavar="SECONDS",
    type=click.IntRange(1, 3650 * DAY_SECONDS),
    default=DAY_SECONDS,
    show_default=True,
    help="How long the token lasts.",
)
@settings("keyring", Keyring)
def command(role: str, subject: str, tenant: str, ttl: int, keyring: Keyring) -> None:
    """Print a token, signed with the data folder's key."""
    try:
        caller = make_caller(tenant, role, subject, math.ceil(time.time()) + ttl)
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from None
    click.echo(Tokens(keyring.key_for_tokens()).issue(caller))
