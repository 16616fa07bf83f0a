"""`kozyr verify`"""

import json
import sys
from pathlib import Path

import click
from rich.text import Text

from kozyr.audit.receipts import parse_receipts
from kozyr.audit.report import Report
from kozyr.audit.verify import verify
from kozyr.cli.options.public_keys import key_option
from kozyr.cli.terminal.drawing import terminal
from kozyr.core.text import printable
from kozyr.record.document import read_bytes
from kozyr.record.model import RecordError
from kozyr.record.reader import read_record
from kozyr.v1.fairness_pb2 import Receipt

NOT_VERIFIED, UNREADABLE = 1, 2
MARKS = {True: ("ok  ", "green"), False: ("FAIL", "bold red"), None: ("--  ", "dim")}


def _receipts(ctx: click.Context, param: click.Parameter, paths: tuple[str, ...]) -> list[Receipt]:
    receipts = []
    for path in paths:
        try:
            receipts += parse_receipts(read_bytes(path))
        except RecordError as error:
            raise click.BadParameter(f"{printable(path)}: {error}") from None
    return receipts


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@key_option
@click.option(
    "--server",
    metavar="ADDRESS",
    help="Trust the keys that this server lists. It is a gRPC address, with https:// for TLS.",
)
@click.option("--token", envvar="KOZYR_TOKEN", help="For --server, if it allows no guests.")
@click.option("--tls-ca", type=Path, metavar="FILE", help="The certificates to trust for --server.")
@click.option(
    "--receipt",
    "receipts",
    multiple=True,
    metavar="FILE",
    callback=_receipts,
    help="Receipts that a player kept, as JSON or JSON Lines. May be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
def command(
    files: tuple[str, ...],
    keys: list[bytes],
    server: str | None,
    token: str | None,
    tls_ca: Path | None,
    receipts: list[Receipt],
    as_json: bool,
) -> None:
    """Check that exported matches were dealt and played fairly.

    Exits with 2 if a file or the server cannot be read, else with 1 if a match is not verified.
    """
    if server is not None:
        if keys:
            raise click.UsageError("Give --key or --server, not both.")
        keys = _keys_of(server, token, tls_ca)
    sys.exit(max([_verify_file(path, keys, receipts, as_json) for path in files]))


def _keys_of(server: str, token: str | None, tls_ca: Path | None) -> list[bytes]:
    from kozyr.cli.connecting import Connection, run  # gRPC is slow to load

    try:
        return run(Connection(server, token, tls_ca).signing_keys())
    except click.ClickException as error:
        error.show()
        sys.exit(UNREADABLE)  # the usual 1 would say that a match is false


def _verify_file(path: str, keys: list[bytes], receipts: list[Receipt], as_json: bool) -> int:
    try:
        report = verify(read_record(path), keys, receipts)
    except RecordError as error:
        line = {"file": path, "verified": False, "error": str(error)}
        click.echo(json.dumps(line) if as_json else error, err=not as_json)
        return UNREADABLE
    if as_json:
        click.echo(json.dumps({"file": path, **_fields(report)}))
    else:
        _show(path, report)
    return 0 if report.verified else NOT_VERIFIED


def _fields(report: Report) -> dict[str, object]:
    return {
        "verified": report.verified,
        "match_id": report.match_id or None,
        "failed_entry": report.failure and report.failure.entry,
        "scripted": report.scripted,
        "keys_trusted": report.keys_trusted,
        "checks": [check._asdict() for check in report.checks],
        "seats": [seat._asdict() for seat in report.seats],
        "notes": report.notes,
    }


def _show(path: str, report: Report) -> None:
    console = terminal()
    console.print(printable(path), style="bold")
    for check in report.checks:
        console.print(
            Text.assemble("  ", MARKS[check.passed], f" {check.name:<10}  {check.detail}")
        )
    for seat in report.seats:
        console.print(
            f"  Moves of {printable(seat.player)}: {seat.signed} signed, {seat.new_key} with a new "
            f"key, {seat.clock} by the clock, {seat.bot} by a bot, {seat.platform} by the platform"
        )
    for note in report.notes:
        console.print(f"  Note: {note}", style="yellow")
    if report.failure is not None:
        console.print(f"NOT verified: {report.failure.detail}.", style="bold red")
    elif report.keys_trusted:
        console.print("Verified.", style="bold green")
    else:
        verdict = "Consistent, but the signer is unchecked. Give --server or --key to verify it."
        console.print(verdict, style="bold yellow")
