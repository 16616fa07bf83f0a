"""An entry as a row of the log, which leaves out what follows from the entries before it.

A row keeps only the start of its hash, since every reader computes the chain anyway. And its body
does not spell out the creator's and the players' ids again. The rows are a stored format.
"""

from collections.abc import Iterable

from kozyr.fair.chain import next_link
from kozyr.match.entries import Moment, replay, unchained
from kozyr.match.model import WAITING, Match
from kozyr.store.log import LogRow
from kozyr.v1.log_pb2 import Entry

# Enough to tell which entry is damaged. Against a forger it is the signatures that count.
HASH_PREFIX = 4
# An id that is cut out leaves two bytes in front of the body: which id it is, and where it stood.
# No protobuf message begins with a byte below 8.
_IDS, _PLACES = 8, 256


def row_of(before: Match | None, entry: Entry) -> LogRow:
    body = entry.body
    for index, known in enumerate(_ids(before)):
        if known and 0 <= (at := body.find(known)) < _PLACES:
            body = b"%c%c%b%b" % (index, at, body[:at], body[at + len(known) :])
    optional = entry.key_id or None, entry.signature or None, entry.annex or None
    return LogRow(entry.version, body, entry.hash[:HASH_PREFIX], *optional)


def replay_row(before: Match | None, row: LogRow) -> Moment:
    return replay(before, _entry(_ids(before), row), hash_bytes=HASH_PREFIX)


def entries_of(rows: Iterable[LogRow]) -> list[Entry]:
    """A match's whole log. It is folded only for as long as the seats can change."""
    entries: list[Entry] = []
    match, ids = None, _ids(None)
    for version, row in enumerate(rows, start=1):
        if match is None or match.status == WAITING:
            moment = replay_row(match, row)
            match, ids, entry = moment.match, _ids(moment.match), moment.entry
        else:
            entry = _entry(ids, row)
            entry.hash = head = next_link(
                entries[-1].hash, match.terms.server_seed, version, entry.body
            )
            if row.version != version or row.hash_prefix != head[:HASH_PREFIX]:
                raise unchained(version)
        entries.append(entry)
    return entries


def _ids(match: Match | None) -> list[bytes]:
    if match is None:
        return []
    players = [chair.player.encode() for chair in match.chairs[: _IDS - 1]]
    return [match.terms.creator.subject.encode(), *players]


def _entry(ids: list[bytes], row: LogRow) -> Entry:
    """What is damaged comes out as it may, and fails the chain."""
    version, body, hash_prefix, key_id, signature, annex = row
    while len(body) > 1 and body[0] < len(ids):
        at = body[1] + 2
        body = body[2:at] + ids[body[0]] + body[at:]
    entry = Entry(version=max(version, 0), body=body, hash=hash_prefix)
    if key_id or signature or annex:
        entry.key_id, entry.signature, entry.annex = key_id or "", signature or b"", annex or b""
    return entry
