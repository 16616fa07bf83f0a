"""Suspensions by the platform, and blocks by players."""

from functools import partial

from sqlalchemy import Connection

from kozyr.api.routes import admitted
from kozyr.api.services.request_checks import other_player, player_meant, require_platform
from kozyr.core.refusals import Reason, Refusal
from kozyr.match.fields import REASON_BYTES, check_text, invalid
from kozyr.match.times import DAY, milliseconds, timestamp
from kozyr.platform.feed import events
from kozyr.platform.feed.player_events import PlayerEvents
from kozyr.platform.lobby.policies import Policies
from kozyr.platform.moderation import withdrawals
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.scheduling import costs
from kozyr.store.platform import blocks, players
from kozyr.v1 import player_service_pb2 as pb
from kozyr.v1.feed_pb2 import FeedEvent

LONGEST_SUSPENSION = 3653 * DAY
MOST_BLOCKS = 1000


class Moderation:
    def __init__(self, matches: Matches, policies: Policies, feed: PlayerEvents) -> None:
        self._matches = matches
        self._store = matches.store
        self._policies = policies
        self._feed = feed

    async def suspend_player(
        self, caller: Caller, request: pb.SuspendPlayerRequest
    ) -> pb.SuspendPlayerResponse:
        require_platform(caller)
        check_text("reason", request.reason, REASON_BYTES, required=True)
        player, until = player_meant(caller, request.player_id), None
        event = FeedEvent(type=events.SUSPENDED, player_id=player, reason=request.reason)
        if request.HasField("end_time"):
            until = milliseconds(request.end_time)
            if not 0 < until - self._matches.time.now() <= LONGEST_SUSPENSION:
                raise invalid("end_time", "must be in the future, by at most 10 years")
            event.end_time.CopyFrom(timestamp(until))
        suspend = partial(
            players.set_suspended, tenant=caller.tenant, player=player, suspended=True, until=until
        )
        await self._feed.write(caller, suspend, event)
        self._policies.forget()
        held = await withdrawals.leave_waiting_tables(self._matches, caller, player)
        if request.eject:
            held += await withdrawals.eject_everywhere(
                self._matches, caller, player, request.reason
            )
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
        reinstate = partial(
            players.set_suspended, tenant=caller.tenant, player=player, suspended=False
        )
        await self._feed.write(
            caller, reinstate, FeedEvent(type=events.REINSTATED, player_id=player)
        )
        return pb.ReinstatePlayerResponse()

    @admitted(cost=costs.LIST)
    async def block_player(
        self, caller: Caller, request: pb.BlockPlayerRequest
    ) -> pb.BlockPlayerResponse:
        tenant, player = caller.tenant, player_meant(caller, request.player_id)
        blocked = other_player("blocked_player_id", request.blocked_player_id, player)

        def block(connection: Connection) -> None:
            blocks.add(connection, tenant, player, blocked)
            if len(blocks.blocked_by(connection, tenant, player)) > MOST_BLOCKS:
                sentence = "A player may block {limit} others, which is the limit"
                raise Refusal(Reason.LIMIT_REACHED, sentence, limit=MOST_BLOCKS)

        await self._store.write(block)
        self._policies.forget()
        if not (await self._policies.of(tenant)).policy.reserve_leave:
            await withdrawals.decline_invitations(self._matches, caller, player, sender=blocked)
        return pb.BlockPlayerResponse()

    async def unblock_player(
        self, caller: Caller, request: pb.UnblockPlayerRequest
    ) -> pb.UnblockPlayerResponse:
        player = player_meant(caller, request.player_id)
        blocked = other_player("blocked_player_id", request.blocked_player_id, player)
        await self._store.write(
            partial(blocks.remove, tenant=caller.tenant, player=player, blocked=blocked)
        )
        return pb.UnblockPlayerResponse()

    @admitted(cost=costs.LIST)
    async def list_blocked_players(
        self, caller: Caller, request: pb.ListBlockedPlayersRequest
    ) -> pb.ListBlockedPlayersResponse:
        player = player_meant(caller, request.player_id)
        found = await self._store.read(
            partial(blocks.blocked_by, tenant=caller.tenant, player=player)
        )
        return pb.ListBlockedPlayersResponse(blocked_player_ids=found)
