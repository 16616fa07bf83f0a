"""The Match service's commands: each request becomes a command envelope for its match."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Protocol

from kozyr.api.auth.access import Viewpoint, is_invited, match_meant, require_readable
from kozyr.api.limits import Limits
from kozyr.api.routes import admitted
from kozyr.core.refusals import Refusal
from kozyr.match.commands.creation import match_id_for
from kozyr.match.commands.decide import acting_for
from kozyr.match.commands.playing import require_seat
from kozyr.match.commands.settings import create_command
from kozyr.match.fields import check_labels, check_request_id
from kozyr.match.model import PLAYER, CommandEnvelope, Match
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.commands import Guard
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.scheduling import costs
from kozyr.v1 import match_pb2
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.log_pb2 import Command
from kozyr.v1.settings_pb2 import BOT_LEVEL_NORMAL

# Refuses what a tenant does not allow. It is given the caller, the action ("create", "join" or
# "leave") and the player whom that is about, if any.
Policy = Callable[[Caller, str, str], Awaitable[None]]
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


class MatchCommands:
    def __init__(self, matches: Matches, limits: Limits, policy: Policy) -> None:
        self._matches = matches
        self._limits = limits
        self._policy = policy

    @admitted(cost=costs.UNARY_MOVE)
    async def play(self, caller: Caller, request: pb.PlayRequest) -> pb.PlayResponse:
        envelope = play_envelope(caller, request)
        committed = await self._matches.commands.execute(caller, request.match_id, envelope)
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
        async with self._unless_retried(caller, match_id, envelope):
            await self._policy(caller, "create", create.settings.host_id)
        max_open = None if caller.trusted else self._limits.max_open_matches
        match = await self._matches.commands.create(
            caller, envelope, dict(request.labels), max_open
        )
        return pb.CreateMatchResponse(match=_shown(caller, match))

    async def join_match(
        self, caller: Caller, request: pb.JoinMatchRequest
    ) -> pb.JoinMatchResponse:
        player, code = acting_for(caller.actor, request.player_id), request.invite_code
        match_id = await match_meant(self._matches.store, caller, request.match_id, code)
        seat = request.seat if request.HasField("seat") else None

        def invited(match: Match) -> None:
            if not is_invited(match, code):
                require_readable(match, caller.actor)

        command = Command(join=Command.Join(player_id=player, seat=seat, seed=request.seed))
        match = await self._execute(caller, match_id, request.request_id, command, invited)
        return pb.JoinMatchResponse(match=_shown(caller, match), seat=require_seat(match, player))

    async def leave_match(
        self, caller: Caller, request: pb.LeaveMatchRequest
    ) -> pb.LeaveMatchResponse:
        player = acting_for(caller.actor, request.player_id)
        command = Command(leave=Command.Leave(player_id=player))
        return pb.LeaveMatchResponse(match=await self._change(caller, request, command))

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
                await self._policy(caller, action, command.join.player_id)
        committed = await self._matches.commands.execute(caller, match_id, envelope, guard)
        assert committed.match is not None  # only a move's answer has none
        return committed.match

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
