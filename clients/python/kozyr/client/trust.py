"""The keys that a client trusts, and the checks that come before it gives a seed away."""

from collections.abc import Iterable

from google.protobuf.message import DecodeError

from kozyr.client.errors import CommitmentError
from kozyr.client.link import Link
from kozyr.fair.signing import commitment_statement, head_statement, is_signed, key_id
from kozyr.v1.audit_service_pb2 import ListSigningKeysRequest
from kozyr.v1.fairness_pb2 import Receipt
from kozyr.v1.match_pb2 import Match
from kozyr.v1.settings_pb2 import Settings

KEY_BYTES = 32


class Trust:
    """The pinned keys, or else those that the server lists."""

    def __init__(self, link: Link, pinned: Iterable[bytes] | None) -> None:
        self._link = link
        self._pinned = pinned is not None
        keys = list(pinned or ())
        if self._pinned and {len(key) for key in keys} != {KEY_BYTES}:
            raise ValueError(f"The keys to pin are one or more public keys of {KEY_BYTES} bytes")
        self._keys = {key_id(key): key for key in keys}

    async def keys(self) -> list[bytes]:
        """Asked for anew, since they may have been rotated."""
        if not self._pinned:
            listed = await self._link.call(ListSigningKeysRequest())
            self._keys |= {key_id(key.public_key): key.public_key for key in listed.keys}
        return list(self._keys.values())

    async def check_commitment(self, match: Match) -> None:
        commitment = match.commitment
        key = await self._key(commitment.key_id, "commitment")
        try:
            signed = commitment_statement(match.match_id, commitment.seed_hash, commitment.settings)
            settings = Settings.FromString(commitment.settings)
        except (ValueError, DecodeError):
            raise CommitmentError("The commitment cannot be read") from None
        if not is_signed(key, signed, commitment.signature):
            raise CommitmentError("The commitment's signature is wrong")
        if settings != match.settings:
            raise CommitmentError("The match's settings are not those that were signed")

    async def check_receipt(self, match_id: str, receipt: Receipt) -> None:
        key = await self._key(receipt.key_id, "receipt")
        signed = head_statement(match_id, receipt.version, receipt.hash)
        if receipt.match_id != match_id or not is_signed(key, signed, receipt.signature):
            raise CommitmentError("The receipt's signature is wrong")

    async def _key(self, name: str, what: str) -> bytes:
        if name not in self._keys:
            await self.keys()
        if name not in self._keys:
            raise CommitmentError(f"The {what} is signed by a key that is not trusted")
        return self._keys[name]
