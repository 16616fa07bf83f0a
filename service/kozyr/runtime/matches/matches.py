"""The path of every command: load, decide, append, publish."""

import asyncio
import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import quoted
from kozyr.fair.shuffle import SEED_SIZE
from kozyr.fair.signing import Signer
from kozyr.match.commands import creation
from kozyr.match.entries import advance
from kozyr.match.model import CommandEnvelope, Match
from kozyr.match.version import MatchVersion
from kozyr.runtime.clocks.time_source import Time
from kozyr.runtime.matches.gathering import Gatherer, Strain
from kozyr.runtime.matches.history import version_at, versions
from kozyr.runtime.matches.live import Done, LiveMatch, LiveMatches, Watcher
from kozyr.runtime.matches.loading import catch_up, check_head, forget_if_suspect, load
from kozyr.runtime.matches.projections import change_for
from kozyr.store.engines.database import StoreUnavailable
from kozyr.store.store import Store, resolve

# Refuses a command for a reason that has no place in the log, such as a wrong invite code.
Guard = Callable[[Match], None]

_MATCH_ID = re.compile("[0-9a-f]{32}")


class _Asked(NamedTuple):
    tenant: str | None
    envelope: CommandEnvelope
    guard: Guard | None
    done: Done[MatchVersion]


class Matches:
    """`tenant` is the caller's. The server's own calls give None, and reach any match."""

    def __init__(self, store: Store, live: LiveMatches, signer: Signer, time: Time) -> None:
        self.store = store
        self.live = live
        self.time = time
        self.signer = signer
        self.on_commit: list[
            Callable[[MatchVersion], None]
        ] = []  # for entries that this node appends
        self._held = Gatherer(self._decide_held, Strain().flat_out)
        store.on_loss.append(self._cut_off_watchers)

    async def create(
        self, tenant: str, envelope: CommandEnvelope, labels: Mapping[str, str]
    ) -> MatchVersion:
        match_id = creation.match_id_for(tenant, envelope.actor, envelope.request_id)
        return await self.live.run(match_id, partial(self._create, tenant, envelope, labels))

    async def execute(
        self,
        tenant: str | None,
        match_id: str,
        envelope: CommandEnvelope,
        guard: Guard | None = None,
    ) -> MatchVersion:
        """The version that the command made, now or when its request id was first sent (P2)."""
        answer: asyncio.Future[MatchVersion] = asyncio.get_running_loop().create_future()
        self.submit(tenant, match_id, envelope, partial(resolve, answer), guard)
        return await answer

    def submit(
        self,
        tenant: str | None,
        match_id: str,
        envelope: CommandEnvelope,
        done: Done[MatchVersion],
        guard: Guard | None = None,
    ) -> None:
        """As `execute`, without a future to wait for it."""
        asked = _Asked(tenant, envelope, guard, done)
        if (live := self.live.hold(match_id)) is None:
            self.live.enqueue(_well_formed(match_id), partial(self._execute, asked), done)
        else:
            self._held.add((live, asked))

    async def latest(self, tenant: str | None, match_id: str) -> MatchVersion:
        """At least as new as anything that any node had acknowledged when this was called."""
        cached = self.live.get(_well_formed(match_id))
        checks = cached.checks if cached else 0

        async def job(live: LiveMatch) -> MatchVersion:
            # Readers that queued together share one look at the log.
            if not await load(self.store, live) and live.checks == checks:
                await check_head(self.store, live)
            return _of_tenant(live, tenant)

        return await self.live.run(match_id, job)

    async def has_done(self, tenant: str, match_id: str, envelope: CommandEnvelope) -> bool:
        """Whether the order's request id has already made a version."""

        async def job(live: LiveMatch) -> bool:
            if not await load(self.store, live):
                await check_head(self.store, live)
            own = live.match is not None and live.match.terms.tenant == tenant
            return own and live.version_made_by(envelope) is not None

        return bool(_MATCH_ID.fullmatch(match_id)) and await self.live.run(match_id, job)

    def hint(self, match_id: str, version: int) -> None:
        """Another node says that it appended this version. A lost hint only delays an update."""

        async def job(live: LiveMatch) -> None:
            if (
                not await load(self.store, live)
                and live.latest
                and live.latest.match.version < version
            ):
                await catch_up(self.store, live)

        cached = self.live.get(match_id)
        if cached is not None and (cached.watchers or cached.busy):
            with suppress(Refusal):
                self.live.enqueue(match_id, job, lambda _: None)

    async def follow(self, seen: Match, watcher: Watcher, wanted: Callable[[], bool]) -> None:
        """Deliver every version after `seen`, with no gap and no repeat (P3), until `unfollow`."""

        async def job(live: LiveMatch) -> None:
            await load(self.store, live)
            head = _of_tenant(live, None).match.version
            async for version in versions(self.store, live.match_id, seen, head):
                watcher.deliver(version)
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
        self, tenant: str, envelope: CommandEnvelope, labels: Mapping[str, str], live: LiveMatch
    ) -> MatchVersion:
        forget_if_suspect(self.store, live)
        if live.latest is None:
            version = creation.create(
                tenant,
                envelope,
                labels,
                now=self.time.now(),
                signer=self.signer,
                server_seed=secrets.token_bytes(SEED_SIZE),
                nonce=secrets.token_bytes(16),
            )
            if await self._commit(live, version):
                return version
            await catch_up(self.store, live)
        first = await version_at(self.store, _of_tenant(live, tenant), 1)
        then, now = first.envelope.command.create, envelope.command.create
        if (then.settings, then.script, first.match.terms.labels) != (
            now.settings,
            now.script,
            labels,
        ):
            raise _reused(envelope)
        return first

    async def _execute(self, asked: _Asked, live: LiveMatch) -> MatchVersion:
        fresh, envelope = await load(self.store, live), asked.envelope
        while True:
            latest = _of_tenant(live, asked.tenant)
            if version := live.version_made_by(envelope):
                first = await version_at(self.store, latest, version)
                if first.envelope.command != envelope.command:
                    raise _reused(envelope)
                return first
            try:
                match_version = self._decide(latest.match, asked)
            except Refusal:
                # Another node may have moved the match on, and the command may fit after all.
                if fresh or not await check_head(self.store, live):
                    raise
            else:
                if await self._commit(live, match_version):
                    return match_version
                await catch_up(self.store, live)
            fresh = True

    def _decide_held(self, held: list[tuple[LiveMatch, _Asked]]) -> None:
        for live, asked in held:
            if not self._go_straight(live, asked):
                self.live.hand_over(live, partial(self._execute, asked), asked.done)

    def _go_straight(self, live: LiveMatch, asked: _Asked) -> bool:
        """A new command that fits the cached state is spared the cost of a task. Any other, and
        whatever goes wrong, is left to `_execute`."""
        if live.outages != self.store.outages or live.version_made_by(asked.envelope):
            return False
        try:
            match = _of_tenant(live, asked.tenant).match
            version = self._decide(match, asked)
            self.store.submit(
                change_for(match, version), partial(self._settle, live, asked, version)
            )
        except Exception:
            return False
        return True

    def _settle(
        self, live: LiveMatch, asked: _Asked, version: MatchVersion, outcome: bool | Exception
    ) -> None:
        try:
            won = self._take_in(live, version, outcome)
        except Exception as error:
            asked.done(error)
        else:
            if not won:
                self.live.hand_over(live, partial(self._execute_again, asked), asked.done)
                return
            asked.done(version)
        self.live.let_go(live)

    async def _execute_again(self, asked: _Asked, live: LiveMatch) -> MatchVersion:
        await catch_up(self.store, live)
        return await self._execute(asked, live)

    def _decide(self, match: Match, asked: _Asked) -> MatchVersion:
        if asked.guard is not None:
            asked.guard(match)
        return advance(match, asked.envelope, self.time.now(), self.signer)

    async def _commit(self, live: LiveMatch, version: MatchVersion) -> bool:
        try:
            outcome: bool | Exception = await self.store.append(change_for(live.match, version))
        except Exception as error:
            outcome = error
        return self._take_in(live, version, outcome)

    def _take_in(self, live: LiveMatch, version: MatchVersion, outcome: bool | Exception) -> bool:
        """Publish a version that is committed. False if another node took it."""
        if isinstance(outcome, Exception):
            live.forget(outcome)  # the entry may or may not be in the log
            raise outcome
        if outcome:
            live.accept(version)
            for listener in self.on_commit:
                listener(version)
        return outcome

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


def _of_tenant(live: LiveMatch, tenant: str | None) -> MatchVersion:
    if live.latest is None or tenant not in (None, live.latest.match.terms.tenant):
        raise _not_found(live.match_id)
    return live.latest


def _not_found(match_id: str) -> Refusal:
    return Refusal(Reason.MATCH_NOT_FOUND, "There is no match {match}", match=quoted(match_id))


def _reused(envelope: CommandEnvelope) -> Refusal:
    sentence = "The request id {request} was already used for a different command"
    return Refusal(Reason.REQUEST_ID_REUSED, sentence, request=quoted(envelope.request_id))
