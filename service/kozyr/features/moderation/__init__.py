"""Suspensions, ejections, voids, blocks and reports."""

from functools import partial

from kozyr.features.accounts import Accounts
from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.moderation import jobs
from kozyr.features.moderation.handlers import ModerationCalls
from kozyr.features.moderation.removals import leave_waiting_tables
from kozyr.features.moderation.reports import Reports
from kozyr.features.moderation.restrictions import Restrictions
from kozyr.features.tenants import Tenants
from kozyr.match.model import PLAYER
from kozyr.match.times import SECOND
from kozyr.runtime.callers import Caller


class Moderation:
    def __init__(self, host: Host, feed: Feed, tenants: Tenants, accounts: Accounts) -> None:
        self.restrictions, self.reports = Restrictions(host), Reports(host.matches, feed)
        accounts.players.before_renaming.append(self._require_may_rename)
        accounts.players.before_erasure.append(partial(leave_waiting_tables, host.matches))
        host.handlers += [ModerationCalls(host, feed, tenants, self.restrictions), self.reports]
        host.every(SECOND, partial(jobs.end_suspensions, host.store, feed))
        host.every(60 * SECOND, self.reports.forget_old)

    async def _require_may_rename(self, caller: Caller, player: str) -> None:
        if caller.actor.role == PLAYER:
            await self.restrictions.require_not_suspended(caller.tenant, player)
