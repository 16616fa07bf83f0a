"""Reading a match, and following it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.model import CommandEnvelope, Match
from kozyr.match.version import MatchVersion
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.cache import MatchCache
from kozyr.runtime.matches.commands import Commands
from kozyr.runtime.matches.history import History, replay_log
from kozyr.runtime.matches.live import SNAPSHOT_EVERY, LiveMatch, Watcher
from kozyr.runtime.matches.loading import Loader, OnVersion, well_formed
from kozyr.runtime.matches.queues import MatchQueues
from kozyr.runtime.scheduling.scheduler import Scheduler
from kozyr.store.engines.database import StoreError
from kozyr.store.log.entries import LogRow
from kozyr.store.store import Store

T = TypeVar("T")


class Reads:
    """Each sees at least all that any node had acknowledged when it was asked for."""

    def __init__(
        self,
        store: Store,
        cache: MatchCache,
        queues: MatchQueues,
        loader: Loader,
        commands: Commands,
        scheduler: Scheduler,
    ) -> None:
        self._store = store
        self._cache = cache
        self._queues = queues
        self._loader = loader
        self._commands = commands
        self._scheduler = scheduler

    async def latest(self, caller: Caller, match_id: str) -> MatchVersion:
        return (await self.history(caller, match_id)).latest

    async def history(
        self, caller: Caller, match_id: str, on_load: OnVersion | None = None
    ) -> History:
        """If the match has to be loaded, `on_load` is shown each version, to spare a replay."""

        def history_of(live: LiveMatch, latest: MatchVersion) -> History:
            pay = partial(self._scheduler.turn, caller)
            return History(latest, live.key, live.snapshots, self._store, pay)

        return await self._read(caller, match_id, history_of, on_load)

    async def was_committed(self, caller: Caller, match_id: str, envelope: CommandEnvelope) -> bool:
        """Whether the envelope's request id has already made a version."""
        try:
            return await self._read(
                caller, match_id, lambda live, _: live.first_answer(envelope) is not None
            )
        except Refusal as refusal:
            if refusal.reason not in (Reason.MATCH_NOT_FOUND, Reason.INVALID_FIELD):
                raise
            return False

    def _read(
        self,
        caller: Caller,
        match_id: str,
        look: Callable[[LiveMatch, MatchVersion], T],
        on_load: OnVersion | None = None,
    ) -> asyncio.Future[T]:
        async def job(live: LiveMatch) -> T:
            await self._loader.load(live, caller, on_load)
            await self._loader.check_head(live, caller, asked_at)
            await self._commands.make_good(live, caller)
            assert live.latest is not None
            return look(live, live.latest)

        asked_at = time.monotonic()
        return self._queues.add(well_formed(match_id), caller, job, is_read=True)

    async def follow(self, caller: Caller, seen: Match, watcher: Watcher) -> bool:
        """Deliver every version after `seen`, with no gap and no repeat (P3), until `unfollow`.

        False if the watcher is too far behind: a long replay must not hold up the match's queue.
        """

        async def job(live: LiveMatch) -> bool:
            head = (await self._loader.load(live, caller)).number
            if head - seen.version > SNAPSHOT_EVERY:
                return False
            pay = self._loader.pay(caller)
            async for version in replay_log(self._store, pay, live.match_id, live.key, seen, head):
                watcher.deliver(version)
            self._store.require_available()
            if not watcher.ended:
                live.watchers[watcher] = None
            return True

        return await self._queues.add(seen.terms.match_id, caller, job, is_read=True)

    def unfollow(self, match_id: str, watcher: Watcher) -> None:
        live = self._cache.get(match_id)
        if live is not None and watcher in live.watchers:
            del live.watchers[watcher]
            self._queues.release(live)

    def hint(
        self, match_id: str, version: int, its_row: Callable[[], LogRow | None] = lambda: None
    ) -> None:
        """Another node says that it appended this version. A lost hint only delays an update."""

        async def job(live: LiveMatch) -> None:
            with suppress(Refusal, StoreError):
                if not live.watchers or (await self._loader.load(live, None)).number >= version:
                    return
                if not ((row := its_row()) and await self._loader.take_in(live, row)):
                    await self._loader.catch_up(live, None)

        cached = self._cache.get(match_id)
        if cached is not None and (cached.watchers or match_id in self._queues):
            self._queues.add(match_id, None, job)
