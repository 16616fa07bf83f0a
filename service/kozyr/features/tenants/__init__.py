"""Each tenant's policy, and what it keeps from players."""

from functools import partial

from kozyr.core.refusals import Reason, Refusal
from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.tenants.handlers import TenantPolicies
from kozyr.features.tenants.policy import require_open_to_players
from kozyr.features.tenants.tables import fetch_policy
from kozyr.match.model import PLAYER, Actor, Match
from kozyr.match.views.summary import is_member
from kozyr.runtime.callers import Caller


class Tenants:
    def __init__(self, host: Host, feed: Feed) -> None:
        calls = TenantPolicies(host.store, feed.sequencer)
        self.policy = partial(fetch_policy, host.store)
        self.with_change, self.after_change = calls.with_change, calls.after_change
        host.handlers.append(calls)
        host.watches.read_checks.append(self._require_history_open)

    async def require_not_reserved(self, caller: Caller, action: str) -> None:
        if caller.actor.role == PLAYER:
            require_open_to_players(await self.policy(caller.tenant), action)

    async def _require_history_open(self, match: Match, reader: Actor) -> None:
        is_stranger = reader.role == PLAYER and not is_member(match, reader.subject)
        if match.over and is_stranger and (await self.policy(match.terms.tenant)).private_history:
            raise Refusal(Reason.MATCH_PRIVATE, "A match that is over is only for its players")
