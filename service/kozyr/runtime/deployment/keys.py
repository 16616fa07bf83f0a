"""The keys that a database needs. It knows only their ids."""

import hmac
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from sqlalchemy import Connection, inspect

from kozyr.core.text import counted
from kozyr.fair.signing import Signer
from kozyr.runtime.sealing.keys import KEY_ID_BYTES, secret_wrapped_by
from kozyr.store.engines.database import StoreError
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log import full_scan
from kozyr.store.log.uptime import Period
from kozyr.store.platform import webhooks
from kozyr.store.shared_values import (
    add_public_keys,
    public_keys,
    set_shared_value,
    shared_values_of,
)

# Shared values. The first two name the newest keys of the node that started last.
TOKEN_KEY, SIGNING_KEY = "token_key", "signing_key"
COMMON_KEY = "common_key"  # the newest signing key that every node has, which therefore seals
SEALING, OFF = "sealing_key", "off"  # unless it is off, it names the key that 0.2.0 seals with
KEY_VALUES = (TOKEN_KEY, SIGNING_KEY, COMMON_KEY, SEALING)


class HeldKeys(NamedTuple):
    """Their ids, newest last."""

    token: Sequence[str]
    signing: Sequence[str]

    @classmethod
    def of(cls, token_keys: Iterable[bytes], signers: Iterable[Signer]) -> Self:
        return cls(
            [hmac.digest(key, b"fingerprint", "sha256")[:8].hex() for key in token_keys],
            [signer.key_id for signer in signers],
        )

    @classmethod
    def of_node(cls, node: Period) -> Self:
        return cls((node.token_keys or "").split(), (node.signing_keys or "").split())

    def has(self, key_id: str) -> bool:
        return key_id in self.token or key_id in self.signing


class NeededKey(NamedTuple):
    key_id: str
    is_token_key: bool = False
    matches: int = 0  # that are under way and sealed with it
    webhooks: int = 0

    def __str__(self) -> str:
        if self.is_token_key:
            return f"the token key {self.key_id}, which signs the tokens in use"
        sealed = [f"{self.matches:,} of the matches under way"] if self.matches else []
        sealed += [f"the secret of {counted(self.webhooks, 'webhook')}"] if self.webhooks else []
        use = f"seals {' and '.join(sealed)}" if sealed else "is in use"
        return f"the signing key {self.key_id}, which {use}"


def missing_keys(connection: Connection, held: HeldKeys) -> list[NeededKey]:
    """It works on every released schema."""
    values = shared_values_of(connection, KEY_VALUES)
    in_use = {values[SIGNING_KEY], _common_key(values)}
    matches: dict[str, int] = {}
    if public_keys(connection).keys() - set(held.signing) and _has_sealed_rows(connection):
        matches = full_scan.count_open_by_key(connection, KEY_ID_BYTES)
    secrets = Counter(secret_wrapped_by(secret) for *_, secret in webhooks.all_secrets(connection))
    missing = [
        NeededKey(key_id, matches=matches.get(key_id, 0), webhooks=secrets[key_id])
        for key_id in sorted({*in_use, *matches, *secrets} - {"", *held.signing})
    ]
    if values[TOKEN_KEY] not in ("", *held.token):
        missing.append(NeededKey(values[TOKEN_KEY], is_token_key=True))
    return missing


def _has_sealed_rows(connection: Connection) -> bool:
    return any(each["name"] == "match_key" for each in inspect(connection).get_columns("entries"))


def _common_key(values: dict[str, str]) -> str:
    return values[COMMON_KEY] or ("" if values[SEALING] == OFF else values[SEALING])


class KeysMissing(StoreError):
    def __init__(self, missing: Sequence[NeededKey]) -> None:
        super().__init__(
            f"The database needs keys that are not here: {'; and '.join(map(str, missing))}. "
            "Add each to signing.keys or token.key in the data folder, or to the setting that "
            "takes the file's place. To give up a key that is lost, run: kozyr keys forget KEY_ID"
        )


def bring_keys(
    connection: Connection, token_keys: Sequence[bytes], signers: Sequence[Signer], now: int
) -> None:
    """For a node that starts. From now on the database needs its newest keys."""
    take_lock(connection, Lock.KEYS)
    held = HeldKeys.of(token_keys, signers)
    if missing := missing_keys(connection, held):
        raise KeysMissing(missing)
    values = shared_values_of(connection, KEY_VALUES)
    common = _common_key(values) or values[SIGNING_KEY] or held.signing[-1]
    set_shared_value(connection, COMMON_KEY, common)
    set_shared_value(connection, TOKEN_KEY, held.token[-1])
    set_shared_value(connection, SIGNING_KEY, held.signing[-1])
    add_public_keys(connection, {signer.key_id: signer.public_key for signer in signers}, now)


def seal_with_newest_key(connection: Connection, nodes: Sequence[Period]) -> None:
    """If each of these nodes has it. One that starts later has to."""
    take_lock(connection, Lock.KEYS)
    newest = shared_values_of(connection, [SIGNING_KEY])[SIGNING_KEY]
    if all(HeldKeys.of_node(node).has(newest) for node in nodes):
        set_shared_value(connection, COMMON_KEY, newest)


def stop_needing(connection: Connection, key_id: str, instead: HeldKeys) -> None:
    """Without keys to need instead, the database takes those of the next node."""
    take_lock(connection, Lock.KEYS)
    for name, value in shared_values_of(connection, KEY_VALUES).items():
        if value == key_id:
            others = instead.token if name == TOKEN_KEY else instead.signing
            set_shared_value(connection, name, others[-1] if others else "")
    for tenant, webhook_id, secret in webhooks.all_secrets(connection):
        if secret_wrapped_by(secret) == key_id:
            webhooks.replace_secret(connection, tenant, webhook_id, secret, b"")
