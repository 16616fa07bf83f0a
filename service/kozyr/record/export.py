"""The record of a match that is over, with its proof."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from kozyr.match.commands.endings import require_over
from kozyr.match.replay import damaged, replay
from kozyr.match.version import MatchVersion
from kozyr.record.model import Record
from kozyr.record.proof import entry_table, proof_table
from kozyr.record.transcript import Transcript
from kozyr.v1.log_pb2 import Entry


class Export:
    """It is given every version of a match, in order."""

    def __init__(self) -> None:
        self._transcript = Transcript()
        self._entries: list[dict[str, object]] = []

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, version: MatchVersion) -> None:
        self._transcript.add(version)
        self._entries.append(entry_table(version.entry))

    def record(self, public_keys: Mapping[str, bytes], with_labels: bool = True) -> Record:
        """Refuses a match that is not over, since the proof shows every card. Keys are by id."""
        match, record, entries = self._transcript.match, self._transcript.record(), self._entries
        require_over(match)
        if not with_labels:
            record = replace(record, match=_without(record.match, "labels"))
            entries = [_without(entries[0], "annex"), *entries[1:]]
        return replace(record, proof=proof_table(match, entries, public_keys))


def _without(table: Mapping[str, object], key: str) -> dict[str, object]:
    return {name: value for name, value in table.items() if name != key}


def versions_of(entries: Iterable[Entry]) -> Iterator[MatchVersion]:
    """Every version, by folding the logged events."""
    match = None
    for entry in entries:
        version = replay(match, entry)
        match = version.match
        yield version
    if match is None:
        raise damaged(1, "is missing")
