"""The keys that a database needs. It knows only their ids."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, inspect

from kozyr.core.text import counted
from kozyr.fair.signing import Signer
from kozyr.features.webhooks.tables import all_secrets, replace_secret
from kozyr.runtime.deployment.keys import COMMON_KEY, OFF, SEALING, SIGNING_KEY, TOKEN_KEY, HeldKeys
from kozyr.runtime.sealing.keys import KEY_ID_BYTES, secret_wrapped_by
from kozyr.store.engines.database import StoreError
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log import full_scan
from kozyr.store.shared_values import (
    add_public_keys,
    public_keys,
    set_shared_value,
    shared_values_of,
)

KEY_VALUES = (TOKEN_KEY, SIGNING_KEY, COMMON_KEY, SEALING)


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
    secrets = Counter(secret_wrapped_by(secret) for *_, secret in all_secrets(connection))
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


def stop_needing(connection: Connection, key_id: str, instead: HeldKeys) -> None:
    """Without keys to need instead, the database takes those of the next node."""
    take_lock(connection, Lock.KEYS)
    for name, value in shared_values_of(connection, KEY_VALUES).items():
        if value == key_id:
            others = instead.token if name == TOKEN_KEY else instead.signing
            set_shared_value(connection, name, others[-1] if others else "")
    for tenant, webhook_id, secret in all_secrets(connection):
        if secret_wrapped_by(secret) == key_id:
            replace_secret(connection, tenant, webhook_id, secret, b"")
