"""Enforcing suspensions and blocks."""

from collections.abc import Collection

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.features.host import Host
from kozyr.features.moderation import tables
from kozyr.features.tenant_cache import TenantCache
from kozyr.match.fields import check_id


class Restrictions:
    """Most tenants have nobody suspended or blocked, which spares most calls a query."""

    def __init__(self, host: Host) -> None:
        self.any_suspended = TenantCache(host, tables.any_suspended)
        self.any_blocks = TenantCache(host, tables.any_blocks)
        self._store = host.store

    async def require_not_suspended(self, tenant: str, player: str) -> None:
        if await self.is_suspended(tenant, player):
            sentence = 'The player "{player}" is suspended'
            raise Refusal(Reason.PLAYER_SUSPENDED, sentence, player=excerpt(player))

    async def is_suspended(self, tenant: str, player: str) -> bool:
        if not await self.any_suspended.of(tenant):
            return False
        check_id("player_id", player)
        return await self._store.read(tables.is_suspended, tenant, player)

    async def require_not_blocked(self, tenant: str, player: str, by: Collection[str]) -> None:
        check_id("player_id", player)
        for blocker, _ in await self._store.read(tables.blocks_between, tenant, by, [player]):
            sentence = '"{player}" does not want to play with you'
            raise Refusal(Reason.PLAYER_BLOCKED, sentence, player=excerpt(blocker))
