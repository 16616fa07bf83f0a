"""Suspensions, ejections and voids by the platform, and blocks by players."""

from collections.abc import Awaitable, Callable
from functools import partial

from sqlalchemy import Connection

from kozyr.api.matches.commands import execute
from kozyr.api.request_checks import other_player, player_meant, require_platform
from kozyr.api.routes import admitted
from kozyr.core.refusals import Reason, Refusal
from kozyr.features.accounts.revocations import require_not_revoked
from kozyr.features.feed import Feed
from kozyr.features.feed.events import REINSTATED, SUSPENDED
from kozyr.features.host import Host
from kozyr.features.moderation import tables
from kozyr.features.moderation.ejections import eject_everywhere
from kozyr.match.fields import REASON_BYTES, check_text, invalid
from kozyr.match.times import DAY, milliseconds, timestamp
from kozyr.match.views.pseudonyms import with_pseudonyms
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.pseudonyms import pseudonyms_in
from kozyr.runtime.scheduling import costs
from kozyr.v1 import player_service_pb2 as pb
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.log_pb2 import Command
from kozyr.v1.match_service_pb2 import (
    EjectPlayerRequest,
    EjectPlayerResponse,
    VoidMatchRequest,
    VoidMatchResponse,
)

LONGEST_SUSPENSION = 3653 * DAY
MOST_BLOCKS = 1000


class ModerationCalls:
    def __init__(self, host: Host, feed: Feed) -> None:
        # Each is given a player who was suspended or has blocked somebody, and gives the number of
        # held matches that it had to leave alone.
        self.after_restricting: list[Callable[[Caller, str], Awaitable[int]]] = []
        # Each is given the tenant, the blocker and the blocked, in the block's transaction.
        self.with_block: list[Callable[[Connection, str, str, str], None]] = []
        self._matches = host.matches
        self._store = host.store
        self._feed = feed

    async def suspend_player(
        self, caller: Caller, request: pb.SuspendPlayerRequest
    ) -> pb.SuspendPlayerResponse:
        require_platform(caller)
        check_text("reason", request.reason, REASON_BYTES, required=True)
        player, until = player_meant(caller, request.player_id), None
        event = FeedEvent(type=SUSPENDED, player_id=player, reason=request.reason)
        if request.HasField("end_time"):
            until = milliseconds(request.end_time)
            if not 0 < until - self._matches.time.now() <= LONGEST_SUSPENSION:
                raise invalid("end_time", "must be in the future, by at most 10 years")
            event.end_time.CopyFrom(timestamp(until))
        terms = tables.Suspension(request.reason, until)
        suspend = partial(tables.set_suspension, tenant=caller.tenant, player=player, terms=terms)
        await self._feed.write(caller, suspend, event)
        held = sum([await step(caller, player) for step in self.after_restricting])
        if request.eject:
            held += await eject_everywhere(self._matches, caller, player, request.reason)
        if held:
            raise Refusal(
                Reason.MATCH_HELD,
                "The player is suspended, but still sits in a match that is held after a restore. "
                "Abort that match, or repeat this call once it is released",
            )
        return pb.SuspendPlayerResponse()

    async def reinstate_player(
        self, caller: Caller, request: pb.ReinstatePlayerRequest
    ) -> pb.ReinstatePlayerResponse:
        require_platform(caller)
        player = player_meant(caller, request.player_id)
        reinstate = partial(tables.set_suspension, tenant=caller.tenant, player=player, terms=None)
        await self._feed.write(caller, reinstate, FeedEvent(type=REINSTATED, player_id=player))
        return pb.ReinstatePlayerResponse()

    @admitted(cost=costs.LIST)
    async def block_player(
        self, caller: Caller, request: pb.BlockPlayerRequest
    ) -> pb.BlockPlayerResponse:
        tenant, player = caller.tenant, player_meant(caller, request.player_id)
        blocked = other_player("blocked_player_id", request.blocked_player_id, player)

        def block(connection: Connection) -> None:
            require_not_revoked(connection, caller)
            for step in self.with_block:
                step(connection, tenant, player, blocked)
            tables.add_block(connection, tenant, player, blocked)
            if len(tables.blocked_by(connection, tenant, player)) > MOST_BLOCKS:
                sentence = "A player may block {limit} others, which is the limit"
                raise Refusal(Reason.LIMIT_REACHED, sentence, limit=MOST_BLOCKS)

        await self._store.write(block)
        for step in self.after_restricting:
            await step(caller, player)
        return pb.BlockPlayerResponse()

    async def unblock_player(
        self, caller: Caller, request: pb.UnblockPlayerRequest
    ) -> pb.UnblockPlayerResponse:
        player = player_meant(caller, request.player_id)
        blocked = other_player("blocked_player_id", request.blocked_player_id, player)

        def unblock(connection: Connection) -> None:
            require_not_revoked(connection, caller)
            tables.remove_block(connection, caller.tenant, player, blocked)

        await self._store.write(unblock)
        return pb.UnblockPlayerResponse()

    @admitted(cost=costs.LIST)
    async def list_blocked_players(
        self, caller: Caller, request: pb.ListBlockedPlayersRequest
    ) -> pb.ListBlockedPlayersResponse:
        player = player_meant(caller, request.player_id)
        found = await self._store.read(tables.blocked_by, caller.tenant, player)
        return pb.ListBlockedPlayersResponse(blocked_player_ids=found)

    async def void_match(self, caller: Caller, request: VoidMatchRequest) -> VoidMatchResponse:
        command = Command(void_result=Command.Void(reason=request.reason))
        match = await execute(self._matches, caller, request, command)
        (erased,) = await self._store.read(pseudonyms_in, caller.tenant, [match])
        return VoidMatchResponse(match=with_pseudonyms(match, erased))

    async def eject_player(
        self, caller: Caller, request: EjectPlayerRequest
    ) -> EjectPlayerResponse:
        eject = Command.Eject(
            player_id=request.player_id, reason=request.reason, play_on=request.play_on
        )
        match = await execute(self._matches, caller, request, Command(eject=eject))
        return EjectPlayerResponse(match=match)
