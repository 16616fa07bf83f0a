"""The hash chain over a match's entries."""

import hmac
from hashlib import sha256


def first_link(match_id: str) -> bytes:
    """What stands before version 1, so that no chain fits another match."""
    return sha256(b"kozyr/v1/chain\0" + bytes.fromhex(match_id)).digest()


def next_link(previous: bytes, server_seed: bytes, version: int, body: bytes) -> bytes:
    """Viewers get this hash at once. Unsalted, they could try every hidden hand against it."""
    # Not `hmac.digest`, which hands the GIL to gRPC's thread and then has to wait for it.
    salt = hmac.new(server_seed, b"kozyr/v1/salt\0" + version.to_bytes(4), "sha256").digest()
    return sha256(previous + salt + body).digest()
