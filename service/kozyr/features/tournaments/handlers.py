"""Creating and cancelling a tournament, and joining and leaving it."""

import secrets
from collections.abc import Callable, Set
from contextlib import suppress
from typing import TypeVar

from sqlalchemy import Connection, and_, func, select

from kozyr.api.request_checks import player_meant, require_platform
from kozyr.api.routes import admitted
from kozyr.core.refusals import Reason, Refusal, limit_reached
from kozyr.core.text import excerpt
from kozyr.features.accounts.revocations import require_not_revoked
from kozyr.features.feed.sequencer import Sequencer
from kozyr.features.host import Host
from kozyr.features.moderation.suspensions import require_not_suspended
from kozyr.features.tenants.policy import require_open_to_players
from kozyr.features.tenants.tables import policy_of
from kozyr.features.tournaments import signing_up, tables
from kozyr.features.tournaments.model import RUNNING, as_entrant
from kozyr.features.tournaments.stored import StoredTournament, create
from kozyr.features.tournaments.tables import IS_OPEN, tournaments
from kozyr.features.tournaments.terms import completed, next_start
from kozyr.match.commands.creation import match_id_for
from kozyr.match.commands.signatures import signed_play_required
from kozyr.match.fields import check_id, check_request_id, check_size
from kozyr.match.model import PLATFORM, PLAYER, TOURNAMENTS, WAITING, CommandEnvelope, Match
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.sweeps import settle
from kozyr.runtime.scheduling import costs
from kozyr.store.locks import Lock, take_lock
from kozyr.v1 import tournament_service_pb2 as pb
from kozyr.v1.log_pb2 import Command
from kozyr.v1.tournament_pb2 import Entrant, Tournament, TournamentTerms

T = TypeVar("T")

# Of those that are not over. Players' are counted apart, so they cannot crowd the platform's out.
MOST_OF_A_PLATFORM, MOST_OF_ALL_PLAYERS, MOST_OF_A_PLAYER = 500, 100, 3
MOST_PARTNERS = 8


class TournamentCalls:
    def __init__(self, host: Host, sequencer: Sequencer) -> None:
        self._store = host.store
        self._matches = host.matches
        self._time = host.time
        self._sequencer = sequencer

    @admitted(cost=costs.LIST, starts_a_match=True)
    async def create_tournament(
        self, caller: Caller, request: pb.CreateTournamentRequest
    ) -> pb.CreateTournamentResponse:
        if caller.actor.role != PLAYER:
            require_platform(caller)
        check_request_id(request.request_id)
        terms, request_id = completed(request.terms, caller.actor), request.request_id
        created = await self._store.write(
            _create, caller, request_id or secrets.token_urlsafe(12), terms, self._time.now()
        )
        await self._sequencer.catch_up()  # only what is in the feed is missed after a failover
        return pb.CreateTournamentResponse(tournament=created)

    @admitted(cost=costs.LIST)
    async def cancel_tournament(
        self, caller: Caller, request: pb.CancelTournamentRequest
    ) -> pb.CancelTournamentResponse:
        def cancel(stored: StoredTournament) -> tuple[Tournament, set[str]]:
            _require_may_cancel(caller, stored.summary)
            match_ids = {team.match_id for team in stored.teams().values()}
            if not stored.is_over:
                if stored.summary.status != RUNNING and not request.stop_series:
                    stored.schedule_next()
                stored.end(Tournament.CANCEL_CAUSE_CALLED_OFF)
            if request.stop_series and stored.summary.series_id:
                _stop_series(stored)
            return stored.summary, match_ids

        cancelled, match_ids = await self._change(caller, request.tournament_id, cancel)
        await self._call_off(caller, match_ids, "The tournament was cancelled")
        return pb.CancelTournamentResponse(tournament=cancelled)

    @admitted(cost=costs.LIST, starts_a_match=True)
    async def join_tournament(
        self, caller: Caller, request: pb.JoinTournamentRequest
    ) -> pb.JoinTournamentResponse:
        player, partners = player_meant(caller, request.player_id), list(request.partner_ids)
        check_size("partner_ids", len(partners), MOST_PARTNERS, "entries")
        for partner in partners:
            check_id("partner_ids", partner)

        def join(stored: StoredTournament) -> Entrant:
            if caller.actor.role == PLAYER:
                require_open_to_players(policy_of(stored.connection, caller.tenant), "join")
            if stored.terms.signed_play and not request.can_sign:
                raise signed_play_required("set can_sign")
            return as_entrant(signing_up.join(stored, player, partners))

        entrant = await self._change(caller, request.tournament_id, join)
        return pb.JoinTournamentResponse(entrant=entrant)

    @admitted(cost=costs.LIST)
    async def leave_tournament(
        self, caller: Caller, request: pb.LeaveTournamentRequest
    ) -> pb.LeaveTournamentResponse:
        player = player_meant(caller, request.player_id)
        if request.disqualify:
            require_platform(caller)

        def leave(stored: StoredTournament) -> str:
            if caller.actor.role == PLAYER:
                require_open_to_players(policy_of(stored.connection, caller.tenant), "leave")
            if request.disqualify:
                return signing_up.disqualify(stored, player)
            return signing_up.leave(stored, player, for_good=False)

        match_id = await self._change(caller, request.tournament_id, leave)
        await self._call_off(caller, {match_id}, "A player has left the tournament")
        return pb.LeaveTournamentResponse()

    async def _call_off(self, caller: Caller, match_ids: Set[str], reason: str) -> None:
        """Those that still wait. One that is not even created yet has to lapse."""

        async def if_waiting(match: Match) -> CommandEnvelope | None:
            abort = CommandEnvelope(TOURNAMENTS, Command(abort=Command.Abort(reason=reason)))
            return abort if match.status == WAITING else None

        for match_id in match_ids - {""}:
            await self._matches.scheduler.turn(caller, costs.UNARY_MOVE)
            with suppress(Refusal):
                match = (await self._matches.reads.latest(caller, match_id)).match
                await settle(self._matches, caller, match, if_waiting)

    async def _change(
        self, caller: Caller, tournament_id: str, change: Callable[[StoredTournament], T]
    ) -> T:
        now = self._time.now()

        def write(connection: Connection) -> T:
            stored = StoredTournament(connection, caller.tenant, tournament_id, caller.actor, now)
            require_not_revoked(connection, caller)
            result = change(stored)
            stored.save()
            return result

        result = await self._store.write(write)
        await self._sequencer.catch_up()
        return result


