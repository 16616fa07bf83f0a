"""`kozyr export`"""

import sys
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import Any

import click

from kozyr.audit.moves import move_lines
from kozyr.cli.connecting import Connection, run, utf8
from kozyr.cli.options.dates import (
    before_option,
    check_period,
    creation_filters,
    date_option,
    since_option,
)
from kozyr.cli.options.matches import game_option, labels_in, match_id_in
from kozyr.cli.options.settings import settings
from kozyr.cli.tables import write_tables
from kozyr.client import AsyncClient, Refused
from kozyr.core.text import counted, printable
from kozyr.record.model import RecordError
from kozyr.v1.match_pb2 import STATUS_ABORTED, STATUS_FINISHED, Ending

ENDINGS = {name.removeprefix("ENDING_").lower(): value for name, value in Ending.items() if value}


@click.command("export")
@click.argument("match_ids", nargs=-1, metavar="[MATCH_ID]...")
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="ID",
    callback=utf8,
    help="Only this player's matches. Repeat it for players who sat together.",
)
@since_option
@before_option
@click.option(
    "--label",
    "labels",
    multiple=True,
    metavar="KEY=VALUE",
    callback=utf8,
    help="Only matches with this label. It may be repeated.",
)
@click.option(
    "--public-label",
    "public_labels",
    multiple=True,
    metavar="KEY=VALUE",
    callback=utf8,
    help="Only matches with this public label, such as kozyr/tournament=ID.",
)
@click.option(
    "--ending",
    "endings",
    multiple=True,
    type=click.Choice(list(ENDINGS), case_sensitive=False),
    help="Only matches that ended in this way. Repeat it to allow several.",
)
@game_option
@click.option("--all", "everything", is_flag=True, help="Every match that is over.")
@click.option(
    "--out",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write a file for each match there, named by its id, and print the paths.",
)
@click.option("--jsonl", is_flag=True, help="Give a line of JSON for each move, with its time.")
@click.option(
    "--tables",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write the tables matches, seats, deals and moves there, or bring them up to date.",
)
@click.option(
    "--format",
    "table_format",
    type=click.Choice(["parquet"], case_sensitive=False),
    help="The format of --tables.",
)
@click.option(
    "--archive-url",
    envvar="KOZYR_ARCHIVE_URL",
    metavar="URL",
    help="With --tables: the server's archive, to read old matches without the server.",
)
@click.option(
    "--data-of",
    metavar="PLAYER",
    callback=utf8,
    help="Print all that is held about this player, as JSON Lines.",
)
@date_option("--ended-since", "With --tables: only matches that ended from then on")
@date_option("--ended-before", "With --tables: only matches that ended before then")
@settings("connection", Connection)
def command(
    match_ids: tuple[str, ...],
    players: tuple[str, ...],
    since: int | None,
    before: int | None,
    labels: tuple[str, ...],
    public_labels: tuple[str, ...],
    endings: tuple[str, ...],
    game: str | None,
    everything: bool,
    folder: Path | None,
    jsonl: bool,
    tables: Path | None,
    table_format: str | None,
    archive_url: str | None,
    data_of: str | None,
    ended_since: int | None,
    ended_before: int | None,
    connection: Connection,
) -> None:
    """Print the record of a match that is over, with its proof.

    For many matches, give their ids or filters, and --out or --jsonl. If one cannot be exported
    the others still are, and it exits with 1.

    For a data warehouse, give --tables.
    """
    asked = {
        "player_ids": players,
        **creation_filters(since, before),
        "labels": labels_in(labels),
        "public_labels": labels_in(public_labels),
        "endings": [ENDINGS[ending] for ending in endings],
        "game": game,
    }
    filters = {name: value for name, value in asked.items() if value}
    if data_of is not None:
        if match_ids or filters or everything or folder or jsonl or tables:
            raise click.UsageError("--data-of takes no match ids and no filters")
        run(_export_player(connection, data_of))
        return
    if tables is not None:
        if match_ids or folder or jsonl or filters.keys() - {"game"}:
            raise click.UsageError(
                "The filters of --tables are --game, --ended-since and --ended-before"
            )
        check_period(ended_since, ended_before, "--ended-")
        period = ended_since, ended_before
        sys.exit(0 if write_tables(connection, archive_url, tables, game, period) else 1)
    if (table_format, ended_since, ended_before) != (None, None, None):
        raise click.UsageError("--format, --ended-since and --ended-before go with --tables")
    if bool(match_ids) == bool(filters or everything):
        raise click.UsageError("Give either match ids, or filters such as --player or --all")
    if len(match_ids) != 1 and not (folder or jsonl):
        raise click.UsageError("For several matches, give --out FOLDER or --jsonl")
    named = [match_id_in(text) for text in match_ids]
    sys.exit(0 if run(_export(connection, named, filters, folder, jsonl)) else 1)


async def _export_player(connection: Connection, player: str) -> None:
    async with connection.client("platform") as client:
        async for response in client.players.export_player(player_id=player):
            click.echo(response.chunk, nl=False)


async def _export(
    connection: Connection,
    named: Sequence[str],
    filters: dict[str, Any],
    folder: Path | None,
    jsonl: bool,
) -> bool:
    exported = failed = 0
    async with connection.client("auditor") as client:
        async for match_id in _chosen(client, named, filters):
            try:
                record = await client.table(match_id).export()
                text = "".join(f"{line}\n" for line in move_lines(record)) if jsonl else record
            except (Refused, RecordError) as fault:
                click.echo(f"Error: match {match_id}: {printable(str(fault))}", err=True)
                failed += 1
                continue
            _write(text, folder and folder / f"{match_id}.{'jsonl' if jsonl else 'toml'}")
            exported += 1
    if not named:
        click.echo(f"Exported {counted(exported, 'record')}.", err=True)
    return not failed


async def _chosen(
    client: AsyncClient, named: Sequence[str], filters: dict[str, Any]
) -> AsyncIterator[str]:
    for match_id in named:
        yield match_id
    if not named:
        over = STATUS_FINISHED, STATUS_ABORTED
        async for match in client.matches.all_matches(statuses=over, page_size=200, **filters):
            yield match_id_in(match.match_id)


def _write(text: str, path: Path | None) -> None:
    """A record is UTF-8, whatever the terminal is."""
    if path is None:
        click.echo(text.encode(), nl=False)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    click.echo(bytes(path))
