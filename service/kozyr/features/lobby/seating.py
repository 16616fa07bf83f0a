"""The one answer to: may this player sit down here?"""

from collections.abc import Collection

from kozyr.features.moderation.restrictions import Restrictions
from kozyr.features.tenants import Tenants
from kozyr.match.model import PLAYER
from kozyr.runtime.callers import Caller


class Seating:
    def __init__(self, tenants: Tenants, restrictions: Restrictions) -> None:
        self._tenants = tenants
        self._restrictions = restrictions

    async def require_may_sit(
        self, caller: Caller, action: str, player: str, others: Collection[str] = ()
    ) -> None:
        """`action` is how they come to the table, and `others` are those who may have blocked them.
        A platform may name no player. A suspended player may still leave and move, so that nobody
        is left waiting for them."""
        await self._tenants.require_not_reserved(caller, action)
        if player := caller.actor.subject if caller.actor.role == PLAYER else player:
            await self._restrictions.require_not_suspended(caller.tenant, player)
            if others:
                await self._restrictions.require_not_blocked(caller.tenant, player, by=others)
