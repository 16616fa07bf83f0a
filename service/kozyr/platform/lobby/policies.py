"""Each tenant's policy, remembered for a second, and the checks that follow from it."""

from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.match.fields import check_id
from kozyr.match.model import PLAYER, Actor, Match
from kozyr.match.times import SECOND
from kozyr.match.views.summary import is_member
from kozyr.runtime.clocks.time_source import Time
from kozyr.store.platform import blocks, players, tenants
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
    "label": ("write labels and reasons, which are kept for good", ["forbid_player_labels"]),
}
_OPEN_TO_THE_SUSPENDED = ("leave", "label")


class Tenant(NamedTuple):
    """Most have nobody suspended, erased or blocked, which spares most calls a query."""

    policy: TenantPolicy
    has_suspended: bool
    has_erased: bool
    has_blocks: bool


def _look_up(connection: Connection, tenant: str) -> Tenant:
    return Tenant(
        tenants.policy_of(connection, tenant),
        players.any_suspended(connection, tenant),
        players.any_erased(connection, tenant),
        blocks.any_in(connection, tenant),
    )


class Policies:
    def __init__(self, store: Store, time: Time) -> None:
        self._store = store
        self._time = time
        self.forget()

    def forget(self) -> None:
        """After a change. A read that is still under way goes into the dict that is dropped."""
        self._known: dict[str, Tenant] = {}
        self._since = self._time.now()

    async def check(self, tenant: str, actor: Actor, action: str, player: str) -> None:
        """A suspended player may still leave and move, so that nobody is left waiting for them."""
        known, (words, fields) = await self.of(tenant), _ACTIONS[action]
        if actor.role == PLAYER:
            if any(getattr(known.policy, field) for field in fields):
                sentence = "Only the platform may {action}"
                raise Refusal(Reason.RESERVED_TO_PLATFORM, sentence, action=words)
            player = actor.subject
        if player and action not in _OPEN_TO_THE_SUSPENDED:
            await self.require_not_suspended(tenant, player)

    async def require_not_suspended(self, tenant: str, player: str) -> None:
        if await self.is_suspended(tenant, player):
            sentence = 'The player "{player}" is suspended'
            raise Refusal(Reason.PLAYER_SUSPENDED, sentence, player=excerpt(player))

    async def is_suspended(self, tenant: str, player: str) -> bool:
        if not (await self.of(tenant)).has_suspended:
            return False
        check_id("player_id", player)
        return await self._store.read(partial(players.is_suspended, tenant=tenant, player=player))

    async def require_history_open(self, match: Match, reader: Actor) -> None:
        is_stranger = reader.role == PLAYER and not is_member(match, reader.subject)
        if (
            match.over
            and is_stranger
            and (await self.of(match.terms.tenant)).policy.private_history
        ):
            raise Refusal(Reason.MATCH_PRIVATE, "A match that is over is only for its players")

    async def of(self, tenant: str) -> Tenant:
        if not 0 <= self._time.now() - self._since < REMEMBER:
            self.forget()
        known = self._known
        if tenant not in known:
            known[tenant] = await self._store.read(partial(_look_up, tenant=tenant))
        return known[tenant]