def _create(
    connection: Connection, caller: Caller, request_id: str, terms: TournamentTerms, now: int
) -> Tournament:
    take_lock(connection, Lock.FEED)
    tenant, creator = caller.tenant, caller.actor
    tournament_id = match_id_for(tenant, creator, f"\ttournament/{request_id}")  # no match has it
    for earlier in tables.summaries(connection, tables.of(tournaments, tenant, tournament_id)):
        if earlier.terms != terms:
            sentence = 'The request id "{request}" was already used for a different tournament'
            raise Refusal(Reason.REQUEST_ID_REUSED, sentence, request=excerpt(request_id))
        return earlier
    by = tournaments.c.creator_id
    limits = [("open tournaments of the platform", by == "", MOST_OF_A_PLATFORM)]
    if creator.role == PLAYER:
        if not policy_of(connection, tenant).allow_player_tournaments:
            raise Refusal(
                Reason.RESERVED_TO_PLATFORM,
                "Only the platform may {action}",
                action="create a tournament",
            )
        require_not_revoked(connection, caller)
        require_not_suspended(connection, tenant, creator.subject)
        limits = [
            ("open tournaments of one player", by == creator.subject, MOST_OF_A_PLAYER),
            ("open tournaments of players", by != "", MOST_OF_ALL_PLAYERS),
        ]
    for what, whose, most in limits:
        counting = select(func.count()).where(tournaments.c.tenant == tenant, IS_OPEN, whose)
        if (connection.scalar(counting) or 0) >= most:
            raise limit_reached(what, most, retry_after=3600)
    return create(connection, tenant, tournament_id, terms, creator, next_start(terms, now), now)


def _require_may_cancel(caller: Caller, summary: Tournament) -> None:
    if caller.actor.role == PLATFORM:
        return
    if caller.actor != (summary.creator.role, summary.creator.subject):
        raise Refusal(Reason.NOT_HOST, "Only its creator or the platform may cancel a tournament")
    if summary.status == RUNNING:
        sentence = "The tournament has started, so only the platform may cancel it"
        raise Refusal(Reason.TOURNAMENT_CLOSED, sentence)


def _stop_series(first: StoredTournament) -> None:
    connection, tenant = first.connection, first.tenant
    others = tournaments.c.tenant == tenant, tournaments.c.tournament_id != first.id
    for other in tables.summaries(connection, *others, and_(IS_OPEN)):
        if other.series_id == first.summary.series_id and other.status != RUNNING:
            later = StoredTournament(
                connection, tenant, other.tournament_id, first.actor, first.now
            )
            later.end(Tournament.CANCEL_CAUSE_CALLED_OFF)
            later.save()
