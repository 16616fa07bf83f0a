"""Creating a table, and filling and emptying its seats."""

import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext

from kozyr.api.auth.access import Viewpoint, match_meant, require_may_join
from kozyr.api.matches.commands import Addressed, envelope_of, execute
from kozyr.api.request_checks import require_may_see_hands, seat_meant
from kozyr.api.routes import admitted
from kozyr.concurrency.keyed_locks import KeyedLocks
from kozyr.core.refusals import Reason, Refusal
from kozyr.features.entries import Entries
from kozyr.features.entries.lifecycle import entry_required
from kozyr.features.host import Host
from kozyr.features.lobby.invitations import require_room_to_invite
from kozyr.features.lobby.seating import Seating
from kozyr.features.lobby.waiting_tables import WaitingTables, players_at
from kozyr.features.moderation.suspensions import require_not_suspended
from kozyr.features.tenants import Tenants
from kozyr.match.commands.creation import match_id_for
from kozyr.match.commands.decide import acting_for, decide
from kozyr.match.commands.playing import require_seat
from kozyr.match.commands.settings import create_command
from kozyr.match.fields import check_labels
from kozyr.match.model import PLAYER, WAITING, CommandEnvelope, Match
from kozyr.match.origins import check_not_a_tournament
from kozyr.match.views.summary import may_read
from kozyr.runtime.callers import Caller
from kozyr.v1 import match_pb2
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.log_pb2 import Command
from kozyr.v1.settings_pb2 import BOT_LEVEL_NORMAL, Settings

POLICY_ACTIONS = {"add_bot": "join", "leave": "leave", "remove": "leave", "abort": "leave"}
HOSTS_POWERS = ("add_bot", "remove", "start", "abort")


class TableCalls:
    def __init__(
        self,
        host: Host,
        tenants: Tenants,
        seating: Seating,
        waiting: WaitingTables,
        entries: Entries,
    ) -> None:
        self._matches = host.matches
        self._limits = host.limits
        self._tenants = tenants
        self._waiting = waiting
        self._seating = seating
        self._entries = entries
        self._inviters = KeyedLocks()  # so that each invitation is counted before the next

    @admitted(starts_a_match=True)
    async def create_match(
        self, caller: Caller, request: pb.CreateMatchRequest
    ) -> pb.CreateMatchResponse:
        if request.script:
            require_may_see_hands(caller)
        create = create_command(request.settings, request.script, caller.actor)
        check_labels(request.labels)
        check_not_a_tournament(create.settings.public_labels)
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
        if caller.actor.role == PLAYER or create.settings.seats:
            await self._waiting.check(caller, match)
        return pb.CreateMatchResponse(match=_shown(caller, match))

    async def _check_creation(
        self, caller: Caller, settings: Settings, labels: Mapping[str, str]
    ) -> None:
        role, creator = caller.actor
        named = {plan.player_id for plan in settings.seats} - {""}
        asker = creator if role == PLAYER else ""
        await self._seating.require_may_sit(caller, "create", asker, {*named, settings.host_id})
        invited = named - {creator} if role == PLAYER else set()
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
        device = request.device if request.HasField("device") else None
        join = Command.Join(player_id=player, seat=seat, seed=request.seed, device=device)
        envelope = envelope_of(caller, request.request_id, Command(join=join))
        match, has_entry = None, False
        while match is None:
            try:
                match = await self._join(caller, match_id, envelope, code, has_entry)
            except Refusal as refusal:
                if refusal.reason is Reason.ENTRY_REQUIRED:
                    await self._entries.seat(caller.tenant, match_id, player)
                    has_entry = True
                elif refusal.reason is not Reason.STALE_MOVE:
                    raise
        await self._waiting.check(caller, match)
        return pb.JoinMatchResponse(match=_shown(caller, match), seat=require_seat(match, player))

    async def _join(
        self, caller: Caller, match_id: str, envelope: CommandEnvelope, code: str, has_entry: bool
    ) -> Match:
        """It is stale if somebody sat down meanwhile, of whose blocks nothing is known yet."""
        player, beside = envelope.command.join.player_id, None
        async with self._unless_retried(caller, match_id, envelope):
            if (await self._seating.require_may_sit(caller, "join", player)).tenant_has_blocks:
                match = (await self._matches.reads.latest(caller, match_id)).match
                require_may_join(match, caller.actor, code)
                has_chair = any(chair.player == player for chair in match.chairs)
                if match.status == WAITING and not has_chair:
                    beside = players_at(match)
                    await self._seating.require_may_sit(caller, "join", player, beside=beside)

        def guard(match: Match) -> None:
            require_may_join(match, caller.actor, code)
            if beside is not None and not players_at(match) <= beside:
                raise Refusal(Reason.STALE_MOVE, "The table has changed")
            if match.terms.settings.entry_required and not has_entry:
                decide(match, envelope, match.time)  # a join that is refused must not bind an entry
                raise entry_required(match_id=match_id)

        joined = (await self._matches.commands.execute(caller, match_id, envelope, guard)).match
        assert joined is not None
        return joined

    async def reveal_seed(
        self, caller: Caller, request: pb.RevealSeedRequest
    ) -> pb.RevealSeedResponse:
        reveal = Command.Reveal(
            player_id=acting_for(caller.actor, request.player_id),
            seed=request.seed,
            seen_version=request.seen_version,
            signature=request.signature,
        )
        match = await self._change(caller, request, Command(reveal=reveal))
        return pb.RevealSeedResponse(match=match)

    async def change_device(
        self, caller: Caller, request: pb.ChangeDeviceRequest
    ) -> pb.ChangeDeviceResponse:
        player = seat_meant(caller, request.player_id)
        change = Command.ChangeDevice(player_id=player, device=request.device)
        match = await self._change(caller, request, Command(change_device=change))
        return pb.ChangeDeviceResponse(match=match)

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
            if not (is_gone and (await self._seating.restrictions(caller.tenant, [player])).barred):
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
        player = seat_meant(caller, request.player_id)
        seen = request.seen_version if request.signature else 0
        reclaim = Command.Reclaim(player_id=player, seen_version=seen, signature=request.signature)
        command = Command(reclaim=reclaim)
        return pb.ReclaimSeatResponse(match=await self._change(caller, request, command))

    async def _change(
        self, caller: Caller, request: Addressed, command: Command
    ) -> match_pb2.Match:
        envelope = envelope_of(caller, request.request_id, command)
        kind = command.WhichOneof("kind")
        async with self._unless_retried(caller, request.match_id, envelope):
            if kind in POLICY_ACTIONS:
                await self._tenants.require_not_reserved(caller, POLICY_ACTIONS[kind])
            role, host = caller.actor
            if role == PLAYER and kind in HOSTS_POWERS:
                await self._matches.store.read(require_not_suspended, caller.tenant, host)
            if command.abort.reason:
                await self._tenants.require_not_reserved(caller, "label")
        return await execute(self._matches, caller, request, command)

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
