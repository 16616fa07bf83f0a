"""A second reader of the log's rows, after docs/guides/sealing.md and without the server's code."""

import hmac
import lzma
from hashlib import sha256

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from kozyr.v1.archive_pb2 import ArchiveBlock
from kozyr.v1.log_pb2 import Entry, EntryBody


def whole_entries(match_id, rows, signing_key=b""):
    """Only a sealed match that is under way needs the signing key."""
    key, head = (
        _key_of(match_id, rows, signing_key),
        sha256(b"kozyr/v1/chain\0" + match_id).digest(),
    )
    for version, body, hash_prefix, key_id, signature, annex, nonce, _ in rows:
        if nonce:
            body = AESGCM(key).decrypt(nonce, body, match_id + version.to_bytes(4))
        if version == 1:
            seed = EntryBody.FromString(body).events[0].created.server_seed
        salt = hmac.digest(seed, b"kozyr/v1/salt\0" + version.to_bytes(4), "sha256")
        head = sha256(head + salt + body).digest()
        assert hash_prefix in (None, head[:4]), (
            f"{match_id.hex()} is off its chain at version {version}"
        )
        yield Entry(
            version=version, body=body, hash=head, key_id=key_id, signature=signature, annex=annex
        )


def with_archived_rows(match_id, rows, archive, name, start, length):
    """After docs/guides/archive.md. `rows` are those that the database still has."""
    with (archive / name).open("rb") as file:
        file.seek(start)
        block = ArchiveBlock.FromString(lzma.decompress(file.read(length)))
    (log,) = (log for log in block.logs if log.match_id == match_id.hex())
    key = log.match_key or None
    old = [
        (version, e.body, e.hash[:4] or None, e.key_id, e.signature, e.annex, None, key)
        for version, e in enumerate(log.entries, start=1)
    ]
    return [*old, *(row for row in rows if row[0] > len(old))]


def _key_of(match_id, rows, signing_key):
    wrapped, *later = (row[7] for row in rows)
    if wrapped is None or any(later):
        return next(filter(None, later), None)
    extracted = hmac.digest(bytes(32), signing_key, "sha256")  # HKDF, for one block
    wrapping = hmac.digest(extracted, b"kozyr/v1/match-keys\x01", "sha256")
    return AESGCM(wrapping).decrypt(wrapped[8:20], wrapped[20:], match_id)
