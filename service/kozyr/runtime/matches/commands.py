"""The path of every command: load, decide, append, publish."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial

from kozyr.concurrency.keyed_locks import KeyedLocks
from kozyr.concurrency.listeners import Listeners
from kozyr.core.refusals import Reason, Refusal, limit_reached
from kozyr.core.text import excerpt
from kozyr.fair.shuffle import SEED_SIZE
from kozyr.fair.signing import Signer
from kozyr.match.commands import creation
from kozyr.match.entries import advance
from kozyr.match.model import CommandEnvelope, Match
from kozyr.match.version import MatchVersion
from kozyr.runtime.callers import Caller
from kozyr.runtime.clocks.interruptions import Interruptions
from kozyr.runtime.clocks.uptime import Uptime
from kozyr.runtime.deployment.deployment import Deployment
from kozyr.runtime.matches.live import Committed, LiveMatch
from kozyr.runtime.matches.loading import Loader, forget, well_formed
from kozyr.runtime.matches.projections import change_for
from kozyr.runtime.matches.publishing import publish
from kozyr.runtime.matches.queues import MatchQueues
from kozyr.runtime.matches.rows import replay_row
from kozyr.runtime.matches.stored_logs import rows_after
from kozyr.runtime.sealing.keys import opened
from kozyr.runtime.sealing.policy import Sealing
from kozyr.store.engines.database import StoreBusy, StoreError
from kozyr.store.log.match_list import count_open
from kozyr.store.store import Store
from kozyr.v1.log_pb2 import EntryBody
from kozyr.v1.match_service_pb2 import PlayResponse

# Refuses a command for a reason that has no place in the log, such as a wrong invite code.
Guard = Callable[[Match], None]


class Commands:
    def __init__(
        self,
        store: Store,
        queues: MatchQueues,
        loader: Loader,
        signer: Signer,
        sealing: Sealing,
        uptime: Uptime,
        deployment: Deployment,
        interruptions: Interruptions,
    ) -> None:
        self.on_commit = Listeners[[MatchVersion]]()  # for entries that this node appends
        self._store = store
        self._queues = queues
        self._loader = loader
        self._signer = signer
        self._sealing = sealing
        self._uptime = uptime
        self._deployment = deployment
        self._interruptions = interruptions
        self._creators = KeyedLocks()

    def execute(
        self, caller: Caller, match_id: str, envelope: CommandEnvelope, guard: Guard | None = None
    ) -> asyncio.Future[Committed]:
        """What the command did, now or when its request id was first sent (P2)."""
        job = partial(self._execute, caller, envelope, guard, time.monotonic())
        return self._queues.add(well_formed(match_id), caller, job)

    def play(
        self, caller: Caller, match_id: str, envelope: CommandEnvelope
    ) -> asyncio.Future[PlayResponse]:
        """As `execute`. The job makes the response, so that it can go out with the update."""

        async def job(live: LiveMatch) -> PlayResponse:
            committed = await self._execute(caller, envelope, None, asked_at, live)
            return PlayResponse(version=committed.version)

        asked_at = time.monotonic()
        return self._queues.add(well_formed(match_id), caller, job)

    async def _execute(
        self,
        caller: Caller,
        envelope: CommandEnvelope,
        guard: Guard | None,
        asked_at: float,
        live: LiveMatch,
    ) -> Committed:
        now = await self._uptime.now()
        while True:
            match = (await self._loader.load(live, caller)).match
            if first := live.first_answer(envelope):
                if not first.answers(envelope):
                    raise _reused(envelope)
                return first
            try:
                if self._interruptions.may_concern(match):
                    if await self._make_good(live, caller, match, now):
                        continue
                    self._interruptions.require_not_held(match, envelope)
                if guard is not None:
                    guard(match)
                version = advance(match, envelope, now, self._signer)
            except Refusal:
                # Another node may have moved the match on, and the command may fit after all.
                if await self._loader.check_head(live, caller, asked_at):
                    continue
                raise
            if await self._append(live, version):
                return await self._publish(live, version)
            await self._loader.catch_up(live, caller)

    async def make_good(self, live: LiveMatch, caller: Caller | None) -> None:
        """For a job that reads, so that nobody is shown a deadline which will not be enforced."""
        while not (match := (await self._loader.load(live, caller)).match).over:
            now = await self._uptime.now()
            is_concerned = self._interruptions.may_concern(match)
            if not (is_concerned and await self._make_good(live, caller, match, now)):
                return

    def make_good_soon(self, match_id: str) -> None:
        async def job(live: LiveMatch) -> None:
            with suppress(Refusal, StoreError):
                await self.make_good(live, None)

        self._queues.add(match_id, None, job)

    async def _make_good(
        self, live: LiveMatch, caller: Caller | None, match: Match, now: int
    ) -> bool:
        """Whether the match was owed something, and so has moved on."""
        if (owed := await self._interruptions.owed(match, now)) is None:
            return False
        version = advance(match, *owed, self._signer)
        if await self._append(live, version):
            await self._publish(live, version)
        else:
            await self._loader.catch_up(live, caller)
        return True

    async def _append(self, live: LiveMatch, version: MatchVersion) -> bool:
        """False if another node took the version."""
        if self._deployment.is_upgrading:
            self._deployment.require_usable(EntryBody.FromString(version.body))
        change = change_for(live.match, version, live.key)
        try:
            return await self._store.append(change)
        except Exception as error:
            if not isinstance(error, StoreBusy):
                forget(live, error)  # the entry may or may not be in the log
            raise

    async def _publish(self, live: LiveMatch, version: MatchVersion) -> Committed:
        """The command is committed, so nothing from here on may fail it."""
        committed = live.advance(version)
        await publish(live, version)
        self.on_commit.tell(version)
        return committed

    def create(
        self,
        caller: Caller,
        envelope: CommandEnvelope,
        labels: Mapping[str, str],
        max_open: int | None = None,
    ) -> asyncio.Future[Match]:
        """The match at version 1. With `max_open`, its creator may have only so many open."""
        match_id = creation.match_id_for(caller.tenant, envelope.actor, envelope.request_id)
        job = partial(self._create, caller, envelope, labels, max_open)
        return self._queues.add(match_id, caller, job)

    async def _create(
        self,
        caller: Caller,
        envelope: CommandEnvelope,
        labels: Mapping[str, str],
        max_open: int | None,
        live: LiveMatch,
    ) -> Match:
        now = await self._uptime.now()
        self._loader.forget_if_suspect(live)
        async with self._room_for_a_match(caller, max_open) as has_room:
            if has_room and live.latest is None:
                version = creation.create(
                    caller.tenant,
                    envelope,
                    labels,
                    now=now,
                    signer=self._signer,
                    server_seed=secrets.token_bytes(SEED_SIZE),
                    nonce=secrets.token_bytes(16),
                )
                live.key = self._sealing.new_key(live.match_id)
                if await self._append(live, version):
                    await self._publish(live, version)
                    return version.match
        for row in await rows_after(self._store, live.match_id, after=0, limit=1):
            key = await self._sealing.key_of(live.match_id, row)
            return _repeated_creation(replay_row(None, opened(row, key)), envelope, labels)
        raise limit_reached("open matches for one player", max_open or 0, retry_after=60)

    @asynccontextmanager
    async def _room_for_a_match(self, creator: Caller, max_open: int | None) -> AsyncIterator[bool]:
        """One creation at a time on this node, so that each is counted before the next."""
        if max_open is None:
            yield True
            return
        async with self._creators[creator.key]:
            yield await count_open(self._store, creator.tenant, creator.actor.subject) < max_open


def still_at(seen: Match) -> Guard:
    """For a command that is meant for one version alone."""

    def guard(match: Match) -> None:
        if match.version != seen.version:
            raise Refusal(Reason.STALE_MOVE, "The match has moved on")

    return guard


def _repeated_creation(
    first: MatchVersion, envelope: CommandEnvelope, labels: Mapping[str, str]
) -> Match:
    then, now = first.envelope.command.create, envelope.command.create
    same_terms = (then.settings, then.script) == (now.settings, now.script)
    if not same_terms or first.match.terms.labels != labels:
        raise _reused(envelope)
    return first.match


def _reused(envelope: CommandEnvelope) -> Refusal:
    sentence = 'The request id "{request}" was already used for a different command'
    return Refusal(Reason.REQUEST_ID_REUSED, sentence, request=excerpt(envelope.request_id))
