"""A review on a terminal."""

from rich import box
from rich.table import Table
from rich.text import Text

from kozyr.cli.terminal.drawing import clipped, coloured, terminal
from kozyr.core.cards import pretty
from kozyr.core.seats import Seat
from kozyr.games.wire import decode_move
from kozyr.record.model import Record
from kozyr.v1 import games_pb2
from kozyr.v1.review_pb2 import MoveReview, Review, SeatReview

MARKS = {
    MoveReview.MARK_INACCURACY: Text("inaccuracy", "yellow"),
    MoveReview.MARK_MISTAKE: Text("mistake", "red"),
    MoveReview.MARK_BLUNDER: Text("blunder", "bold red"),
}
LEGEND = (
    "Chance is that of not losing, as far as the player could know it: the deal in Durak, and the "
    "whole match in Kozel. A mark says how much of one deal a move gave away, so in Kozel a "
    "smaller fall in the chance earns it. A fall that could be the search's noise has no mark."
)


def show_review(record: Record, review: Review, seat: Seat | None, every_move: bool) -> None:
    console = terminal()
    console.print(f"{record.source}: {record.game.name.capitalize()}", style="bold")
    if moves := [move for move in review.moves if every_move or move.mark]:
        table = _table("Deal", "Move", "Player", "Played", "Chance", "Better", "Chance", "")
        for move in moves:
            table.add_row(*_move_cells(record, move))
        console.print(table)
        console.print(LEGEND)
    else:
        console.print("No move was clearly worse than the expert's.")
    table = _table("Player", "Accuracy", "Inaccuracies", "Mistakes", "Blunders", "Turning points")
    for summary in review.seats:
        if seat in (None, summary.seat):
            table.add_row(clipped(record.players[summary.seat]), *_seat_cells(review, summary))
    console.print(table)


def _table(*headings: str) -> Table:
    return Table(*headings, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)


def _move_cells(record: Record, move: MoveReview) -> list[str | Text]:
    def written(message: games_pb2.Move) -> Text:
        _, verb, cards = decode_move(record.game, move.seat, message)
        return coloured(f"{verb} {pretty(cards)}".strip())

    has_better = move.preferred != move.played
    return [
        str(move.deal + 1),
        str(move.number),
        clipped(record.players[move.seat]) + " (away)" * move.by_server,
        written(move.played),
        f"{move.chance_after:.0%}",
        written(move.preferred) if has_better else "",
        f"{move.chance:.0%}" if has_better else "",
        MARKS.get(move.mark, ""),
    ]


def _seat_cells(review: Review, summary: SeatReview) -> list[str]:
    points = (review.moves[index] for index in summary.turning_points)
    return [
        f"{summary.accuracy:.0f}" if summary.HasField("accuracy") else "-",
        *map(str, (summary.inaccuracies, summary.mistakes, summary.blunders)),
        "\n".join(f"deal {move.deal + 1}, move {move.number}" for move in points),
    ]
