"""The one answer to: may these players sit down here?"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, exists, or_, select

from kozyr.concurrency.shared_reads import SharedReads
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.features.accounts.tables import IS_ERASED, IS_SUSPENDED, barred_among, players
from kozyr.features.moderation.suspensions import suspended, unavailable
from kozyr.features.moderation.tables import blocks, blocks_between
from kozyr.features.tenants.policy import require_open_to_players
from kozyr.features.tenants.tables import POLICY
from kozyr.match.fields import check_id
from kozyr.match.model import PLAYER
from kozyr.runtime.callers import Caller
from kozyr.store.engines.prepared import PreparedQuery, Rows
from kozyr.store.log.tables import erasures
from kozyr.store.store import Store
from kozyr.v1.lobby_service_pb2 import TenantPolicy

_OWN = players.c.tenant == bindparam("tenant")
_AT_A_GLANCE = PreparedQuery(
    select(
        POLICY.scalar_subquery(),
        or_(
            exists().where(_OWN, IS_SUSPENDED),
            exists().where(_OWN, IS_ERASED),
            exists().where(erasures.c.tenant == bindparam("tenant")),
        ),
        exists().where(blocks.c.tenant == bindparam("tenant")),
    )
)


class Restrictions(NamedTuple):
    """What holds for some players of a tenant. It is never cached, so all nodes agree at once."""

    policy: TenantPolicy
    barred: Mapping[str, bool]  # those who can take no seat, each with whether they are suspended
    blocks: Sequence[tuple[str, str]]  # each a blocker, and whom they have blocked
    tenant_has_blocks: bool


class Seating:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._glance = SharedReads[str, Rows](
            lambda name: store.fetch(_AT_A_GLANCE, {"tenant": name})
        )

    async def restrictions(self, tenant: str, ids: Collection[str]) -> Restrictions:
        ((policy, any_barred, any_blocks),) = await self._glance(tenant)
        barred, between = {}, []
        if any_barred and ids:
            barred = await self._store.read(barred_among, tenant, ids)
        if any_blocks and len(ids) > 1:
            between = await self._store.read(blocks_between, tenant, ids, ids)
        return Restrictions(TenantPolicy.FromString(policy or b""), barred, between, any_blocks)

    async def require_may_sit(
        self,
        caller: Caller,
        action: str,
        asker: str,
        kept_for: Collection[str] = (),
        beside: Collection[str] = (),
    ) -> Restrictions:
        """`action` is how they come to the table. The asker is empty for a platform on its own,
        which may seat players who have blocked each other. `beside` are those already there."""
        coming = {asker, *kept_for} - {""}
        for player in coming:
            check_id("player_id", player)
        found = await self.restrictions(caller.tenant, {*coming, *beside})
        if caller.actor.role == PLAYER:
            require_open_to_players(found.policy, action)
        for player in sorted(coming & found.barred.keys(), key=asker.__ne__):
            may_know = caller.trusted or player == asker
            raise suspended(player) if may_know and found.barred[player] else unavailable(player)
        for blocker, blocked in found.blocks if asker else ():
            if coming & {blocker, blocked}:
                raise _kept_apart(asker, blocker, blocked)
        return found


def _kept_apart(asker: str, blocker: str, blocked: str) -> Refusal:
    """Others are not told that it is a block, or whose."""
    if asker == blocked:
        sentence = '"{player}" does not want to play with you'
        return Refusal(Reason.PLAYER_BLOCKED, sentence, player=excerpt(blocker))
    if asker == blocker:
        sentence = 'You have blocked "{player}"'
        return Refusal(Reason.PLAYER_BLOCKED, sentence, player=excerpt(blocked), by_you="true")
    return unavailable(min(blocker, blocked))
