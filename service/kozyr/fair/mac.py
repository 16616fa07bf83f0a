"""HMAC-SHA256 (RFC 2104).

For messages as short as ours, the `hmac` module spends most of its time on setting up OpenSSL, and
`hmac.digest` also hands the GIL to gRPC's thread and then has to wait for it.
"""

from hashlib import sha256

_BLOCK = 64
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


def hmac_sha256(key: bytes, message: bytes) -> bytes:
    block = (key if len(key) <= _BLOCK else sha256(key).digest()).ljust(_BLOCK, b"\0")
    inner = sha256(block.translate(_INNER_PAD) + message).digest()
    return sha256(block.translate(_OUTER_PAD) + inner).digest()
