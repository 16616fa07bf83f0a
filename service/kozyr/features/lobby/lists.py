"""Finding matches: any, the open tables, and those that wait on a player."""

import re
from collections.abc import Awaitable, Callable, Sequence
from math import ceil

from google.protobuf.message import Message

from kozyr.api.auth.access import Viewpoint
from kozyr.api.paging import page_size, page_token, place_in
from kozyr.api.request_checks import check_game, creation_period, player_meant
from kozyr.api.routes import admitted
from kozyr.core.refusals import UNREADABLE, Refusal
from kozyr.features.accounts.tables import without_erased_players
from kozyr.features.host import Host
from kozyr.features.moderation.tables import kept_from
from kozyr.features.tenants import Tenants
from kozyr.match.fields import check_id, check_labels, check_size, invalid
from kozyr.match.model import (
    ABORTED,
    AUDITOR,
    FINISHED,
    PLATFORM,
    PLAYER,
    PLAYING,
    WAITING,
    Actor,
    Match,
)
from kozyr.match.old_entries import stored_summary
from kozyr.match.times import milliseconds
from kozyr.match.views.summary import shown_to
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.projections import (
    DECLINED_REMATCH_TAG,
    host_tag,
    label_tag,
    open_matches_of,
    player_tag,
    public_label_tag,
)
from kozyr.runtime.scheduling import costs
from kozyr.store.log.match_list import Place, Search, find_page, places_by_prefix
from kozyr.v1 import lobby_service_pb2 as pb
from kozyr.v1 import match_pb2
from kozyr.v1.match_service_pb2 import ListMatchesRequest, ListMatchesResponse

PLAYERS_IN_A_FILTER = 9

LOOKED_AT, BATCH = 500, 50  # matches, for one page and in one query
OPEN = (WAITING, PLAYING)

# Gives a listed match as the caller is to see it, or None to leave it out.
Sieve = Callable[[match_pb2.Match], Awaitable[match_pb2.Match | None]]


class MatchLists:
    def __init__(self, host: Host, tenants: Tenants) -> None:
        self._matches = host.matches
        self._store = host.store
        self._tenants = tenants

    @admitted(cost=costs.LIST)
    async def list_matches(
        self, caller: Caller, request: ListMatchesRequest
    ) -> ListMatchesResponse:
        searches = [_search(caller, request)]
        if caller.actor.role == PLAYER:
            searches = await self._for_a_player(searches[0], request)
        if request.match_id_prefix:
            places = await self._store.read(places_by_prefix, request.match_id_prefix, BATCH)
            searches = [search._replace(only_at=place) for search in searches for place in places]

        async def shown(listed: match_pb2.Match) -> match_pb2.Match:
            is_earlier = milliseconds(listed.create_time) < self._matches.deployment.held_before
            listed.held = is_earlier and not listed.HasField("result")
            return shown_to(caller.actor, listed)

        matches, token = await self._page(request, searches, shown)
        return ListMatchesResponse(matches=matches, next_page_token=token)

    async def _for_a_player(self, search: Search, request: ListMatchesRequest) -> list[Search]:
        """Takes out what the tenant keeps from those who were not in a match."""
        for_strangers = [without_erased_players(player_tag(""))]
        search = search._replace(for_strangers=for_strangers, without_tag=DECLINED_REMATCH_TAG)
        if not (await self._tenants.policy(search.tenant)).private_history:
            return [search]
        own = [search._replace(tags=[tag, *search.tags]) for tag in search.invited_by_tags]
        statuses = [each for each in OPEN if each in (search.statuses or OPEN)]
        public = search._replace(statuses=statuses)
        return [*own, public] if statuses and not request.player_ids else own

    @admitted(cost=costs.LIST)
    async def list_open_tables(
        self, caller: Caller, request: pb.ListOpenTablesRequest
    ) -> pb.ListOpenTablesResponse:
        role, player = caller.actor
        avoided = (
            await self._store.read(kept_from, caller.tenant, player) if role == PLAYER else set()
        )

        async def if_open(listed: match_pb2.Match) -> match_pb2.Match | None:
            if listed.settings.invite_only or all(seat.player_id for seat in listed.seats):
                return None
            there = {
                listed.new_host_id or listed.settings.host_id,
                *(s.player_id for s in listed.seats),
            }
            return (
                shown_to(caller.actor, listed)
                if player in there or avoided.isdisjoint(there)
                else None
            )

        check_game(request.game)
        search = Search(caller.tenant, game=request.game, statuses=[WAITING])
        matches, token = await self._page(request, [search], if_open)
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

        search = open_matches_of(caller.tenant, player)
        matches, token = await self._page(request, [search], if_waiting)
        return pb.ListWaitingMatchesResponse(matches=matches, next_page_token=token)

    async def _page(
        self,
        request: pb.ListOpenTablesRequest | pb.ListWaitingMatchesRequest | ListMatchesRequest,
        searches: Sequence[Search],
        sieve: Sieve,
    ) -> tuple[list[match_pb2.Match], str]:
        size = page_size(request.page_size, default=50, most=200)
        raw = place_in(request, request.page_token, size=22)
        after = Place(int.from_bytes(raw[:6]), raw[6:]) if raw else None
        searches, batch = [part for each in searches for part in _by_index(each)], max(size, BATCH)
        kept: list[match_pb2.Match] = []
        for _ in range(ceil(LOOKED_AT / batch)):
            found, following = await self._store.read(find_page, searches, batch, after)
            for place, summary in found:
                if len(kept) == size:
                    return kept, _token(request, after)
                if (match := await sieve(stored_summary(summary))) is not None:
                    kept.append(match)
                after = place
            after = following
            if after is None or len(kept) == size or len(found) < batch:
                break
        return kept, _token(request, after)


