"""The Match service's commands: each request becomes a command envelope for its match."""

import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from typing import Protocol

from kozyr.api.auth.access import Viewpoint, match_meant, require_may_join
from kozyr.api.errors import told_of
from kozyr.api.limits import Limits
from kozyr.api.routes import admitted
from kozyr.concurrency.keyed_locks import KeyedLocks
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import LONGEST_ID
from kozyr.match.commands.creation import match_id_for
from kozyr.match.commands.decide import acting_for
from kozyr.match.commands.playing import require_seat
from kozyr.match.commands.settings import create_command
from kozyr.match.fields import check_id, check_labels, check_request_id
from kozyr.match.model import PLATFORM, PLAYER, WAITING, CommandEnvelope, Match
from kozyr.match.views.summary import may_read
from kozyr.platform.lobby.invitations import (
    InvitationLimits,
    require_may_invite,
    require_not_blocked,
)
from kozyr.platform.lobby.policies import Policies
from kozyr.runtime.callers import Caller
from kozyr.runtime.journal.recorder import Journal, Subject
from kozyr.runtime.matches.commands import Guard
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.scheduling import costs
from kozyr.v1 import match_pb2
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.log_pb2 import Command
from kozyr.v1.settings_pb2 import BOT_LEVEL_NORMAL, Settings

POLICY_ACTIONS = {
    "join": "join",
    "add_bot": "join",
    "leave": "leave",
    "remove": "leave",
    "abort": "leave",
}


class Addressed(Protocol):
    match_id: str
    request_id: str


def envelope_of(caller: Caller, request_id: str, command: Command) -> CommandEnvelope:
    check_request_id(request_id)
    command.DiscardUnknownFields()  # nothing may ride into the log unchecked
    return CommandEnvelope(caller.actor, command, request_id)


def play_envelope(caller: Caller, request: pb.PlayRequest) -> CommandEnvelope:
    command = Command()
    play = command.play
    play.move.CopyFrom(request.move)
    if request.HasField("seen_version"):
        play.seen_version = request.seen_version
    player = acting_for(caller.actor, request.player_id)
    if caller.actor.role != PLAYER:
        play.player_id = player
    return envelope_of(caller, request.request_id, command)


def note_refusal(
    journal: Journal, caller: Caller, request: pb.PlayRequest, arrived_at: int, error: Exception
) -> None:
    role, subject = caller.actor
    player = request.player_id if role == PLATFORM else subject if role == PLAYER else ""
    if 0 < len(player) <= LONGEST_ID:
        whose = Subject(caller.tenant, request.match_id, player)
        journal.refused(whose, request.move, arrived_at, told_of(error))


