"""Suspensions, ejections, voids, blocks and reports."""

from functools import partial

from kozyr.features.accounts import Accounts
from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.moderation.handlers import ModerationCalls
from kozyr.features.moderation.reports import Reports
from kozyr.features.moderation.suspensions import end_suspensions, require_not_suspended
from kozyr.match.model import PLAYER
from kozyr.match.times import SECOND
from kozyr.runtime.callers import Caller


class Moderation:
    def __init__(self, host: Host, feed: Feed, accounts: Accounts) -> None:
        calls, self.reports = ModerationCalls(host, feed), Reports(host.watches, feed)
        self.after_restricting, self.with_block = calls.after_restricting, calls.with_block
        self._store = host.store
        accounts.players.before_renaming.append(self._require_may_rename)
        host.handlers += [calls, self.reports]
        host.every(SECOND, partial(end_suspensions, host.store, feed))
        host.every(60 * SECOND, self.reports.forget_old)

    async def _require_may_rename(self, caller: Caller, player: str) -> None:
        if caller.actor.role == PLAYER:
            await self._store.read(require_not_suspended, caller.tenant, player)
