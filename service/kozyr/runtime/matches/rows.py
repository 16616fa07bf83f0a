"""An entry as a row of the log, before it is sealed or after it is opened.

A row holds the entry's whole body, and only the start of its hash, since every reader computes the
chain anyway. The rows are a stored format.
"""

from collections.abc import Iterable, Iterator

from kozyr.fair.chain import next_link
from kozyr.match.encoder.entries import encode_sender
from kozyr.match.model import WAITING, Match
from kozyr.match.replay import replay_fields, unchained
from kozyr.match.version import MatchVersion
from kozyr.store.log.entries import HASH_PREFIX, LogRow
from kozyr.v1.log_pb2 import Entry

_SHORTENED_BELOW = 8  # no whole body begins with a lower byte


def row_of(version: MatchVersion) -> LogRow:
    optional = version.key_id or None, version.signature or None, version.annex or None
    return LogRow(version.number, version.body, version.match.hash[:HASH_PREFIX], *optional)


def replay_row(before: Match | None, row: LogRow) -> MatchVersion:
    body, beside = (
        _whole(before, row.body),
        (row.key_id or "", row.signature or b"", row.annex or b""),
    )
    checked = 0 if row.hash_prefix is None else HASH_PREFIX
    return replay_fields(before, row.version, body, row.hash_prefix or b"", *beside, checked)


def replay_rows(rows: Iterable[LogRow]) -> Iterator[MatchVersion]:
    """A match's whole log."""
    match = None
    for row in rows:
        version = replay_row(match, row)
        match = version.match
        yield version


def entries_of(rows: Iterable[LogRow]) -> list[Entry]:
    """A match's whole log. It is folded only for as long as the seats can change."""
    entries: list[Entry] = []
    match, head = None, b""
    for version, row in enumerate(rows, start=1):
        if match is None or match.status == WAITING:
            match_version = replay_row(match, row)
            match, body, head = match_version.match, match_version.body, match_version.match.hash
        else:
            body = _whole(match, row.body)
            head = next_link(head, match.terms.server_seed, version, body)
            if row.version != version or row.hash_prefix not in (None, head[:HASH_PREFIX]):
                raise unchained(version)
        entry = Entry(version=version, body=body, hash=head)
        if row.key_id or row.signature or row.annex:
            entry.key_id, entry.signature = row.key_id or "", row.signature or b""
            entry.annex = row.annex or b""
        entries.append(entry)
    return entries


def _whole(before: Match | None, body: bytes) -> bytes:
    """Release 0.1.0 cut ids out of its bodies, and left two bytes in front for each: which it was
    (0 for the creator as the sender, 1 for the id of seat 0, and so on) and where it stood.

    What is damaged comes out as it may, and fails the chain.
    """
    while before and len(body) > 1 and body[0] < min(_SHORTENED_BELOW, len(before.chairs) + 1):
        index, at = body[0], body[1] + 2
        known = (
            before.chairs[index - 1].player.encode()
            if index
            else encode_sender(before.terms.creator)
        )
        body = body[2:at] + known + body[at:]
    return body
