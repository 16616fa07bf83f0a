"""`kozyr import`"""

import sys
from collections import deque
from collections.abc import Sequence

import click

from kozyr.cli.connecting import COMMAND_LINE, Connection, run
from kozyr.cli.options.settings import settings
from kozyr.client import AsyncClient, KozyrError, Reason, Refused, is_over
from kozyr.core.text import printable, quoted
from kozyr.core.wire import encode_deal
from kozyr.games.wire import encode_move, encode_rules
from kozyr.match.commands.settings import create_command
from kozyr.match.fields import REASON_BYTES, check_id, check_text
from kozyr.match.model import PLATFORM, Actor
from kozyr.record.model import Record, RecordError, within
from kozyr.record.reader import read_record
from kozyr.record.replay import IllegalMove, replay
from kozyr.v1.cards_pb2 import Deal
from kozyr.v1.settings_pb2 import SeatPlan, Settings

REFUSED, MALFORMED = 1, 2
ENDINGS_WITHOUT_PLACES = ("aborted", "never_started", "abandoned", "restored")


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@settings("connection", Connection)
def command(files: tuple[str, ...], connection: Connection) -> None:
    """Play match records through a server, and print each new match's id.

    Each becomes a scripted match, with the record's names as its players' ids. It needs a
    platform's token. If any file is at fault, nothing is created: it exits with 2 for one that is
    not well formed, else with 1 for an illegal move.
    """
    records, status = [], 0
    for path in files:
        try:
            records.append(_checked(read_record(path)))
        except (RecordError, IllegalMove) as fault:
            click.echo(fault, err=True)
            status = max(status, REFUSED if isinstance(fault, IllegalMove) else MALFORMED)
    if status:
        click.echo("Nothing was imported.", err=True)
        sys.exit(status)
    run(_import_all(connection, records))


def _checked(record: Record) -> Record:
    """Everything that the server would refuse, found before it is asked."""
    with within(record.source):
        for seat, name in enumerate(record.players):
            check_id(f"the name of seat {seat}", name)
            if (first := record.players.index(name)) != seat:
                raise RecordError(
                    f"seats {first} and {seat} are both named {quoted(name)}; "
                    "the names become player ids, so each needs its own"
                )
        create_command(_settings(record), _script(record), Actor(PLATFORM, COMMAND_LINE))
        check_text("the match's reason", _abort_reason(record), REASON_BYTES)
    deque(replay(record), maxlen=0)
    return record


def _settings(record: Record) -> Settings:
    seats = len(record.players)
    if not record.deals:  # it never started, so a seat has to stay empty
        counts = record.game.seat_counts(record.options)
        seats = next((count for count in counts if count > seats), seats)
    return Settings(
        rules=encode_rules(record.game, record.options),
        max_seats=seats,
        seats=[SeatPlan(player_id=name) for name in record.players],
    )


def _script(record: Record) -> list[Deal]:
    return [encode_deal(deal) for deal, _ in record.deals]


def _abort_reason(record: Record) -> str:
    """Empty unless the record is of a match that was aborted."""
    if record.deals and record.match.get("ending") not in ENDINGS_WITHOUT_PLACES:
        return ""
    reason = record.match.get("reason")
    return reason if reason and isinstance(reason, str) else "It was aborted in the record"


async def _import_all(connection: Connection, records: Sequence[Record]) -> None:
    async with connection.client("platform", wait=True) as client:
        for record in records:
            click.echo(await _import(client, record))


async def _import(client: AsyncClient, record: Record) -> str:
    try:
        match = await client.create(_settings(record), script=_script(record))
    except Refused as refused:
        if refused.reason != Reason.WRONG_ROLE:
            raise
        raise click.ClickException("Importing needs a platform's token") from None
    try:
        await _play(client, record, match.match_id, len(match.seats))
    except KozyrError as error:
        stopped = f"{record.source}: its import as match {match.match_id} stopped: {error}"
        raise click.ClickException(printable(stopped)) from None
    return match.match_id


async def _play(client: AsyncClient, record: Record, match_id: str, seats: int) -> None:
    came = record.players if record.deals else record.players[: seats - 1]
    tables = [await client.join(match_id, player_id=name) for name in came]
    version = 1 + len(tables)
    for _, moves in record.deals:
        for move in moves:
            version = await tables[move.seat].play(encode_move(record.game, move), version)
    if is_over((await client.matches.get_match(match_id=match_id)).match):
        return
    if reason := _abort_reason(record):
        await client.matches.abort_match(match_id=match_id, reason=reason)
    else:
        click.echo(f"{record.source}: the match is not over, and stays in play", err=True)
