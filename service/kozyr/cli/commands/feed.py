"""`kozyr feed`"""

import click

from kozyr.cli.connecting import Connection, run, utf8
from kozyr.cli.options.dates import check_period, date_option
from kozyr.cli.options.settings import settings
from kozyr.core.text import nearest, quoted
from kozyr.features.feed.events import TYPES, cloud_event
from kozyr.match.times import milliseconds
from kozyr.v1.feed_pb2 import FeedEvent

# A short name that several types share, such as finished, means the first, which is a match's.
TYPE_BY_NAME = {name: full for full in reversed(TYPES) for name in (full, full.rpartition(".")[2])}


def _full_types(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> set[str]:
    for name in given:
        if name.lower() not in TYPE_BY_NAME:
            meant = nearest(name, TYPE_BY_NAME)
            raise click.BadParameter(f'{quoted(name)} is no type of event; did you mean "{meant}"?')
    return {TYPE_BY_NAME[name.lower()] for name in given}


@click.command("feed")
@click.option(
    "--after",
    metavar="CURSOR",
    default="",
    callback=utf8,
    help="Begin after the event with this id. By default, from the start.",
)
@click.option("--follow", is_flag=True, help="Go on to print new events as they happen.")
@click.option(
    "--type",
    "types",
    multiple=True,
    metavar="TYPE",
    callback=_full_types,
    help="Only events of this type, such as finished or kozyr.match.finished. It may be repeated.",
)
@date_option("--since", "Only events from then on")
@date_option("--before", "Only events before then")
@settings("connection", Connection)
def command(
    after: str,
    follow: bool,
    types: set[str],
    since: int | None,
    before: int | None,
    connection: Connection,
) -> None:
    """Print a tenant's feed as CloudEvents JSON, one to a line."""
    check_period(since, before)

    def is_wanted(event: FeedEvent) -> bool:
        time = milliseconds(event.time)
        is_in_period = (since is None or since <= time) and (before is None or time < before)
        return is_in_period and (not types or event.type in types)

    async def work() -> None:
        async with connection.client("platform") as client:
            async for event in client.feed.subscribe(after_cursor=after, stop_at_end=not follow):
                if is_wanted(event):
                    click.echo(cloud_event(event))

    run(work())
