"""The key of each match. The deployment says whether new ones get any, and what protects it."""

from kozyr.runtime.deployment.deployment import Deployment
from kozyr.runtime.sealing.keys import MatchKey, WrappingKeys
from kozyr.store.log.entries import LogRow, rows_with_keys
from kozyr.store.store import Store


class Sealing:
    def __init__(self, store: Store, keys: WrappingKeys, deployment: Deployment) -> None:
        self._store = store
        self._keys = keys
        self._deployment = deployment

    def new_key(self, match_id: str) -> MatchKey | None:
        if not self._deployment.seals_matches:
            return None
        return self._keys.new_match_key(self._deployment.common_key, match_id)

    async def key_of(self, match_id: str, first: LogRow) -> MatchKey | None:
        if first.nonce is None:
            return self._keys.key_in(match_id, [first])
        if (key := self._keys.unwrap(match_id, first)) is not None:
            return key
        (rows,) = (await self._store.read(rows_with_keys, [bytes.fromhex(match_id)])).values()
        return self._keys.key_in(match_id, rows)
