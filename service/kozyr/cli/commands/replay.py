"""`kozyr replay`"""

import json
import sys
from collections.abc import Iterator
from itertools import chain

import click

from kozyr.cli.terminal.drawing import Drawing, terminal
from kozyr.core.seats import OPEN_CARDS, Seat
from kozyr.games.wire import encode_event, encode_rules, encode_view
from kozyr.record.model import Record, RecordError
from kozyr.record.reader import read_record
from kozyr.record.replay import Frame, IllegalMove, replay, summary
from kozyr.record.timeline import frames_at, sent_moves

REFUSED, MALFORMED = 1, 2


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each step.")
@click.option(
    "--seat",
    type=click.IntRange(min=0),
    metavar="N",
    help="Show only what this seat could see. Without it all cards are open.",
)
@click.option(
    "--at",
    type=click.IntRange(min=0),
    metavar="K",
    help="Show only version K of an export, or the table after K moves of any other record.",
)
def command(files: tuple[str, ...], as_json: bool, seat: Seat | None, at: int | None) -> None:
    """Play match records through the rules, move by move.

    Exits with 2 if a file is not a well-formed record, else with 1 if a move is illegal.
    """
    sys.exit(max([_replay_file(path, as_json, seat, at) for path in files]))


def _replay_file(path: str, as_json: bool, seat: Seat | None, at: int | None) -> int:
    try:
        record = read_record(path)
        record.check_seat(seat)
        frames = replay(record) if at is None else frames_at(record, at)
        if not as_json:
            _draw(record, frames, seat)
            return 0
        for frame in frames:
            _print_line(path, **summary(record.game, frame, OPEN_CARDS if seat is None else seat))
    except IllegalMove as illegal:
        deal, moves = illegal.before[:2]
        if as_json:
            _print_line(path, deal=deal, move=moves, refused=illegal.refusal.reason)
        else:
            click.echo(illegal, err=True)
        return REFUSED
    except RecordError as error:
        if as_json:
            _print_line(path, error=str(error))
        else:
            click.echo(error, err=True)
        return MALFORMED
    return 0


def _print_line(path: str, **fields: object) -> None:
    click.echo(json.dumps({"file": path, **fields}))


def _draw(record: Record, frames: Iterator[Frame], seat: Seat | None) -> None:
    console, game = terminal(), record.game
    console.print(f"{record.source}: {game.name.capitalize()}", style="bold")
    if (first := next(frames, None)) is None:
        console.print("No cards have been dealt.")
        return
    drawing = Drawing(encode_rules(game, record.options), record.players, seat)
    viewer = OPEN_CARDS if seat is None else seat
    senders = sent_moves(record)
    for deal, moves, state, events in chain([first], frames):
        view = encode_view(game, game.view(state, viewer))
        console.print(f"\nDeal {deal + 1}{f', move {moves}' if moves else ''}", style="dim")
        role, mover, _ = senders.get((deal, moves), ("", 0, 0))
        forced_by = "timed_out" if role == "clock" else ""
        if (
            not forced_by
            and state.resigned is not None
            and record.match.get("ending") == "forfeited"
        ):
            forced_by = "player_ejected"
        if forced_by:
            console.print(drawing.about_seat(forced_by, mover))
        seen = (encode_event(game, game.redact(event, viewer)) for event in events)
        console.print(drawing.events(seen, forced_by))
        console.print(drawing.table(view, game.waiting(state)))
        if outcome := game.outcome(state):
            console.print(drawing.outcome(*outcome))
