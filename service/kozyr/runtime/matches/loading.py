"""Keeping a live match in step with the log. Each method is for a job of that match."""

import re
import time
from collections.abc import Callable
from functools import partial

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.match.version import MatchVersion
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.history import Pay, next_version, read_rows
from kozyr.runtime.matches.live import LiveMatch
from kozyr.runtime.matches.publishing import cut_off_watchers, publish
from kozyr.runtime.scheduling.scheduler import Scheduler
from kozyr.runtime.sealing.policy import Sealing
from kozyr.store.engines.database import StoreBusy, StoreUnavailable
from kozyr.store.log.entries import LogRow
from kozyr.store.store import Store

MATCH_ID = re.compile("[0-9a-f]{32}")

OnVersion = Callable[[MatchVersion], None]


class Loader:
    """A caller reaches only its own tenant's matches. None stands for the node itself."""

    def __init__(self, store: Store, scheduler: Scheduler, sealing: Sealing) -> None:
        self._store = store
        self._sealing = sealing
        self._scheduler = scheduler

    async def load(
        self, live: LiveMatch, caller: Caller | None, on_version: OnVersion | None = None
    ) -> MatchVersion:
        """The cached version, which another node may have passed. Only a miss reads the log."""
        self.forget_if_suspect(live)
        if live.latest is None:
            await self.catch_up(live, caller, on_version)
        if live.latest is None or _is_stranger(caller, live.latest):
            raise not_found(live.match_id)
        return live.latest

    async def check_head(self, live: LiveMatch, caller: Caller | None, asked_at: float) -> bool:
        """Whether another node had appended. Jobs that waited together share one look."""
        known = live.latest
        may_have_expired = known is not None and known.match.over
        if (self._store.database.shared or may_have_expired) and live.checked_at <= asked_at:
            await self.catch_up(live, caller)
        return live.latest is not known

    async def catch_up(
        self, live: LiveMatch, caller: Caller | None, on_version: OnVersion | None = None
    ) -> None:
        began, was_loaded = time.monotonic(), live.latest is not None
        try:
            after = live.latest.number if live.latest else 0
            async for row in read_rows(self._store, self.pay(caller), live.match_id, after):
                if live.latest is None:
                    live.key = await self._sealing.key_of(live.match_id, row)
                version = next_version(live.match_id, live.key, live.match, row)
                if live.latest is None and _is_stranger(caller, version):
                    return  # the first entry is enough to turn them away
                live.advance(version)
                await publish(live, version)
                if on_version is not None:
                    on_version(version)
        except Exception as error:
            if not (was_loaded and isinstance(error, StoreBusy)):
                forget(live, error)  # half a log must not pass for the match
            raise
        live.checked_at = began

    async def take_in(self, live: LiveMatch, row: LogRow) -> bool:
        """A committed row that came from elsewhere. False if it is not the match's next."""
        try:
            version = next_version(live.match_id, live.key, live.match, row)
        except Refusal:
            return False
        live.advance(version)
        await publish(live, version)
        return True

    def pay(self, caller: Caller | None) -> Pay:
        """On credit, or a greedy caller's wait would hold up the match's other callers."""
        return _free if caller is None else partial(self._scheduler.turn_on_credit, caller)

    def forget_if_suspect(self, live: LiveMatch) -> None:
        """The database that came back may not be the one that went away."""
        self._store.require_available()
        if live.outages != self._store.outages:
            live.outages = self._store.outages
            forget(live, StoreUnavailable())


def forget(live: LiveMatch, error: Exception) -> None:
    live.forget()
    cut_off_watchers(live, error)


def well_formed(match_id: str) -> str:
    if not MATCH_ID.fullmatch(match_id):
        if not match_id:
            raise Refusal(Reason.INVALID_FIELD, "{field} is required", field="match_id")
        raise not_found(match_id)
    return match_id


def not_found(match_id: str) -> Refusal:
    return Refusal(Reason.MATCH_NOT_FOUND, 'There is no match "{match}"', match=excerpt(match_id))


def _is_stranger(caller: Caller | None, version: MatchVersion) -> bool:
    return caller is not None and caller.tenant != version.match.terms.tenant


async def _free(cost: float) -> None:
    pass