def _token(request: Message, after: Place | None) -> str:
    return page_token(request, after.created_at.to_bytes(6) + after.match_id) if after else ""


def _by_index(search: Search) -> list[Search]:
    """The same search, in parts that need not pass over the matches that are over."""
    if not search.statuses or not set(search.statuses) <= set(OPEN):
        return [search]
    if search.tags:
        return [search._replace(only_open=True)]
    return [search._replace(statuses=[status]) for status in search.statuses]


def _waits_on(match: Match, player: str) -> bool:
    if match.status == WAITING:
        return match.keeps_seat_for(player) or player in match.seeds_due_from
    seat = match.seat_of(player)
    return seat is not None and seat in match.waiting_on and not match.chairs[seat].quit


def _search(caller: Caller, request: ListMatchesRequest) -> Search:
    _check_filters(request)
    role, subject = caller.actor
    since, before = creation_period(request)
    labels = [label_tag(*label) for label in sorted(request.labels.items())]
    public_labels = [public_label_tag(*label) for label in sorted(request.public_labels.items())]
    return Search(
        caller.tenant,
        game=request.game,
        statuses=sorted(set(request.statuses)),
        endings=sorted(set(request.endings)),
        tags=[*labels, *public_labels, *map(player_tag, request.player_ids)],
        # A filter must not let a player guess at a platform's labels.
        creator_role=PLAYER if labels and role == PLAYER else None,
        created_from=since,
        created_before=before,
        sees_all=role == PLATFORM,
        invited_by_tags=[player_tag(subject), host_tag(subject)] if role == PLAYER else [],
        invited_by_statuses=[FINISHED, ABORTED] if role == AUDITOR else [],
    )


def _check_filters(request: ListMatchesRequest) -> None:
    check_game(request.game)
    if not set(request.statuses) <= set(match_pb2.Status.values()):
        raise invalid("statuses", "has an unknown value")
    if not set(request.endings) <= set(match_pb2.Ending.values()):
        raise invalid("endings", "has an unknown value")
    if not re.fullmatch("([0-9a-fA-F]{8,32})?", request.match_id_prefix):
        raise invalid("match_id_prefix", "must be 8 to 32 hex digits")
    check_labels(request.labels)
    check_labels(request.public_labels, "public_labels")
    check_size("player_ids", len(request.player_ids), PLAYERS_IN_A_FILTER, "entries")
    for player in request.player_ids:
        check_id("player_ids", player)
