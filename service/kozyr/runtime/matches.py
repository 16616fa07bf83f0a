"""The path of every command: load, decide, append, publish."""

import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import quoted
from kozyr.fair.shuffle import SEED_SIZE
from kozyr.fair.signing import Signer
from kozyr.match import creation
from kozyr.match.entries import Moment, advance
from kozyr.match.model import Match, Order
from kozyr.runtime.history import moment_at, moments
from kozyr.runtime.live import Done, LiveMatch, LiveMatches, Watcher
from kozyr.runtime.projections import change_for
from kozyr.runtime.timekeeping import Time
from kozyr.store.database import StoreUnavailable
from kozyr.store.store import Store

# Refuses a command for a reason that has no place in the log, such as a wrong invite code.
Guard = Callable[[Match], None]

_MATCH_ID = re.compile("[0-9a-f]{32}")


class Matches:
    """`tenant` is the caller's. The server's own calls give None, and reach any match."""

    def __init__(self, store: Store, live: LiveMatches, signer: Signer, time: Time) -> None:
        self.store = store
        self.live = live
        self.time = time
        self.signer = signer
        self.on_commit: list[Callable[[Moment], None]] = []  # for entries that this node appends
        store.on_loss.append(self._cut_off_watchers)

    async def create(self, tenant: str, order: Order, labels: Mapping[str, str]) -> Moment:
        match_id = creation.match_id_for(tenant, order.actor, order.request_id)
        return await self.live.run(match_id, partial(self._create, tenant, order, labels))

    async def execute(
        self, tenant: str | None, match_id: str, order: Order, guard: Guard | None = None
    ) -> Moment:
        """The version that the command made, now or when its request id was first sent (P2)."""
        job = partial(self._execute, tenant, order, guard)
        return await self.live.run(_well_formed(match_id), job)

    def submit(self, tenant: str, match_id: str, order: Order, done: Done[Moment]) -> None:
        """As `execute`, without a task to wait for it."""
        self.live.enqueue(_well_formed(match_id), partial(self._execute, tenant, order, None), done)

    async def latest(self, tenant: str | None, match_id: str) -> Moment:
        """At least as new as anything that any node had acknowledged when this was called."""
        cached = self.live.get(_well_formed(match_id))
        checks = cached.checks if cached else 0

        async def job(live: LiveMatch) -> Moment:
            # Readers that queued together share one look at the log.
            if not await self._load(live) and live.checks == checks:
                await self._check_head(live)
            return _of_tenant(live, tenant)

        return await self.live.run(match_id, job)

    async def has_done(self, tenant: str, match_id: str, order: Order) -> bool:
        """Whether the order's request id has already made a version."""

        async def job(live: LiveMatch) -> bool:
            if not await self._load(live):
                await self._check_head(live)
            own = live.match is not None and live.match.terms.tenant == tenant
            return own and order.request_id in live.requests.get(order.actor, ())

        return bool(_MATCH_ID.fullmatch(match_id)) and await self.live.run(match_id, job)

    def hint(self, match_id: str, version: int) -> None:
        """Another node says that it appended this version. A lost hint only delays an update."""

        async def job(live: LiveMatch) -> None:
            if not await self._load(live) and live.latest and live.latest.match.version < version:
                await self._catch_up(live)

        cached = self.live.get(match_id)
        if cached is not None and (cached.watchers or cached.worker):
            with suppress(Refusal):
                self.live.enqueue(match_id, job, lambda _: None)

    async def follow(self, seen: Match, watcher: Watcher, wanted: Callable[[], bool]) -> None:
        """Deliver every version after `seen`, with no gap and no repeat (P3), until `unfollow`."""

        async def job(live: LiveMatch) -> None:
            await self._load(live)
            head = _of_tenant(live, None).match.version
            async for moment in moments(self.store, live.match_id, seen, head):
                watcher.deliver(moment)
            self.store.require_available()
            if wanted():
                live.watchers[watcher] = None

        await self.live.run(seen.terms.match_id, job)

    def unfollow(self, match_id: str, watcher: Watcher) -> None:
        live = self.live.get(match_id)
        if live is not None and watcher in live.watchers:
            del live.watchers[watcher]
            self.live.release(live)

    async def _create(
        self, tenant: str, order: Order, labels: Mapping[str, str], live: LiveMatch
    ) -> Moment:
        self._forget_if_suspect(live)
        if live.latest is None:
            moment = creation.create(
                tenant,
                order,
                labels,
                now=self.time.now(),
                signer=self.signer,
                server_seed=secrets.token_bytes(SEED_SIZE),
                nonce=secrets.token_bytes(16),
            )
            if await self._commit(live, moment, order):
                return moment
            await self._catch_up(live)
        first = await moment_at(self.store, _of_tenant(live, tenant), 1)
        then, now = first.body.command.create, order.command.create
        if (then.settings, then.script, first.match.terms.labels) != (
            now.settings,
            now.script,
            labels,
        ):
            raise _reused(order)
        return first

    async def _execute(
        self, tenant: str | None, order: Order, guard: Guard | None, live: LiveMatch
    ) -> Moment:
        fresh = await self._load(live)
        while True:
            latest = _of_tenant(live, tenant)
            earlier = live.requests.get(order.actor)
            if earlier and order.request_id in earlier:
                first = await moment_at(self.store, latest, earlier[order.request_id])
                if first.body.command != order.command:
                    raise _reused(order)
                return first
            try:
                if guard is not None:
                    guard(latest.match)
                moment = advance(latest.match, order, self.time.now(), self.signer)
            except Refusal:
                # Another node may have moved the match on, and the command may fit after all.
                if fresh or not await self._check_head(live):
                    raise
            else:
                if await self._commit(live, moment, order):
                    return moment
                await self._catch_up(live)
            fresh = True

    async def _commit(self, live: LiveMatch, moment: Moment, order: Order) -> bool:
        """False if another node took the version."""
        try:
            won = await self.store.append(change_for(live.match, moment))
        except Exception as error:
            live.forget(error)  # the entry may or may not be in the log
            raise
        if won:
            live.accept(moment, order.actor, order.request_id)
            for listener in self.on_commit:
                listener(moment)
        return won

    async def _load(self, live: LiveMatch) -> bool:
        """Whether the match had to be read from the log."""
        self._forget_if_suspect(live)
        if live.latest is not None:
            return False
        await self._catch_up(live)
        return True

    async def _check_head(self, live: LiveMatch) -> bool:
        """Whether another node had appended."""
        known = live.latest
        if self.store.database.shared:
            await self._catch_up(live)
        return live.latest is not known

    async def _catch_up(self, live: LiveMatch) -> None:
        live.checks += 1
        try:
            async for moment in moments(self.store, live.match_id, live.match):
                actor, _, request_id = moment.order
                live.accept(moment, actor, request_id)
        except Exception as error:
            live.forget(error)  # half a log must not pass for the match
            raise

    def _forget_if_suspect(self, live: LiveMatch) -> None:
        """The database that came back may not be the one that went away."""
        self.store.require_available()
        if live.outages != self.store.outages:
            live.outages = self.store.outages
            live.forget(StoreUnavailable())

    def _cut_off_watchers(self) -> None:
        for live in self.live:
            live.cut_off_watchers(StoreUnavailable())


def still_at(seen: Match) -> Guard:
    """For the clock and bots, whose commands are meant for one version alone."""

    def guard(match: Match) -> None:
        if match.version != seen.version:
            raise Refusal(Reason.STALE_MOVE, "The match has moved on")

    return guard


def _well_formed(match_id: str) -> str:
    if not _MATCH_ID.fullmatch(match_id):
        if not match_id:
            raise Refusal(Reason.INVALID_FIELD, "{field} is required", field="match_id")
        raise _not_found(match_id)
    return match_id


def _of_tenant(live: LiveMatch, tenant: str | None) -> Moment:
    if live.latest is None or tenant not in (None, live.latest.match.terms.tenant):
        raise _not_found(live.match_id)
    return live.latest


def _not_found(match_id: str) -> Refusal:
    return Refusal(Reason.MATCH_NOT_FOUND, "There is no match {match}", match=quoted(match_id))


def _reused(order: Order) -> Refusal:
    sentence = "The request id {request} was already used for a different command"
    return Refusal(Reason.REQUEST_ID_REUSED, sentence, request=quoted(order.request_id))
