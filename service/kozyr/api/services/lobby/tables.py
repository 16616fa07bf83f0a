"""Open tables, waiting matches and rematches."""

from collections.abc import Awaitable, Callable
from functools import partial

from kozyr.api.auth.access import Viewpoint
from kozyr.api.routes import admitted
from kozyr.api.services.paging import page_size, page_token, place_in
from kozyr.api.services.request_checks import check_game, player_meant
from kozyr.core.refusals import UNREADABLE, Reason, Refusal
from kozyr.match.commands.playing import require_seat
from kozyr.match.model import PLATFORM, PLAYER, PLAYING, WAITING, Actor, Match
from kozyr.match.views.summary import shown_to
from kozyr.platform.lobby.invitations import require_not_blocked
from kozyr.platform.lobby.lobby_matches import offered_rematch, rematch
from kozyr.platform.lobby.policies import Policies
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.matches.projections import player_tag
from kozyr.runtime.scheduling import costs
from kozyr.store.log.match_list import Place, Search, find
from kozyr.v1 import lobby_service_pb2 as pb
from kozyr.v1 import match_pb2

LOOKED_AT = 500  # matches, for one page

# Gives a listed match as the caller is to see it, or None to leave it out.
Sieve = Callable[[match_pb2.Match], Awaitable[match_pb2.Match | None]]


class Lobby:
    def __init__(self, matches: Matches, policies: Policies) -> None:
        self._matches = matches
        self._store = matches.store
        self._policies = policies

    @admitted(cost=costs.LIST)
    async def list_open_tables(
        self, caller: Caller, request: pb.ListOpenTablesRequest
    ) -> pb.ListOpenTablesResponse:
        async def if_open(listed: match_pb2.Match) -> match_pb2.Match | None:
            has_room = any(not seat.player_id for seat in listed.seats)
            return (
                shown_to(caller.actor, listed)
                if has_room and not listed.settings.invite_only
                else None
            )

        check_game(request.game)
        search = Search(caller.tenant, game=request.game, statuses=[WAITING])
        matches, token = await self._page(request, search, if_open)
        return pb.ListOpenTablesResponse(matches=matches, next_page_token=token)

    @admitted(cost=costs.LIST)
    async def list_waiting_matches(
        self, caller: Caller, request: pb.ListWaitingMatchesRequest
    ) -> pb.ListWaitingMatchesResponse:
        player = player_meant(caller, request.player_id)

        async def if_waiting(listed: match_pb2.Match) -> match_pb2.Match | None:
            await self._matches.scheduler.turn(caller, costs.SESSION_COMMAND)
            try:
                match = (await self._matches.reads.latest(caller, listed.match_id)).match
            except Refusal as refusal:
                if refusal.reason not in UNREADABLE:
                    raise
                return None
            return (
                Viewpoint(Actor(PLAYER, player)).summary(match)
                if _waits_on(match, player)
                else None
            )

        search = Search(
            caller.tenant, statuses=[WAITING, PLAYING], tags=[player_tag(player)], sees_all=True
        )
        matches, token = await self._page(request, search, if_waiting)
        return pb.ListWaitingMatchesResponse(matches=matches, next_page_token=token)

    async def _page(
        self,
        request: pb.ListOpenTablesRequest | pb.ListWaitingMatchesRequest,
        search: Search,
        sieve: Sieve,
    ) -> tuple[list[match_pb2.Match], str]:
        size = page_size(request.page_size, default=50, most=200)
        raw = place_in(request, request.page_token, size=22)
        after = Place(int.from_bytes(raw[:6]), raw[6:]) if raw else None
        found = await self._store.read(
            partial(find, search=search, limit=LOOKED_AT + 1, after=after)
        )
        kept: list[match_pb2.Match] = []
        for count, (place, summary) in enumerate(found, 1):
            if (match := await sieve(match_pb2.Match.FromString(summary))) is not None:
                kept.append(match)
            if count < len(found) and (len(kept) == size or count == LOOKED_AT):
                return kept, page_token(request, place.created_at.to_bytes(6) + place.match_id)
        return kept, ""

    @admitted(starts_a_match=True)
    async def rematch(self, caller: Caller, request: pb.RematchRequest) -> pb.RematchResponse:
        if request.labels and caller.actor.role != PLATFORM:
            raise Refusal(Reason.WRONG_ROLE, "Only a platform may label a rematch")
        old, reader = await self._old_match(caller, request)
        await self._policies.check(caller.tenant, caller.actor, "rematch", request.player_id)
        if reader.role == PLAYER:
            others = [chair.player for chair in old.people]
            await self._store.read(
                partial(require_not_blocked, tenant=caller.tenant, player=reader.subject, by=others)
            )
        new = await rematch(self._matches, caller, old, reader.subject, request.labels)
        return pb.RematchResponse(match=Viewpoint(reader).summary(new))

    async def get_rematch(
        self, caller: Caller, request: pb.GetRematchRequest
    ) -> pb.GetRematchResponse:
        old, reader = await self._old_match(caller, request)
        offer, _ = await offered_rematch(self._matches, caller, old)
        return pb.GetRematchResponse(match=Viewpoint(reader).summary(offer) if offer else None)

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


def _waits_on(match: Match, player: str) -> bool:
    if match.status == WAITING:
        return match.keeps_seat_for(player)
    seat = match.seat_of(player)
    return seat is not None and seat in match.waiting_on and not match.chairs[seat].quit
