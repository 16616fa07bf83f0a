"""Ed25519 signatures on commitments and on heads of the chain."""

from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF


def key_id(public_key: bytes) -> str:
    return sha256(public_key).hexdigest()[:16]


def commitment_statement(match_id: str, seed_hash: bytes, settings: bytes) -> bytes:
    return (
        b"kozyr/v1/commitment\0" + bytes.fromhex(match_id) + seed_hash + sha256(settings).digest()
    )


def head_statement(match_id: str, version: int, head: bytes) -> bytes:
    return b"kozyr/v1/head\0" + bytes.fromhex(match_id) + version.to_bytes(4) + head


def is_signed(public_key: bytes, statement: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(public_key).verify(signature, statement)
    except (InvalidSignature, ValueError):
        return False
    return True


class Signer:
    def __init__(self, private_key: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(private_key)
        self.public_key = self._key.public_key().public_bytes_raw()
        self.key_id = key_id(self.public_key)

    def sign(self, statement: bytes) -> bytes:
        return self._key.sign(statement)

    def derived_key(self, purpose: bytes) -> bytes:
        """A secret for another use, from which nothing follows about this key."""
        return HKDF(SHA256(), length=32, salt=None, info=purpose).derive(
            self._key.private_bytes_raw()
        )
