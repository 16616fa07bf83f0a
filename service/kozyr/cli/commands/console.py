"""`kozyr console`"""

import math
import time
from urllib.parse import urlsplit

import click

from kozyr.api.auth.tokens import DEFAULT_TENANT, Tokens, make_caller
from kozyr.cli.options.settings import settings
from kozyr.core.refusals import Refusal
from kozyr.core.text import quoted
from kozyr.node.keyring import Keyring
from kozyr.node.server_settings import DEFAULT_HTTP_LISTEN

HOUR_SECONDS = 3600


@click.command("console")
@click.option(
    "--url",
    envvar="KOZYR_URL",
    default=f"http://{DEFAULT_HTTP_LISTEN}",
    show_default=True,
    help="Where browsers reach the server's HTTP port.",
)
@click.option(
    "--role",
    type=click.Choice(["auditor", "backend", "platform"], case_sensitive=False),
    default="auditor",
    show_default=True,
    help="An auditor only reads. The others can also suspend, eject, abort and void.",
)
@click.option(
    "--subject",
    metavar="ID",
    default="console",
    show_default=True,
    help="Who is signing in. The log names them beside whatever they do.",
)
@click.option("--tenant", default=DEFAULT_TENANT, envvar="KOZYR_TENANT", show_default=True)
@click.option(
    "--hours", type=click.IntRange(1, 168), default=8, show_default=True, help="How long it works."
)
@settings("keyring", Keyring)
def command(url: str, role: str, subject: str, tenant: str, hours: int, keyring: Keyring) -> None:
    """Print a link that signs in to the web console. Keep it as secret as a password.

    The token stands after the #, a part that browsers never send.
    """
    if not keyring.has_token_key:
        raise click.ClickException(
            f"There is no key in {keyring.folder}. Give the server's data folder with --data-dir."
        )
    try:
        caller = make_caller(tenant, role, subject, math.ceil(time.time()) + hours * HOUR_SECONDS)
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from None
    click.echo(f"{_site(url)}/console.html#token={Tokens(keyring.key_for_tokens()).issue(caller)}")


def _site(url: str) -> str:
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise click.UsageError(f"--url must be like https://cards.example.com, not {quoted(url)}")
    return parts.geturl().rstrip("/")
