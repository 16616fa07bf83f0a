"""Cutting off a guest's tokens that still run, after an erasure or a move to another device."""

import time

from sqlalchemy import Connection

from kozyr.api.auth.tokens import revoked_token
from kozyr.features.accounts import tables
from kozyr.features.accounts.tables import Revocation
from kozyr.features.host import Host
from kozyr.match.model import PLAYER
from kozyr.match.times import SECOND
from kozyr.runtime.callers import Caller
from kozyr.store.log.erasures import id_hash

GUEST_TOKEN_SECONDS = 3600
CLOCK_ERROR_SECONDS = 60  # another node may have issued a token


def tokens_expire_by() -> int:
    return int(time.time() + GUEST_TOKEN_SECONDS + CLOCK_ERROR_SECONDS) * SECOND


def require_not_revoked(connection: Connection, caller: Caller) -> None:
    """For a change to the account, which cannot wait for this node's next look."""
    if _covers(tables.lock_revocation(connection, caller.tenant, caller.actor.subject), caller):
        raise revoked_token()


def _covers(revocation: Revocation, caller: Caller) -> bool:
    is_concerned = caller.actor.role == PLAYER and (caller.is_guest or revocation.erased)
    return is_concerned and caller.expires_at * SECOND <= revocation.until


class Revocations:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._known: dict[bytes, Revocation] = {}

    def is_revoked(self, caller: Caller) -> bool:
        revocation = (
            self._known.get(id_hash(caller.tenant, caller.actor.subject)) if self._known else None
        )
        return revocation is not None and _covers(revocation, caller)

    async def refresh(self) -> None:
        now = int(time.time() * SECOND)  # tokens go by the node's own clock
        before, self._known = self._known, await self._host.store.read(tables.revocations, now)
        if self._known.items() - before.items():
            self._host.streams.end_those_of(self.is_revoked)
