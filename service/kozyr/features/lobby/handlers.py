"""Creating a table, and filling and emptying its seats."""

import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext
from functools import partial

from kozyr.api.auth.access import Viewpoint, match_meant, require_may_join
from kozyr.api.matches.commands import Addressed, envelope_of
from kozyr.api.routes import admitted
from kozyr.concurrency.keyed_locks import KeyedLocks
from kozyr.core.refusals import Reason, Refusal
from kozyr.features.host import Host
from kozyr.features.lobby.invitations import require_room_to_invite
from kozyr.features.lobby.seating import Seating
from kozyr.features.moderation.restrictions import Restrictions
from kozyr.features.tenants import Tenants
from kozyr.match.commands.creation import match_id_for
from kozyr.match.commands.decide import acting_for
from kozyr.match.commands.playing import require_seat
from kozyr.match.commands.settings import create_command
from kozyr.match.fields import check_labels
from kozyr.match.model import PLAYER, WAITING, CommandEnvelope, Match
from kozyr.match.views.summary import may_read
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.commands import Guard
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


class TableCalls:
    def __init__(
        self, host: Host, tenants: Tenants, restrictions: Restrictions, seating: Seating
    ) -> None:
        self._matches = host.matches
        self._limits = host.limits
        self._tenants = tenants
        self._restrictions = restrictions
        self._seating = seating
        self._inviters = KeyedLocks()  # so that each invitation is counted before the next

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
        role, creator = caller.actor
        invited = {plan.player_id for plan in settings.seats if role == PLAYER} - {"", creator}
        await self._seating.require_may_sit(caller, "create", settings.host_id, invited)
        if labels or settings.public_labels:
            await self._tenants.require_not_reserved(caller, "label")
        if invited:
            await self._matches.store.read(
                require_room_to_invite, caller.tenant, creator, invited, self._limits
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
            if not (is_gone and await self._restrictions.is_suspended(caller.tenant, player)):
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
        joiner, hosts = command.join.player_id, []
        if joiner and await self._restrictions.any_blocks.of(caller.tenant):
            match = (await self._matches.reads.latest(caller, match_id)).match
            if match.host and match.status == WAITING and not match.keeps_seat_for(joiner):
                hosts.append(match.host)
        if action == "join":
            await self._seating.require_may_sit(caller, action, joiner, hosts)
        else:
            await self._tenants.require_not_reserved(caller, action)
        if command.abort.reason:
            await self._tenants.require_not_reserved(caller, "label")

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
