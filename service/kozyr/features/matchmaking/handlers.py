"""The stream on which a player waits for a quick match."""

import secrets
from collections.abc import AsyncGenerator

from kozyr.api.auth.access import Viewpoint
from kozyr.api.request_checks import player_meant
from kozyr.api.routes import admitted
from kozyr.api.streams.quiet_stream import QuietStream
from kozyr.core.refusals import Reason, Refusal, limit_reached
from kozyr.features.feed import Feed
from kozyr.features.host import Host
from kozyr.features.lobby import Lobby
from kozyr.features.matchmaking.bookings import booked_match, quick_labels, quick_terms
from kozyr.features.matchmaking.queue import QuickMatches, Seeker
from kozyr.features.matchmaking.tables import Ticket
from kozyr.features.ratings.tables import Ladder, Standing, standings_of
from kozyr.features.tenants.policy import departure_from, pool_in
from kozyr.games.wire import game_named_in
from kozyr.match.commands.signatures import signed_play_required
from kozyr.match.fields import check_request_id, invalid
from kozyr.match.model import PLAYER, Actor, Match
from kozyr.match.times import HOUR, milliseconds, timestamp
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.projections import open_matches_of
from kozyr.runtime.scheduling import costs
from kozyr.store.log.match_list import find
from kozyr.v1 import lobby_service_pb2 as pb
from kozyr.v1.settings_pb2 import BOT_LEVEL_NORMAL, BotLevel


class QuickMatchStreams:
    def __init__(self, host: Host, queue: QuickMatches, feed: Feed, lobby: Lobby) -> None:
        self._matches = host.matches
        self._streams = host.streams
        self._limits = host.limits
        self._queue = queue
        self._sequencer = feed.sequencer
        self._lobby = lobby

    @admitted(cost=costs.LIST, starts_a_match=True)
    async def quick_match(
        self, caller: Caller, request: pb.QuickMatchRequest
    ) -> AsyncGenerator[pb.QuickMatchResponse]:
        player = player_meant(caller, request.player_id)
        policy = (await self._lobby.seating.require_may_sit(caller, "quick_match", player)).policy
        stream = QuietStream()
        seeker = Seeker(
            await self._ticket(caller, player, request, policy), stream.alarm, stream.end
        )
        with self._streams.until_it_must_end(caller, stream.end), self._queue.seeking(seeker):
            while not seeker.queued:
                await stream.wait()
            queued = pb.QuickMatchResponse.Queued(queue_time=timestamp(seeker.ticket.queued_at))
            yield pb.QuickMatchResponse(queued=queued)
            while seeker.ticket.booking is None:
                if not await stream.wait():
                    yield pb.QuickMatchResponse(queued=queued)
        match = await self._booked(caller, seeker.ticket)
        yield pb.QuickMatchResponse(match=Viewpoint(Actor(PLAYER, player)).summary(match))

    async def cancel_quick_match(
        self, caller: Caller, request: pb.CancelQuickMatchRequest
    ) -> pb.CancelQuickMatchResponse:
        player, request_id = player_meant(caller, request.player_id), request.quick_match_request_id
        check_request_id(request_id)
        booked = await self._queue.cancel(caller, player, request_id)
        match = await self._booked(caller, booked) if booked else None
        if match is None or match.over:
            return pb.CancelQuickMatchResponse()
        return pb.CancelQuickMatchResponse(match=Viewpoint(Actor(PLAYER, player)).summary(match))

    async def _booked(self, caller: Caller, ticket: Ticket) -> Match:
        return await self._lobby.waiting.check(caller, await booked_match(self._matches, ticket))

    async def _ticket(
        self, caller: Caller, player: str, request: pb.QuickMatchRequest, policy: pb.TenantPolicy
    ) -> Ticket:
        check_request_id(request.request_id)
        pool = pool_in(policy, request.pool)
        terms = quick_terms(request, pool)
        if terms.signed_play and not request.can_sign:  # it would stand up whoever it met
            raise signed_play_required("set can_sign")
        own_pool = request.pool if pool.own_ratings else ""
        ladder = Ladder(game_named_in(terms.rules), policy.season, own_pool)
        bots_after = milliseconds(request.bots_after) if request.HasField("bots_after") else None
        if not 0 <= (bots_after or 0) <= HOUR:
            raise invalid("bots_after", "must be from 0 to 1 hour")
        if request.bot_level not in BotLevel.values():
            raise invalid("bot_level", "is not a bot's level")
        level = request.bot_level or pool.bot_level or BOT_LEVEL_NORMAL
        if field := departure_from(pool, terms, 0 if bots_after is None else level):
            sentence = 'The pool "{pool}" does not allow your choice of {field}'
            raise Refusal(Reason.INVALID_SETTINGS, sentence, pool=request.pool, field=field)
        if request.HasField("clock") and caller.actor.role == PLAYER:
            await self._check_open_matches(caller.tenant, player)
        await self._sequencer.catch_up()  # the match that has just ended counts too
        known = await self._matches.store.read(standings_of, caller.tenant, [player])
        return Ticket(
            caller.tenant,
            player,
            request.request_id or secrets.token_urlsafe(12),
            terms.SerializeToString(deterministic=True),
            bots_after,
            level,
            skill=known.get((player, ladder.key), Standing()).mu,
            queued_at=self._matches.time.now(),
            labels=quick_labels(request.pool, pool),
            direct=caller.actor.role == PLAYER,
        )

    async def _check_open_matches(self, tenant: str, player: str) -> None:
        """The default clock soon ends a match that was left, but a player's own may take days."""
        limit = self._limits.max_open_matches
        search = open_matches_of(tenant, player)
        if len(await self._matches.store.read(find, search, limit)) >= limit:
            raise limit_reached("open matches for one player", limit, retry_after=60)
