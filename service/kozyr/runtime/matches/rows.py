"""An entry as a row of the log, which leaves out what follows from the entries before it.

A row keeps only the start of its hash, since every reader computes the chain anyway. And its body
does not spell out the creator and the players again. The rows are a stored format.
"""

from collections.abc import Iterable, Iterator

from kozyr.fair.chain import next_link
from kozyr.match.encoder.entries import encode_sender
from kozyr.match.model import WAITING, Match
from kozyr.match.replay import replay_fields, unchained
from kozyr.match.version import MatchVersion
from kozyr.store.log.entries import LogRow
from kozyr.v1.log_pb2 import Entry

# Enough to tell which entry is damaged. Against a forger it is the signatures that count.
HASH_PREFIX = 4
# Whatever is cut out leaves two bytes in front of the body: what it is (0 for the creator as the
# sender, 1 for the id of seat 0, and so on) and where it stood. No message begins with one below 8.
_KNOWN, _PLACES = 8, 256


def row_of(before: Match | None, version: MatchVersion) -> LogRow:
    match, body = version.match, version.body
    if before is not None:
        body = _cut(body, 0, encode_sender(before.terms.creator))
        for index, chair in enumerate(before.chairs[: _KNOWN - 1], start=1):
            body = _cut(body, index, chair.player.encode())
    optional = version.key_id or None, version.signature or None, version.annex or None
    return LogRow(match.version, body, match.hash[:HASH_PREFIX], *optional)


def replay_row(before: Match | None, row: LogRow) -> MatchVersion:
    version, body, hash_prefix, key_id, signature, annex = row
    beside = key_id or "", signature or b"", annex or b""
    return replay_fields(before, version, _whole(before, body), hash_prefix, *beside, HASH_PREFIX)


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
            if row.version != version or row.hash_prefix != head[:HASH_PREFIX]:
                raise unchained(version)
        entry = Entry(version=version, body=body, hash=head)
        if row.key_id or row.signature or row.annex:
            entry.key_id, entry.signature = row.key_id or "", row.signature or b""
            entry.annex = row.annex or b""
        entries.append(entry)
    return entries


def _whole(before: Match | None, body: bytes) -> bytes:
    """What is damaged comes out as it may, and fails the chain."""
    while before and len(body) > 1 and (index := body[0]) < _KNOWN and index <= len(before.chairs):
        at = body[1] + 2
        known = (
            before.chairs[index - 1].player.encode()
            if index
            else encode_sender(before.terms.creator)
        )
        body = body[2:at] + known + body[at:]
    return body


def _cut(body: bytes, index: int, known: bytes) -> bytes:
    at = body.find(known)
    return bytes((index, at)) + body.replace(known, b"", 1) if known and 0 <= at < _PLACES else body
