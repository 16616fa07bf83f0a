"""Each tenant's policy, and what it keeps from players."""

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.tenant_cache import TenantCache
from kozyr.features.tenants.handlers import TenantPolicies
from kozyr.features.tenants.tables import policy_of
from kozyr.match.model import PLAYER, Actor, Match
from kozyr.match.views.summary import is_member
from kozyr.runtime.callers import Caller
from kozyr.v1.lobby_service_pb2 import Pool, TenantPolicy

# Each action's name in a sentence, and the fields of a policy that reserve it.
_ACTIONS = {
    "create": ("create a match", ["reserve_create"]),
    "join": ("fill a seat", ["reserve_join"]),
    "leave": ("empty a seat or abort a match", ["reserve_leave"]),
    "quick_match": ("ask for a quick match", ["reserve_create", "reserve_join"]),
    "rematch": ("ask for a rematch", ["reserve_create", "reserve_rematch"]),
    "label": ("write labels and reasons, which are kept for good", ["forbid_player_labels"]),
}


class Tenants:
    def __init__(self, host: Host, feed: Feed) -> None:
        policies = TenantCache(host, policy_of)
        self.policy = policies.of
        host.handlers.append(TenantPolicies(host.store, policies, feed.sequencer))
        host.watches.read_checks.append(self._require_history_open)

    async def require_not_reserved(self, caller: Caller, action: str) -> None:
        words, fields = _ACTIONS[action]
        if caller.actor.role == PLAYER:
            policy = await self.policy(caller.tenant)
            if any(getattr(policy, field) for field in fields):
                sentence = "Only the platform may {action}"
                raise Refusal(Reason.RESERVED_TO_PLATFORM, sentence, action=words)

    async def _require_history_open(self, match: Match, reader: Actor) -> None:
        is_stranger = reader.role == PLAYER and not is_member(match, reader.subject)
        if match.over and is_stranger and (await self.policy(match.terms.tenant)).private_history:
            raise Refusal(Reason.MATCH_PRIVATE, "A match that is over is only for its players")


def pool_in(policy: TenantPolicy, name: str) -> Pool:
    """An empty name stands for the queue that every tenant has."""
    if not name:
        return Pool()
    if name not in policy.pools:
        raise Refusal(Reason.POOL_NOT_FOUND, 'There is no pool "{pool}"', pool=excerpt(name))
    return policy.pools[name]