class MatchCommands:
    def __init__(
        self, matches: Matches, limits: Limits, policies: Policies, journal: Journal
    ) -> None:
        self._journal = journal
        self._matches = matches
        self._limits = limits
        self._policies = policies
        self._inviters = KeyedLocks()  # so that each invitation is counted before the next

    @admitted(cost=costs.UNARY_MOVE)
    async def play(self, caller: Caller, request: pb.PlayRequest) -> pb.PlayResponse:
        arrived_at = self._matches.time.now()
        try:
            envelope = play_envelope(caller, request)
            committed = await self._matches.commands.execute(caller, request.match_id, envelope)
        except Exception as error:
            note_refusal(self._journal, caller, request, arrived_at, error)
            raise
        return pb.PlayResponse(version=committed.version)

    @admitted(starts_a_match=True)
    async def create_match(
        self, caller: Caller, request: pb.CreateMatchRequest
    ) -> pb.CreateMatchResponse:
        create = create_command(request.settings, request.script, caller.actor)
        check_labels(request.labels)
        request_id = request.request_id or secrets.token_urlsafe(12)
        envelope = envelope_of(caller, request_id, Command(create=create))
        match_id = match_id_for(caller.tenant, caller.actor, request_id)
        max_open = None if caller.trusted else self._limits.max_open_matches
        async with nullcontext() if caller.trusted else self._inviters[caller.key]:
            async with self._unless_retried(caller, match_id, envelope):
                await self._check_creation(caller, create.settings, request.labels)
            match = await self._matches.commands.create(
                caller, envelope, dict(request.labels), max_open
            )
        return pb.CreateMatchResponse(match=_shown(caller, match))

    async def _check_creation(
        self, caller: Caller, settings: Settings, labels: Mapping[str, str]
    ) -> None:
        tenant, (role, creator) = caller.tenant, caller.actor
        await self._policies.check(tenant, caller.actor, "create", settings.host_id)
        if labels or settings.public_labels:
            await self._policies.check(tenant, caller.actor, "label", "")
        invited = {plan.player_id for plan in settings.seats} - {"", creator}
        if role == PLAYER and invited:
            limits = InvitationLimits(
                self._limits.max_pair_invitations, self._limits.max_invitations
            )
            await self._matches.store.read(
                lambda connection: require_may_invite(connection, tenant, creator, invited, limits)
            )

    async def join_match(
        self, caller: Caller, request: pb.JoinMatchRequest
    ) -> pb.JoinMatchResponse:
        player, code = acting_for(caller.actor, request.player_id), request.invite_code
        match_id = await match_meant(self._matches.store, caller, request.match_id, code)
        seat = request.seat if request.HasField("seat") else None
        invited = partial(require_may_join, actor=caller.actor, code=code)
        command = Command(join=Command.Join(player_id=player, seat=seat, seed=request.seed))
        match = await self._execute(caller, match_id, request.request_id, command, invited)
        return pb.JoinMatchResponse(match=_shown(caller, match), seat=require_seat(match, player))

    async def leave_match(
        self, caller: Caller, request: pb.LeaveMatchRequest
    ) -> pb.LeaveMatchResponse:
        player = acting_for(caller.actor, request.player_id)
        command = Command(leave=Command.Leave(player_id=player))
        try:
            return pb.LeaveMatchResponse(match=await self._change(caller, request, command))
        except Refusal as refusal:
            # A suspension has taken them from the table already, which they cannot have known.
            is_gone = refusal.reason is Reason.NOT_SEATED
            if not (is_gone and await self._policies.is_suspended(caller.tenant, player)):
                raise
        match = (await self._matches.reads.latest(caller, request.match_id)).match
        shown = _shown(caller, match) if may_read(match, caller.actor) else None
        return pb.LeaveMatchResponse(match=shown)

    async def add_bot(self, caller: Caller, request: pb.AddBotRequest) -> pb.AddBotResponse:
        seat = request.seat if request.HasField("seat") else None
        command = Command(
            add_bot=Command.AddBot(level=request.level or BOT_LEVEL_NORMAL, seat=seat)
        )
        return pb.AddBotResponse(match=await self._change(caller, request, command))

    async def remove_player(
        self, caller: Caller, request: pb.RemovePlayerRequest
    ) -> pb.RemovePlayerResponse:
        command = Command(remove=Command.Remove(player_id=request.player_id))
        return pb.RemovePlayerResponse(match=await self._change(caller, request, command))

    async def start_match(
        self, caller: Caller, request: pb.StartMatchRequest
    ) -> pb.StartMatchResponse:
        command = Command(start=Command.Start())
        return pb.StartMatchResponse(match=await self._change(caller, request, command))

    async def abort_match(
        self, caller: Caller, request: pb.AbortMatchRequest
    ) -> pb.AbortMatchResponse:
        command = Command(abort=Command.Abort(reason=request.reason))
        return pb.AbortMatchResponse(match=await self._change(caller, request, command))

    async def void_match(
        self, caller: Caller, request: pb.VoidMatchRequest
    ) -> pb.VoidMatchResponse:
        command = Command(void_result=Command.Void(reason=request.reason))
        return pb.VoidMatchResponse(match=await self._change(caller, request, command))

    async def eject_player(
        self, caller: Caller, request: pb.EjectPlayerRequest
    ) -> pb.EjectPlayerResponse:
        eject = Command.Eject(
            player_id=request.player_id, reason=request.reason, play_on=request.play_on
        )
        return pb.EjectPlayerResponse(
            match=await self._change(caller, request, Command(eject=eject))
        )

    async def reclaim_seat(
        self, caller: Caller, request: pb.ReclaimSeatRequest
    ) -> pb.ReclaimSeatResponse:
        player = acting_for(caller.actor, request.player_id)
        command = Command(reclaim=Command.Reclaim(player_id=player))
        return pb.ReclaimSeatResponse(match=await self._change(caller, request, command))

    async def _change(
        self, caller: Caller, request: Addressed, command: Command
    ) -> match_pb2.Match:
        return _shown(
            caller, await self._execute(caller, request.match_id, request.request_id, command)
        )

    async def _execute(
        self,
        caller: Caller,
        match_id: str,
        request_id: str,
        command: Command,
        guard: Guard | None = None,
    ) -> Match:
        envelope = envelope_of(caller, request_id, command)
        if action := POLICY_ACTIONS.get(command.WhichOneof("kind") or ""):
            async with self._unless_retried(caller, match_id, envelope):
                await self._check_change(caller, match_id, action, command)
        committed = await self._matches.commands.execute(caller, match_id, envelope, guard)
        assert committed.match is not None  # only a move's answer has none
        return committed.match

    async def _check_change(
        self, caller: Caller, match_id: str, action: str, command: Command
    ) -> None:
        tenant, joiner = caller.tenant, command.join.player_id
        await self._policies.check(tenant, caller.actor, action, joiner)
        if command.abort.reason:
            await self._policies.check(tenant, caller.actor, "label", "")
        if joiner and (await self._policies.of(tenant)).has_blocks:
            match = (await self._matches.reads.latest(caller, match_id)).match
            if match.host and match.status == WAITING and not match.keeps_seat_for(joiner):
                check_id("player_id", joiner)
                blocked = partial(
                    require_not_blocked, tenant=tenant, player=joiner, by=[match.host]
                )
                await self._matches.store.read(blocked)

    @asynccontextmanager
    async def _unless_retried(
        self, caller: Caller, match_id: str, envelope: CommandEnvelope
    ) -> AsyncIterator[None]:
        """A rule that came in after a command was committed must not refuse its retry (P2)."""
        try:
            yield
        except Refusal:
            if not await self._matches.reads.was_committed(caller, match_id, envelope):
                raise


def _shown(caller: Caller, match: Match) -> match_pb2.Match:
    return Viewpoint(caller.actor).summary(match)
