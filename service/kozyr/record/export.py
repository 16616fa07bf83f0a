"""The record of a match that is over, with its proof."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from kozyr.match.commands.endings import require_over
from kozyr.match.replay import damaged, replay
from kozyr.match.version import MatchVersion
from kozyr.record.proof import proof_table
from kozyr.record.transcript import transcribe
from kozyr.record.writer import write_record
from kozyr.v1.log_pb2 import Entry


def export_record(entries: Sequence[Entry], public_keys: Mapping[str, bytes]) -> str:
    """Refuses a damaged log, and a match that is not over, since the proof shows every card.

    The keys are by id. Labels are exported if the first entry has its annex.
    """
    transcript = transcribe(versions_of(entries))
    require_over(transcript.match)
    proof = proof_table(transcript.match, entries, public_keys)
    return write_record(replace(transcript.record(), proof=proof))


def versions_of(entries: Iterable[Entry]) -> Iterator[MatchVersion]:
    """Every version, by folding the logged events."""
    match = None
    for entry in entries:
        version = replay(match, entry)
        match = version.match
        yield version
    if match is None:
        raise damaged(1, "is missing")
