"""Asking for a rematch, and seeing whether somebody has."""

from kozyr.api.auth.access import Viewpoint, require_readable
from kozyr.api.request_checks import player_meant
from kozyr.api.routes import admitted
from kozyr.core.refusals import Reason, Refusal
from kozyr.features.lobby.seating import Seating
from kozyr.features.lobby.waiting_tables import WaitingTables
from kozyr.features.moderation.suspensions import unavailable
from kozyr.features.rematch.offers import offered_rematch, rematch
from kozyr.match.commands.playing import require_seat
from kozyr.match.model import PLATFORM, PLAYER, Actor, Match
from kozyr.match.views.summary import may_read, summary
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.matches.pseudonyms import pseudonyms_in
from kozyr.v1 import lobby_service_pb2 as pb


class RematchCalls:
    def __init__(self, matches: Matches, seating: Seating, waiting: WaitingTables) -> None:
        self._matches = matches
        self._seating = seating
        self._waiting = waiting

    @admitted(starts_a_match=True)
    async def rematch(self, caller: Caller, request: pb.RematchRequest) -> pb.RematchResponse:
        if request.labels and caller.actor.role != PLATFORM:
            raise Refusal(Reason.WRONG_ROLE, "Only a platform may label a rematch")
        old, reader = await self._old_match(caller, request)
        asker = reader.subject if reader.role == PLAYER else ""
        players = [chair.player for chair in old.people]
        new, _ = await offered_rematch(self._matches, caller, old)
        await self._seating.require_may_sit(caller, "rematch", asker, () if new else players)
        (erased,) = await self._matches.store.read(pseudonyms_in, caller.tenant, [summary(old)])
        for player in erased.keys() & players:
            raise unavailable(erased[player])
        new = new or await rematch(self._matches, caller, old, reader, request.labels)
        new = await self._waiting.check(caller, new)
        require_readable(new, reader)
        return pb.RematchResponse(match=Viewpoint(reader).summary(new))

    async def get_rematch(
        self, caller: Caller, request: pb.GetRematchRequest
    ) -> pb.GetRematchResponse:
        old, reader = await self._old_match(caller, request)
        offer, _ = await offered_rematch(self._matches, caller, old)
        if offer is None or not may_read(offer, reader):
            return pb.GetRematchResponse()
        return pb.GetRematchResponse(match=Viewpoint(reader).summary(offer))

    async def _old_match(
        self, caller: Caller, request: pb.RematchRequest | pb.GetRematchRequest
    ) -> tuple[Match, Actor]:
        """And who is asking: one of its players, or a platform for itself."""
        reader = caller.actor
        if reader.role != PLATFORM or request.player_id:
            reader = Actor(PLAYER, player_meant(caller, request.player_id))
        old = (await self._matches.reads.latest(caller, request.match_id)).match
        if reader.role == PLAYER:
            require_seat(old, reader.subject)
        return old, reader
