"""What a node knows of the deployment that it serves in. Each heartbeat reads it anew."""

import secrets
import socket

from google.protobuf.message import Message

from kozyr.concurrency.listeners import Listeners
from kozyr.runtime.deployment.keys import COMMON_KEY, OFF, SEALING, SIGNING_KEY, HeldKeys
from kozyr.runtime.deployment.release import Release
from kozyr.store.archive.identity import ARCHIVE_ID
from kozyr.store.engines.database import StoreUnavailable
from kozyr.store.levels import FEATURE_LEVEL
from kozyr.store.log.uptime import Period
from kozyr.store.restores import RESTORE, Restore, parse_restore
from kozyr.store.shared_values import shared_values_of
from kozyr.store.store import Store

_VALUES = (FEATURE_LEVEL, SIGNING_KEY, COMMON_KEY, SEALING, RESTORE, ARCHIVE_ID)


class Deployment:
    def __init__(self, store: Store, release: Release, keys: HeldKeys) -> None:
        self.node_id = secrets.token_hex(6)
        self.release = release
        self.level = 0
        self.newest_key = self.common_key = ""
        self.seals_matches = True
        self.restore: Restore | None = None
        self.misfit: str | None = None  # why this node may serve no longer
        self.on_misfit = Listeners[[]]()
        self._store = store
        self._keys = keys

    def new_period(self, now: int) -> Period:
        return Period(
            secrets.token_hex(8),
            now,
            now,
            self.node_id,
            socket.gethostname(),
            self.release.version,
            self.release.level,
            " ".join(self._keys.signing),
            " ".join(self._keys.token),
            archive_id=self._store.archive.archive_id,
        )

    async def refresh(self) -> None:
        """A node that was frozen or cut off may find that the others have moved on without it."""
        values = await self._store.read(shared_values_of, _VALUES)
        level, common_key = int(values[FEATURE_LEVEL]), values[COMMON_KEY]
        if misfit := self._misfit_with(level, common_key, values[ARCHIVE_ID]):
            self.misfit = misfit
            self.on_misfit.tell()
            raise StoreUnavailable(misfit)
        self.level, self.newest_key, self.common_key = level, values[SIGNING_KEY], common_key
        self.seals_matches, self.restore = values[SEALING] != OFF, parse_restore(values[RESTORE])

    def _misfit_with(self, level: int, key_id: str, archive_id: str) -> str | None:
        if archive_id not in ("", self._store.archive.archive_id):
            return (
                "Matches are now archived where this node does not see them. Give it --archive-url."
            )
        if level > self.release.level:
            return f"The deployment has reached feature level {level}. Upgrade this node."
        if not key_id:
            return "This node's signing key has been given up. Start it again with the new keys."
        if not self._keys.has(key_id):
            return f"Matches are now sealed with the signing key {key_id}. Give this node that key."
        return None

    @property
    def is_upgrading(self) -> bool:
        return self.level < self.release.level

    def require_usable(self, message: Message) -> None:
        if self.is_upgrading:
            self.release.require_usable(message, self.level)

    @property
    def held_before(self) -> int:
        """The matches that were created before then, and are not over, wait for the operator."""
        restore = self.restore
        return restore.noticed_at if restore and not restore.decision else 0
