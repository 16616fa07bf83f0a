"""Whether a node seals new matches, and with which key. The database holds that for all nodes."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from kozyr.runtime.sealing.keys import MatchKey, WrappingKeys
from kozyr.store.engines.database import StoreError
from kozyr.store.log.entries import LogRow, rows_with_keys
from kozyr.store.shared_values import agreed_value, set_shared_value, shared_value
from kozyr.store.store import Store

SEALING_KEY, OFF = "sealing_key", "off"  # a shared value: the id of a signing key, or this
REFRESH_SECONDS = 5

logger = logging.getLogger(__name__)


class Sealing:
    def __init__(self, store: Store, keys: WrappingKeys) -> None:
        self._store = store
        self._keys = keys
        self._chosen = ""

    async def open(self) -> None:
        self._follow(await self._store.database.write(self._choose))

    def _choose(self, connection: Connection) -> str:
        """In a cluster, a newer key has to wait until the operator says that all nodes have it."""
        newest = self._keys.ids[-1]
        chosen = agreed_value(connection, SEALING_KEY, newest)
        if chosen == OFF or self._store.database.shared:
            return chosen
        set_shared_value(connection, SEALING_KEY, newest)
        return newest

    async def run(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            with suppress(StoreError):
                await self.refresh()

    async def refresh(self) -> None:
        chosen = await self._store.read(partial(shared_value, name=SEALING_KEY))
        self._follow(chosen or self._chosen)

    def _follow(self, chosen: str) -> None:
        if chosen != self._chosen and chosen not in (OFF, *self._keys.ids):
            logger.warning(
                "This node lacks the signing key %s, so it cannot serve the matches that are "
                "sealed with it, and seals new ones with its own. If the key was replaced on "
                "purpose, run: kozyr sealing on",
                chosen,
            )
        self._chosen = chosen

    def new_key(self, match_id: str) -> MatchKey | None:
        if self._chosen == OFF:
            return None
        held = self._keys.ids
        return self._keys.new_match_key(
            self._chosen if self._chosen in held else held[-1], match_id
        )

    async def key_of(self, match_id: str, first: LogRow) -> MatchKey | None:
        if first.nonce is None:
            return None
        if (key := self._keys.unwrap(match_id, first)) is not None:
            return key
        (rows,) = (
            await self._store.read(partial(rows_with_keys, keys=[bytes.fromhex(match_id)]))
        ).values()
        return self._keys.key_in(match_id, rows)
