"""Logs as the compressed blocks of a file. This is a stored format."""

import lzma
from collections.abc import Sequence

from kozyr.store.log.entries import HASH_PREFIX, LogRow
from kozyr.v1.archive_pb2 import ArchiveBlock
from kozyr.v1.log_pb2 import Entry

# Before compression. A larger block gains little, and is unpacked for any one of its matches.
BLOCK_BYTES = 200_000
_XZ = [{"id": lzma.FILTER_LZMA2, "dict_size": 1 << 19, "pb": 0}]

Log = ArchiveBlock.Log


def log_of(match_id: str, entries: Sequence[Entry], match_key: bytes) -> Log:
    """Without what any reader can work out."""
    log = Log(match_id=match_id, entries=entries, match_key=match_key)
    for entry in log.entries:
        entry.version, entry.hash = 0, b""
    log.entries[-1].hash = entries[-1].hash
    return log


def rows_of(log: Log) -> list[LogRow]:
    """As if they had never been sealed, but with the key in the first."""
    rows = [
        LogRow(
            version,
            entry.body,
            entry.hash[:HASH_PREFIX] or None,
            entry.key_id or None,
            entry.signature or None,
            entry.annex or None,
        )
        for version, entry in enumerate(log.entries, start=1)
    ]
    rows[0] = rows[0]._replace(match_key=log.match_key or None)
    return rows


def pack(logs: Sequence[Log]) -> bytes:
    return lzma.compress(ArchiveBlock(logs=logs).SerializeToString(), filters=_XZ)


def unpack(blocks: bytes) -> dict[str, Log]:
    """Of one block, or of a whole file. xz checks that they are undamaged."""
    return {log.match_id: log for log in ArchiveBlock.FromString(lzma.decompress(blocks)).logs}
