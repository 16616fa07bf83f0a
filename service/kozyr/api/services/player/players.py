"""Names, erasure and suspension."""

import re
from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from kozyr.api.services.request_checks import player_meant, require_platform
from kozyr.match.fields import REASON_BYTES, check_id, check_size, check_text, invalid
from kozyr.match.times import timestamp
from kozyr.platform.feed import events
from kozyr.platform.lobby.policies import Policies
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.store.platform import feed, players
from kozyr.v1 import player_service_pb2 as pb
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Actor

NAME_BYTES = 64
NAMES_AT_ONCE = 200

# These would turn round the text that a page shows after the name.
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")

# Is given a tenant and a player, and says whether it changed anything.
Change = Callable[[Connection, str, str], bool]


def check_display_name(name: str) -> None:
    check_text("display_name", name, NAME_BYTES)
    if _DIRECTIONS.search(name):
        raise invalid("display_name", "has a control character")


class Players:
    def __init__(self, matches: Matches, policies: Policies, announced: Callable[[], None]) -> None:
        self._store = matches.store
        self._time = matches.time
        self._policies = policies
        self._announced = announced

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
        await self._store.write(
            partial(players.set_display_name, tenant=caller.tenant, player=player, name=name)
        )
        return pb.SetDisplayNameResponse()

    async def erase_player(
        self, caller: Caller, request: pb.ErasePlayerRequest
    ) -> pb.ErasePlayerResponse:
        await self._change(caller, request.player_id, players.erase, events.ERASED)
        return pb.ErasePlayerResponse()

    async def suspend_player(
        self, caller: Caller, request: pb.SuspendPlayerRequest
    ) -> pb.SuspendPlayerResponse:
        require_platform(caller)
        check_text("reason", request.reason, REASON_BYTES, required=True)
        suspend = partial(players.set_suspended, suspended=True)
        await self._change(caller, request.player_id, suspend, events.SUSPENDED, request.reason)
        self._policies.forget()
        return pb.SuspendPlayerResponse()

    async def reinstate_player(
        self, caller: Caller, request: pb.ReinstatePlayerRequest
    ) -> pb.ReinstatePlayerResponse:
        require_platform(caller)
        reinstate = partial(players.set_suspended, suspended=False)
        await self._change(caller, request.player_id, reinstate, events.REINSTATED)
        return pb.ReinstatePlayerResponse()

    async def _change(
        self, caller: Caller, named: str, change: Change, kind: str, reason: str = ""
    ) -> None:
        player = player_meant(caller, named)
        event = FeedEvent(
            type=kind,
            time=timestamp(self._time.now()),
            actor=Actor(role=caller.actor.role, subject=caller.actor.subject),
            player_id=player,
            reason=reason,
        )

        def write(connection: Connection) -> None:
            if change(connection, caller.tenant, player):
                feed.announce(connection, caller.tenant, event)

        await self._store.write(write)
        self._announced()
