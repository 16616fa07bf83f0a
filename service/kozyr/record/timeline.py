"""Finding one moment in a record: by version in an export, and by move in any other."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from kozyr.core.seats import Seat
from kozyr.core.text import counted
from kozyr.record.document import expect, field
from kozyr.record.model import Record, RecordError, within
from kozyr.record.replay import Frame, replay


def frames_at(record: Record, at: int) -> Iterator[Frame]:
    """None before the deal. Two if the move ended a deal: its last and the next one's first."""
    with within(record.source):
        wanted = _moves_by_version(record, at) if "version" in record.match else at
        total = sum(len(moves) for _, moves in record.deals)
        if wanted is None:
            return
        if wanted > total:
            raise RecordError(f"it has only {counted(total, 'move')}, not {wanted}")
    played = 0
    for frame in replay(record):
        played += frame.moves > 0
        if played == wanted:
            yield frame
            if frame.moves < len(record.deals[frame.deal].moves):
                return


def _moves_by_version(record: Record, version: int) -> int | None:
    with within("[match]"):
        last = field(record.match, "version", int)
        start = expect(record.match.get("start_version", last + 1), int, '"start_version"')
        sent = [expect(move, dict, "a move") for move in field(record.match, "moves", list)]
        versions = [field(move, "version", int) for move in sent if not move.get("quit")]
    if not 1 <= version <= last:
        raise RecordError(f"there is no version {version}; the match has 1 to {last}")
    return bisect_right(versions, version) if version >= start else None


class Sent(NamedTuple):
    role: str
    seat: Seat
    version: int


def sent_moves(record: Record) -> dict[tuple[int, int], Sent]:
    """By the deal and the move's number from 1. Only an export has roles and versions.

    Only the verifier judges the `[match]` table, so whatever does not fit is passed over.
    """
    listed = record.match.get("moves")
    sent = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
    tables = iter([each for each in sent if not each.get("quit")])
    return {
        (index, number): _sent(next(tables, {}), move.seat)
        for index, (_, moves) in enumerate(record.deals)
        for number, move in enumerate(moves, start=1)
    }


def _sent(table: dict[str, object], seat: Seat) -> Sent:
    version = table.get("version")
    if type(version) is not int or not 0 < version < 2**32:
        version = 0
    return Sent(str(table.get("role", "")), seat, version)
