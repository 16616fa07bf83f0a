"""What a player's device commits to and signs, in a match with signed play.

Devices use ECDSA on P-256, because every browser and every phone's key store has it.
"""

from functools import lru_cache
from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.hashes import SHA256

KEY_SIZE, SIGNATURE_SIZE = 65, 64
CURVE, ALGORITHM = ec.SECP256R1(), ec.ECDSA(SHA256())


def seat_seed_hash(match_id: str, seed: bytes) -> bytes:
    return sha256(b"kozyr/v2/seed\0" + bytes.fromhex(match_id) + seed).digest()


def command_statement(
    match_id: str, seen_version: int, seen_hash: bytes, seat: int, kind: str, content: bytes
) -> bytes:
    seen = bytes.fromhex(match_id) + seen_version.to_bytes(4) + seen_hash
    return b"kozyr/v2/command\0" + seen + seat.to_bytes(4) + kind.encode() + b"\0" + content


def sign_as_device(key: ec.EllipticCurvePrivateKey, statement: bytes) -> bytes:
    r, s = utils.decode_dss_signature(key.sign(statement, ALGORITHM))
    return r.to_bytes(32) + s.to_bytes(32)


@lru_cache(maxsize=4096)
def device_key(point: bytes) -> ec.EllipticCurvePublicKey:
    """Raises a ValueError for anything but an uncompressed point of the curve."""
    if len(point) != KEY_SIZE:
        raise ValueError("The point is compressed, or cut short")
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point)


def is_signed_by_device(public_key: bytes, statement: bytes, signature: bytes) -> bool:
    if len(signature) != SIGNATURE_SIZE:
        return False
    r, s = int.from_bytes(signature[:32]), int.from_bytes(signature[32:])
    try:
        device_key(public_key).verify(utils.encode_dss_signature(r, s), statement, ALGORITHM)
    except (InvalidSignature, ValueError):
        return False
    return True
