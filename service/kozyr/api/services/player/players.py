"""Names and erasure."""

import time
from functools import partial

from sqlalchemy import Connection

from kozyr.api.services.request_checks import player_meant
from kozyr.match.fields import check_id, check_shown_text, check_size
from kozyr.match.model import PLAYER
from kozyr.match.times import SECOND
from kozyr.platform.feed import events
from kozyr.platform.feed.player_events import PlayerEvents
from kozyr.platform.lobby.policies import Policies
from kozyr.platform.moderation.upkeep import Revocations
from kozyr.platform.moderation.withdrawals import leave_waiting_tables
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.store.platform import blocks, players, reports
from kozyr.v1 import player_service_pb2 as pb
from kozyr.v1.feed_pb2 import FeedEvent

NAME_BYTES = 64
NAMES_AT_ONCE = 200
GUEST_TOKEN_SECONDS = 3600
CLOCK_ERROR_SECONDS = 60  # another node may have issued a token


def check_display_name(name: str) -> None:
    if name:
        check_shown_text("display_name", name, NAME_BYTES)


class Players:
    def __init__(
        self, matches: Matches, policies: Policies, feed: PlayerEvents, revocations: Revocations
    ) -> None:
        self._matches = matches
        self._store = matches.store
        self._policies = policies
        self._feed = feed
        self._revocations = revocations

    async def get_display_names(
        self, caller: Caller, request: pb.GetDisplayNamesRequest
    ) -> pb.GetDisplayNamesResponse:
        check_size("player_ids", len(request.player_ids), NAMES_AT_ONCE, "entries")
        ids = [player for player in request.player_ids if player]  # an open seat has none
        for player in ids:
            check_id("player_ids", player)
        names = await self._store.read(
            partial(players.display_names, tenant=caller.tenant, ids=ids)
        )
        return pb.GetDisplayNamesResponse(display_names=names)

    async def set_display_name(
        self, caller: Caller, request: pb.SetDisplayNameRequest
    ) -> pb.SetDisplayNameResponse:
        player, name = player_meant(caller, request.player_id), request.display_name
        check_display_name(name)
        if caller.actor.role == PLAYER:
            await self._policies.require_not_suspended(caller.tenant, player)
        await self._store.write(
            partial(players.set_display_name, tenant=caller.tenant, player=player, name=name)
        )
        return pb.SetDisplayNameResponse()

    async def erase_player(
        self, caller: Caller, request: pb.ErasePlayerRequest
    ) -> pb.ErasePlayerResponse:
        tenant, player = caller.tenant, player_meant(caller, request.player_id)
        tokens_expire_by = int(time.time() + GUEST_TOKEN_SECONDS + CLOCK_ERROR_SECONDS) * SECOND

        def erase(connection: Connection) -> bool:
            reports.erase(connection, tenant, player)
            blocks.remove(connection, tenant, player)
            return players.erase(connection, tenant, player, tokens_expire_by)

        # First, since a guest who is erased cannot call again.
        await leave_waiting_tables(self._matches, caller, player)
        await self._feed.write(caller, erase, FeedEvent(type=events.ERASED, player_id=player))
        self._policies.forget()
        await self._revocations.refresh()
        return pb.ErasePlayerResponse()
