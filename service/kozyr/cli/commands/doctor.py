"""`kozyr doctor`"""

import asyncio
import sys
from collections import Counter

import click

from kozyr.cli.options.settings import settings
from kozyr.core.text import printable
from kozyr.node.databases import DatabaseSettings
from kozyr.node.doctor.examination import OPTIONAL_CHECKS, examine
from kozyr.node.doctor.findings import Verdict
from kozyr.node.keyring import Keyring
from kozyr.store.engines.database import StoreError

UNSAFE, INCOMPLETE = 1, 2
COLOURS = {Verdict.SAFE: "green", Verdict.UNSAFE: "red", Verdict.UNCHECKED: "yellow"}


@click.command("doctor")
@click.option(
    "--skip",
    "skipped",
    multiple=True,
    type=click.Choice(OPTIONAL_CHECKS),
    help="Leave out a check whose risk you accept. May be repeated.",
)
@settings("where", DatabaseSettings)
@settings("keyring", Keyring)
def command(skipped: tuple[str, ...], where: DatabaseSettings, keyring: Keyring) -> None:
    """Check a deployment, and say what is unsafe and what to do about it.

    Give it the nodes' own settings. It changes nothing. Exits with 1 if anything is unsafe,
    else with 2 if anything could not be checked.
    """
    verdicts: Counter[Verdict] = Counter()

    async def show() -> None:
        async for check, (verdict, text) in examine(where, keyring, skipped):
            verdicts[verdict] += 1
            mark = click.style(f"{verdict.value:<9}", fg=COLOURS[verdict])
            click.echo(f"{mark}  {check:<10}  {printable(text)}")

    try:
        asyncio.run(show())
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    if verdicts[Verdict.UNSAFE]:
        click.echo("The deployment is not safe.")
        sys.exit(UNSAFE)
    if verdicts[Verdict.UNCHECKED]:
        click.echo("Nothing unsafe was found, but not everything could be checked.")
        sys.exit(INCOMPLETE)
    click.echo("Nothing unsafe was found.")
