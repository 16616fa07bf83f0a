"""The ids of the keys that a node holds, and of those that the deployment uses."""

import hmac
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from sqlalchemy import Connection

from kozyr.fair.signing import Signer
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log.uptime import Period
from kozyr.store.shared_values import set_shared_value, shared_values_of

# Shared values. The first two name the newest keys of the node that started last.
TOKEN_KEY, SIGNING_KEY = "token_key", "signing_key"
COMMON_KEY = "common_key"  # the newest signing key that every node has, which therefore seals
SEALING, OFF = "sealing_key", "off"  # unless it is off, it names the key that 0.2.0 seals with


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


def seal_with_newest_key(connection: Connection, nodes: Sequence[Period]) -> None:
    """If each of these nodes has it. One that starts later has to."""
    take_lock(connection, Lock.KEYS)
    newest = shared_values_of(connection, [SIGNING_KEY])[SIGNING_KEY]
    if all(HeldKeys.of_node(node).has(newest) for node in nodes):
        set_shared_value(connection, COMMON_KEY, newest)
