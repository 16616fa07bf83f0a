"""An export as JSON Lines, for looking into many matches at once."""

import json
from collections.abc import Iterator

from kozyr.record.export import versions_of
from kozyr.record.model import within
from kozyr.record.proof import read_proof
from kozyr.record.reader import parse_record
from kozyr.record.transcript import transcribe


def move_lines(export: str | bytes) -> Iterator[str]:
    """A JSON object for each move, with its time and sender and without a line end."""
    record = parse_record(export)
    with within(record.source):
        transcript = transcribe(versions_of(read_proof(record.proof).entries))
    match = transcript.match
    for sent in transcript.moves:
        seat = sent.move.seat
        line = {
            "match_id": match.terms.match_id,
            "game": match.terms.game.name,
            **sent.as_table(),
            "sender": sent.sender.subject or None,
            "quit": sent.quit,
            "seat": seat,
            "player": match.chairs[seat].player,
        }
        yield json.dumps(line)
