"""Each match's own key, and the keys that protect it. docs/guides/sealing.md has the format."""

import secrets
from collections.abc import Iterable, Sequence

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from kozyr.core.refusals import Reason, Refusal
from kozyr.fair.signing import Signer
from kozyr.match.replay import damaged
from kozyr.store.log.entries import LogRow

KEY_BYTES, KEY_ID_BYTES, NONCE_BYTES = 32, 8, 12
LOST = b""  # as a row's `match_key`: the operator has closed the match without its key
_JOURNAL = 0  # stands where an entry has its version


class MatchKey:
    __slots__ = ("_match_id", "_secret", "_wrapped")

    def __init__(self, match_id: str, secret: bytes, wrapped: bytes = b"") -> None:
        self._match_id = bytes.fromhex(match_id)
        self._secret = secret
        self._wrapped = wrapped

    def seal_row(self, row: LogRow, ends_match: bool) -> LogRow:
        """The first row carries the key wrapped, and the one that ends the match in the open."""
        nonce, body = _encrypt(self._secret, row.body, self._place(row.version))
        carried = self._secret if ends_match else self._wrapped if row.version == 1 else None
        return LogRow(
            row.version, body, row.hash_prefix, row.key_id, row.signature, row.annex, nonce, carried
        )

    def open_row(self, row: LogRow) -> LogRow:
        body = _decrypt(self._secret, row.nonce or b"", row.body, self._place(row.version))
        if body is None:
            raise damaged(row.version, "cannot be decrypted")
        return LogRow(row.version, body, row.hash_prefix, row.key_id, row.signature, row.annex)

    def seal_incident(self, plain: bytes) -> bytes:
        return b"".join(_encrypt(self._secret, plain, self._place(_JOURNAL)))

    def open_incident(self, sealed: bytes) -> bytes | None:
        nonce, body = sealed[:NONCE_BYTES], sealed[NONCE_BYTES:]
        return _decrypt(self._secret, nonce, body, self._place(_JOURNAL))

    def _place(self, version: int) -> bytes:
        return self._match_id + version.to_bytes(4)


class WrappingKeys:
    """One for each signing key, under that key's id."""

    def __init__(self, signers: Iterable[Signer] = ()) -> None:
        self._keys = {each.key_id: each.derived_key(b"kozyr/v1/match-keys") for each in signers}

    def new_match_key(self, key_id: str, match_id: str) -> MatchKey:
        secret = secrets.token_bytes(KEY_BYTES)
        return MatchKey(match_id, secret, self.wrap_secret(key_id, secret, bytes.fromhex(match_id)))

    def wrap_secret(self, key_id: str, secret: bytes, bound_to: bytes) -> bytes:
        return bytes.fromhex(key_id) + b"".join(_encrypt(self._keys[key_id], secret, bound_to))

    def unwrap_secret(self, wrapped: bytes, bound_to: bytes) -> bytes | None:
        key, end = self._keys.get(wrapped_by(wrapped)), KEY_ID_BYTES + NONCE_BYTES
        return key and _decrypt(key, wrapped[KEY_ID_BYTES:end], wrapped[end:], bound_to)

    def unwrap(self, match_id: str, first: LogRow) -> MatchKey | None:
        stored = first.match_key or b""
        if wrapped_by(stored) not in self._keys:
            return None
        if (secret := self.unwrap_secret(stored, bytes.fromhex(match_id))) is None:
            raise damaged(1, "has a key that cannot be decrypted")
        return MatchKey(match_id, secret)

    def key_in(self, match_id: str, rows: Sequence[LogRow]) -> MatchKey | None:
        """From a match's first row and all others with a key. None if it is not sealed."""
        if not rows or rows[0].version != 1:
            return None
        if rows[0].nonce is None:  # the archive has opened its rows, and keeps the key beside them
            return MatchKey(match_id, rows[0].match_key) if rows[0].match_key else None
        for row in rows[1:]:
            _require_not_closed(row)
            if row.match_key is not None:
                return MatchKey(match_id, row.match_key)
        if (key := self.unwrap(match_id, rows[0])) is None:
            sentence = "The match is sealed with the key {key_id}, which this node does not have"
            key_id = wrapped_by(rows[0].match_key or b"")
            raise Refusal(Reason.MATCH_KEY_MISSING, sentence, key_id=key_id)
        return key

    def open_log(self, match_id: str, rows: Sequence[LogRow]) -> list[LogRow]:
        key = self.key_in(match_id, rows)
        return [opened(row, key) for row in rows]


def wrapped_by(wrapped: bytes) -> str:
    return wrapped[:KEY_ID_BYTES].hex()


def secret_wrapped_by(stored: bytes) -> str:
    """Empty for a webhook's secret that is stored as it is, as it was before feature level 3."""
    return wrapped_by(stored) if len(stored) > KEY_BYTES else ""


def opened(row: LogRow, key: MatchKey | None) -> LogRow:
    if row.nonce is None:
        _require_not_closed(row)
        return row
    if key is None:
        raise damaged(1, "is missing, or is not sealed as the others are")
    return key.open_row(row)


def _require_not_closed(row: LogRow) -> None:
    if row.match_key == LOST:
        raise Refusal(Reason.MATCH_KEY_LOST, "The match was aborted, because its key was lost")


def _encrypt(key: bytes, plain: bytes, bound_to: bytes) -> tuple[bytes, bytes]:
    """The nonce is random, since racing nodes and restored backups use a version twice."""
    nonce = secrets.token_bytes(NONCE_BYTES)
    return nonce, AESGCM(key).encrypt(nonce, plain, bound_to)


def _decrypt(key: bytes, nonce: bytes, sealed: bytes, bound_to: bytes) -> bytes | None:
    try:
        return AESGCM(key).decrypt(nonce, sealed, bound_to)
    except (InvalidTag, ValueError):  # the second is for a key or a nonce of the wrong size
        return None
