"""The secrets that sign deliveries. They are sealed, so that a dump gives none away."""

import asyncio
from contextlib import suppress

from kozyr.core.refusals import Reason, Refusal
from kozyr.features.webhooks import tables
from kozyr.runtime.deployment.deployment import Deployment
from kozyr.runtime.deployment.release import SEALED_WEBHOOK_SECRETS
from kozyr.runtime.sealing.keys import WrappingKeys, secret_wrapped_by
from kozyr.store.engines.database import StoreError
from kozyr.store.store import Store

# After a change of the key, the later looks find what a node that had not heard of it stored.
CHECK_SECONDS, LOOKS_AFTER_A_CHANGE = 1, 5


class SigningSecrets:
    def __init__(self, store: Store, keys: WrappingKeys, deployment: Deployment) -> None:
        self._store = store
        self._keys = keys
        self._deployment = deployment

    @property
    def _key_id(self) -> str:
        deployment = self._deployment
        return deployment.common_key if deployment.level >= SEALED_WEBHOOK_SECRETS else ""

    def sealed(self, webhook_id: str, secret: bytes) -> bytes:
        key_id = self._key_id
        return self._keys.wrap_secret(key_id, secret, _bound_to(webhook_id)) if key_id else secret

    def opened(self, webhook_id: str, stored: bytes) -> bytes:
        is_sealed = secret_wrapped_by(stored)
        secret = self._keys.unwrap_secret(stored, _bound_to(webhook_id)) if is_sealed else stored
        if not secret:
            sentence = "The webhook's secret was lost with a key. Delete it, and create it again"
            raise Refusal(Reason.WEBHOOK_NOT_FOUND, sentence)
        return secret

    async def run(self) -> None:
        """Seals the secrets that an earlier release or key left."""
        key_id, looks_left = "", 0
        while True:
            if key_id != self._key_id:
                key_id, looks_left = self._key_id, LOOKS_AFTER_A_CHANGE
            if looks_left:
                with suppress(StoreError):
                    await self._seal_all()
                    looks_left -= 1
            await asyncio.sleep(CHECK_SECONDS)

    async def _seal_all(self) -> None:
        for tenant, webhook_id, old in await self._store.read(tables.all_secrets):
            if secret_wrapped_by(old) != self._key_id:
                with suppress(Refusal):
                    new = self.sealed(webhook_id, self.opened(webhook_id, old))
                    await self._store.write(tables.replace_secret, tenant, webhook_id, old, new)


def _bound_to(webhook_id: str) -> bytes:
    return f"webhook:{webhook_id}".encode()
