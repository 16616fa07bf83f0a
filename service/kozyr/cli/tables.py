"""`kozyr export --tables`"""

from collections import Counter
from pathlib import Path

import click

from kozyr.cli.connecting import Connection, run
from kozyr.cli.terminal.counter import progress_line
from kozyr.core.text import printable


def write_tables(
    connection: Connection,
    archive_url: str | None,
    path: Path,
    game: str | None,
    period: tuple[int | None, int | None],
) -> bool:
    """False if a match had to be left out."""
    from kozyr.store.archive.places import place_at
    from kozyr.store.engines.database import StoreError

    try:
        from kozyr.warehouse.export import export_tables
        from kozyr.warehouse.folder import Ending, Selection, WarehouseError, writing
    except ImportError:
        advice = "Install Kozyr with the extra kozyr[parquet]."
        raise click.ClickException(f"Parquet needs PyArrow. {advice}") from None
    counts, (ended_since, ended_before) = Counter[str](), period

    async def work() -> None:
        def tell(ending: Ending, is_added: bool, fault: str) -> None:
            counts["added" if is_added else "failed" if fault else "withheld"] += 1
            if fault:
                click.echo(f"Error: match {ending.match_id}: {printable(fault)}", err=True)
            show(f"{counts['added']:,} matches, up to {ending.day}")

        archive = place_at(archive_url) if archive_url else None
        async with connection.client("platform") as client:
            with writing(path, Selection(game, ended_since)) as folder, progress_line() as show:
                await export_tables(client, archive, folder, ended_before, tell)

    try:
        run(work())
    except (WarehouseError, StoreError) as error:
        raise click.ClickException(printable(str(error))) from None
    click.echo(f"Matches added: {counts['added']:,}", err=True)
    if withheld := counts["withheld"]:
        click.echo(
            f"Left out, since they have an erased player or have expired: {withheld:,}", err=True
        )
    return not counts["failed"]
