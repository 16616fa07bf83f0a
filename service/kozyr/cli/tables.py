"""`kozyr export --tables`"""

from collections import Counter
from pathlib import Path

import click

from kozyr.cli.connecting import Connection, run
from kozyr.cli.terminal.counter import progress_line
from kozyr.core.text import printable
from kozyr.warehouse.export import Exported, export_tables
from kozyr.warehouse.folder import Selection, WarehouseError, writing


def write_tables(
    connection: Connection, path: Path, selection: Selection, ended_before: int | None
) -> bool:
    """False if a match had to be left out."""
    counts = Counter[str]()

    async def work() -> None:
        def tell(exported: Exported) -> None:
            event, _, fault = exported
            counts["failed" if fault else "added"] += 1
            if fault:
                click.echo(f"Error: match {event.match.match_id}: {printable(fault)}", err=True)
            show(f"{counts['added']:,} matches, up to {event.time.ToDatetime():%Y-%m-%d %H:%M}")

        async with connection.client("platform") as client:
            with writing(path, selection) as folder, progress_line() as show:
                await export_tables(client, folder, ended_before, tell)

    try:
        run(work())
    except WarehouseError as error:
        raise click.ClickException(printable(str(error))) from None
    click.echo(f"Matches added: {counts['added']:,}", err=True)
    return not counts["failed"]
