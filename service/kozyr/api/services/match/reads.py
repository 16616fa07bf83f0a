"""The Match service's reads."""

from functools import partial

from sqlalchemy import false

from kozyr.api.auth.access import match_meant, viewpoint_of
from kozyr.api.limits import Allowances
from kozyr.api.routes import admitted
from kozyr.api.services.paging import page_size, page_token, place_in
from kozyr.api.services.request_checks import creation_period
from kozyr.core.moves import not_your_turn
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import either
from kozyr.games import GAMES
from kozyr.match.commands.decide import acting_for
from kozyr.match.commands.playing import (
    no_such_version,
    require_not_gone,
    require_playing,
    require_seat,
)
from kozyr.match.encoder.updates import update_for
from kozyr.match.fields import check_id, check_labels, check_size, invalid
from kozyr.match.model import ABORTED, AUDITOR, FINISHED, PLATFORM, PLAYER
from kozyr.match.old_entries import stored_summary
from kozyr.match.times import milliseconds
from kozyr.match.views.summary import shown_to
from kozyr.match.views.updates import as_held
from kozyr.platform.lobby.policies import Policies, Tenant
from kozyr.runtime.callers import Caller
from kozyr.runtime.clocks.bot_seats import BotSeats
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.matches.projections import (
    DECLINED_REMATCH_TAG,
    host_tag,
    label_tag,
    player_tag,
    public_label_tag,
)
from kozyr.runtime.scheduling import costs
from kozyr.store.log.match_list import IS_OPEN, Place, Search, find
from kozyr.store.platform.players import without_erased_players
from kozyr.v1 import match_pb2
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.settings_pb2 import BotLevel

PLAYERS_IN_A_FILTER = 9


class MatchReads:
    def __init__(
        self, matches: Matches, bots: BotSeats, allowances: Allowances, policies: Policies
    ) -> None:
        self._policies = policies
        self._matches = matches
        self._store = matches.store
        self._bots = bots
        self._allowances = allowances

    async def get_match(self, caller: Caller, request: pb.GetMatchRequest) -> pb.GetMatchResponse:
        code = request.invite_code
        match_id = await match_meant(self._store, caller, request.match_id, code)
        history = await self._matches.reads.history(caller, match_id)
        version = history.latest
        viewpoint = viewpoint_of(
            caller, version.match, request.player_id, request.perspective, code
        )
        await self._policies.require_history_open(version.match, viewpoint.reader)
        if request.HasField("version"):
            if not 1 <= request.version <= version.number:
                raise no_such_version(request.version, version.match)
            self._allowances.take_replay(caller, version.number)
            version = await history.at(request.version)
        update = update_for(version, viewpoint.viewer(version.match), self._matches.time.now())
        response = pb.GetMatchResponse(match=viewpoint.summary(version.match), update=update)
        if version is history.latest and self._matches.interruptions.is_held(version.match):
            response.match.held = True
            as_held(response.update)
        return response

    async def get_hint(self, caller: Caller, request: pb.GetHintRequest) -> pb.GetHintResponse:
        player = acting_for(caller.actor, request.player_id)
        if request.level not in BotLevel.values():
            raise invalid("level", "is not a bot's level")
        match = (await self._matches.reads.latest(caller, request.match_id)).match
        seat = require_seat(match, player)
        if not match.terms.settings.hints:
            raise Refusal(Reason.HINTS_OFF, "This table does not allow hints")
        require_playing(match)
        require_not_gone(match, seat)
        if seat not in match.waiting_on:
            raise not_your_turn()
        move = await self._bots.choose(match, seat, request.level)
        return pb.GetHintResponse(move=move, version=match.version)

    @admitted(cost=costs.LIST)
    async def list_matches(
        self, caller: Caller, request: pb.ListMatchesRequest
    ) -> pb.ListMatchesResponse:
        size = page_size(request.page_size, default=50, most=200)
        raw = place_in(request, request.page_token, size=22)
        after = Place(int.from_bytes(raw[:6]), raw[6:]) if raw else None
        search = _search(caller, request)
        if caller.actor.role == PLAYER:
            search = _for_a_player(search, request, await self._policies.of(caller.tenant))
        found = await self._store.read(partial(find, search=search, limit=size + 1, after=after))
        response = pb.ListMatchesResponse(
            matches=[shown_to(caller.actor, stored_summary(row)) for _, row in found[:size]]
        )
        for match in response.matches:
            is_earlier = milliseconds(match.create_time) < self._matches.deployment.held_before
            match.held = is_earlier and not match.HasField("result")
        if len(found) > size:
            last = found[size - 1][0]
            response.next_page_token = page_token(
                request, last.created_at.to_bytes(6) + last.match_id
            )
        return response


def _search(caller: Caller, request: pb.ListMatchesRequest) -> Search:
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


def _for_a_player(search: Search, request: pb.ListMatchesRequest, tenant: Tenant) -> Search:
    """Takes out what the tenant keeps from those who were not in a match."""
    for_strangers = [without_erased_players(player_tag(""))] if tenant.has_erased else []
    if tenant.policy.private_history:
        for_strangers.append(false() if request.player_ids else IS_OPEN)
    return search._replace(for_strangers=for_strangers, without_tag=DECLINED_REMATCH_TAG)


def _check_filters(request: pb.ListMatchesRequest) -> None:
    if request.game and request.game not in GAMES:
        raise invalid("game", f"must be {either(GAMES)}")
    if not set(request.statuses) <= set(match_pb2.Status.values()):
        raise invalid("statuses", "has an unknown value")
    if not set(request.endings) <= set(match_pb2.Ending.values()):
        raise invalid("endings", "has an unknown value")
    check_labels(request.labels)
    check_labels(request.public_labels, "public_labels")
    check_size("player_ids", len(request.player_ids), PLAYERS_IN_A_FILTER, "entries")
    for player in request.player_ids:
        check_id("player_ids", player)
