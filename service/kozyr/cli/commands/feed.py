"""`kozyr feed`"""

import click

from kozyr.cli.connecting import Connection, run, utf8
from kozyr.cli.options.settings import settings
from kozyr.platform.feed.events import cloud_event


@click.command("feed")
@click.option(
    "--after",
    metavar="CURSOR",
    default="",
    callback=utf8,
    help="Begin after the event with this id. By default, from the start.",
)
@click.option("--follow", is_flag=True, help="Go on to print new events as they happen.")
@settings("connection", Connection)
def command(after: str, follow: bool, connection: Connection) -> None:
    """Print a tenant's feed as CloudEvents JSON, one to a line."""

    async def work() -> None:
        async with connection.client("platform") as client:
            async for event in client.feed.subscribe(after_cursor=after, stop_at_end=not follow):
                click.echo(cloud_event(event))

    run(work())
