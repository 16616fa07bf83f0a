"""`kozyr review`"""

import json

import click
from google.protobuf.json_format import MessageToDict

from kozyr.bots.review.decisions import decisions, moves_in_each_deal
from kozyr.bots.review.summary import summed_up
from kozyr.cli.commands.replay import MALFORMED, REFUSED
from kozyr.cli.terminal.counter import progress_bar
from kozyr.cli.terminal.reviews import show_review
from kozyr.core.refusals import Refusal
from kozyr.core.seats import Seat
from kozyr.record.model import Record, RecordError
from kozyr.record.reader import read_record
from kozyr.record.replay import IllegalMove
from kozyr.v1.review_pb2 import Review


@click.command()
@click.argument("file")
@click.option("--all", "every_move", is_flag=True, help="Show every move, not just marked ones.")
@click.option(
    "--seat", type=click.IntRange(min=0), metavar="N", help="Review only this seat's moves."
)
@click.option("--json", "as_json", is_flag=True, help="Print the Review that ReviewMatch gives.")
@click.pass_context
def command(
    ctx: click.Context, file: str, every_move: bool, seat: Seat | None, as_json: bool
) -> None:
    """Have the expert bot judge every move of a match record.

    Exits with 2 if the file cannot be reviewed, or with 1 if a move is illegal.
    """
    try:
        record = read_record(file)
        record.check_seat(seat)
        review = _review(record, seat)
    except (RecordError, IllegalMove) as error:
        click.echo(error, err=True)
        ctx.exit(REFUSED if isinstance(error, IllegalMove) else MALFORMED)
    if as_json:
        fields = MessageToDict(
            review, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
        )
        click.echo(json.dumps(fields))
    else:
        show_review(record, review, seat, every_move)


def _review(record: Record, seat: Seat | None) -> Review:
    from kozyr.bots.review.judging import judge  # NumPy would slow down `kozyr --help`

    try:
        moves_in_each_deal(record)
    except Refusal as refusal:
        raise RecordError(f"{record.source}: {refusal}") from None
    # All are listed first, so that an illegal move is named before any search.
    wanted = [each for each in decisions(record) if seat in (None, each.move.seat)]
    with progress_bar() as bar:
        judged = list(map(judge, bar.track(wanted, description="Reviewing")))
    return summed_up(judged, len(record.players))
