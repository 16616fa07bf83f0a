"""Entries, which a platform grants against its holds, and which staked matches require."""

from sqlalchemy import Connection

from kozyr.features.entries import lifecycle, tables
from kozyr.features.entries.following import follow_events
from kozyr.features.entries.handlers import EntryCalls
from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.tenants import Tenants
from kozyr.match.times import SECOND
from kozyr.runtime.callers import Caller
from kozyr.v1.lobby_service_pb2 import TenantPolicy


class Entries:
    def __init__(self, host: Host, feed: Feed, tenants: Tenants) -> None:
        self._store = host.store
        self._time = host.time
        self._sequencer = feed.sequencer
        feed.sequencer.before_numbering.append(follow_events)
        tenants.with_change.append(self._close_pools)
        calls = EntryCalls(host, feed.sequencer)
        self.tournament_checks = calls.tournament_checks
        host.handlers.append(calls)
        host.every(SECOND, self._expire)

    async def seat(self, tenant: str, match_id: str, player: str) -> None:
        """Before a join. From now on, the match's log alone decides how the entry ends."""
        await self._store.write(lifecycle.seat, tenant, match_id, player, self._time.now())

    def _close_pools(
        self, connection: Connection, caller: Caller, before: TenantPolicy, after: TenantPolicy
    ) -> None:
        for name, pool in before.pools.items():
            if pool.entry_required and pool != after.pools.get(name):
                lifecycle.close_pool(connection, caller, name, self._time.now())

    async def _expire(self, now: int) -> None:
        while await self._store.read(tables.any_expired, now):
            await self._store.write(lifecycle.expire, now)
            self._sequencer.wake()
