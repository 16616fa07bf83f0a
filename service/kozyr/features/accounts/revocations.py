"""Cutting off the guests who were erased while their tokens still run."""

import time

from kozyr.features.accounts import tables
from kozyr.features.host import Host
from kozyr.match.model import PLAYER
from kozyr.match.times import SECOND
from kozyr.runtime.callers import Caller


class Revocations:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._until: dict[tuple[str, str], int] = {}

    def is_revoked(self, caller: Caller) -> bool:
        role, subject = caller.actor
        until = self._until.get((caller.tenant, subject), 0)
        return role == PLAYER and caller.expires_at * SECOND <= until

    async def refresh(self) -> None:
        now = int(time.time() * SECOND)  # tokens go by the node's own clock
        known, self._until = self._until, await self._host.store.read(tables.revoked, now)
        if self._until.keys() - known.keys():
            self._host.streams.end_those_of(self.is_revoked)
