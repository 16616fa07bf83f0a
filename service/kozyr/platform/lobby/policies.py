"""What a tenant reserves to its platform, and whom it has suspended."""

from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.match.fields import check_id
from kozyr.match.model import PLAYER, Actor
from kozyr.match.times import SECOND
from kozyr.runtime.clocks.time_source import Time
from kozyr.store.platform import players, tenants
from kozyr.store.store import Store
from kozyr.v1.lobby_service_pb2 import TenantPolicy

REMEMBER = SECOND

# Each action's name in a sentence, and the fields of a policy that reserve it.
_ACTIONS = {
    "create": ("create a match", ["reserve_create"]),
    "join": ("fill a seat", ["reserve_join"]),
    "leave": ("empty a seat or abort a match", ["reserve_leave"]),
    "quick_match": ("ask for a quick match", ["reserve_create", "reserve_join"]),
    "rematch": ("ask for a rematch", ["reserve_create", "reserve_rematch"]),
}


class _Tenant(NamedTuple):
    policy: TenantPolicy
    has_suspended: bool


def _look_up(connection: Connection, tenant: str) -> _Tenant:
    return _Tenant(tenants.policy_of(connection, tenant), players.any_suspended(connection, tenant))


class Policies:
    def __init__(self, store: Store, time: Time) -> None:
        self._store = store
        self._time = time
        self.forget()

    def forget(self) -> None:
        """After a change. A read that is still under way goes into the dict that is dropped."""
        self._known: dict[str, _Tenant] = {}
        self._since = self._time.now()

    async def check(self, tenant: str, actor: Actor, action: str, player: str) -> None:
        """A suspended player may still leave and move, so that nobody is left waiting for them."""
        known, (words, fields) = await self._tenant(tenant), _ACTIONS[action]
        if actor.role == PLAYER:
            if any(getattr(known.policy, field) for field in fields):
                sentence = "Only the platform may {action}"
                raise Refusal(Reason.RESERVED_TO_PLATFORM, sentence, action=words)
            player = actor.subject
        if player and known.has_suspended and action != "leave":
            check_id("player_id", player)
            look = partial(players.is_suspended, tenant=tenant, player=player)
            if await self._store.read(look):
                sentence = 'The player "{player}" is suspended'
                raise Refusal(Reason.PLAYER_SUSPENDED, sentence, player=excerpt(player))

    async def _tenant(self, tenant: str) -> _Tenant:
        if not 0 <= self._time.now() - self._since < REMEMBER:
            self.forget()
        known = self._known
        if tenant not in known:
            known[tenant] = await self._store.read(partial(_look_up, tenant=tenant))
        return known[tenant]
