"""Statistics, history and the leaderboard."""

import struct

from sqlalchemy import Connection

from kozyr.api.paging import page_size, page_token, place_in
from kozyr.api.request_checks import check_game, player_meant
from kozyr.api.routes import admitted
from kozyr.features.accounts.tables import display_names, is_erased
from kozyr.features.feed.sequencer import Sequencer
from kozyr.features.friends.tables import friends_of
from kozyr.features.moderation.tables import suspension_of
from kozyr.features.ratings import rerating, tables
from kozyr.features.ratings.first_rules import verdicts
from kozyr.features.ratings.leaderboard import Leaderboard, Line
from kozyr.features.ratings.ranks import Ranks
from kozyr.features.ratings.tables import UNIT, Ladder, Place, Played, Skill, Standing
from kozyr.features.tenants import Tenants
from kozyr.features.tenants.handlers import NAME_BYTES
from kozyr.games import GAMES
from kozyr.match.fields import ID_BYTES, check_id, check_text, invalid
from kozyr.match.model import AUDITOR, PLAYER, Actor
from kozyr.match.old_entries import stored_summary
from kozyr.match.views.summary import shown_to
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.loading import well_formed
from kozyr.runtime.scheduling import costs
from kozyr.store.store import Store
from kozyr.v1 import player_service_pb2 as pb
from kozyr.v1.match_pb2 import Match

_PLACE = struct.Struct(">iq")  # a leaderboard's page token: a rank, a `rank_key`, and then a player


class RatingCalls:
    """Each call first waits for the feed, so that a match which has just ended is counted."""

    def __init__(self, store: Store, sequencer: Sequencer, tenants: Tenants, ranks: Ranks) -> None:
        self._ranks = ranks
        self._tenants = tenants
        self._store = store
        self._sequencer = sequencer

    async def get_player(
        self, caller: Caller, request: pb.GetPlayerRequest
    ) -> pb.GetPlayerResponse:
        tenant, is_player = caller.tenant, caller.actor.role == PLAYER
        player = request.player_id or (caller.actor.subject if is_player else "")
        check_id("player_id", player)
        may_know = not is_player or player == caller.actor.subject
        ladder = await self._ladder(tenant, request, game="")

        def read(connection: Connection) -> pb.Player:
            is_hidden = not may_know and is_erased(connection, tenant, player)
            found = {} if is_hidden else tables.standings_of(connection, tenant, [player])
            stats = {
                game: found.get((player, ladder._replace(game=game).key)) for game in sorted(GAMES)
            }
            known = pb.Player(
                player_id=player,
                display_name=display_names(connection, tenant, [player]).get(player, ""),
                stats=[_stats(game, own) for game, own in stats.items() if own and own.played],
                lifetime=_lifetime(found),
            )
            for own in known.stats:
                on = ladder._replace(game=own.game)
                for line in Leaderboard(tenant, on, established=False).of(connection, [player]):
                    own.rank = self._ranks.of(connection, tenant, on, line.place, False)
            if may_know and (suspension := suspension_of(connection, tenant, player)):
                known.suspended, known.suspension_reason = True, suspension.reason or ""
                if suspension.until is not None:
                    known.suspension_end_time.FromMilliseconds(suspension.until)
            return known

        await self._sequencer.catch_up()
        return pb.GetPlayerResponse(player=await self._store.read(read))

    @admitted(cost=costs.LIST)
    async def list_history(
        self, caller: Caller, request: pb.ListHistoryRequest
    ) -> pb.ListHistoryResponse:
        if caller.actor.role == AUDITOR:
            player, reader = request.player_id, caller.actor
            check_id("player_id", player)
        else:
            player = player_meant(caller, request.player_id)
            reader = Actor(PLAYER, player)  # a platform gets what it can pass on
        check_game(request.game)
        match_id = request.match_id and well_formed(request.match_id)
        size = page_size(request.page_size, default=50, most=200)
        place = place_in(request, request.page_token, size=7)
        before = int.from_bytes(place) if place else None
        await self._sequencer.catch_up()
        is_behind = await self._store.read(rerating.is_behind, caller.tenant)
        found, following = await self._store.read(
            tables.history_of, caller.tenant, player, request.game, size, before, match_id
        )
        return pb.ListHistoryResponse(
            matches=[_played(row, shown_to(reader, stored_summary(each))) for row, each in found],
            next_page_token=page_token(request, following.to_bytes(7)) if following else "",
            rerating=is_behind,
        )

    @admitted(cost=costs.LIST)
    async def list_leaderboard(
        self, caller: Caller, request: pb.ListLeaderboardRequest
    ) -> pb.ListLeaderboardResponse:
        tenant, game = caller.tenant, request.game
        check_game(game, required=True)
        size = page_size(request.page_size, default=50, most=200)
        rank, after = _leaderboard_place(place_in(request, request.page_token))
        around, circle = request.around_player_id, request.friends_of_player_id
        if around and circle:
            raise invalid("around_player_id", "cannot be given with friends_of_player_id")
        check_text("around_player_id", around, ID_BYTES)
        circle = circle and player_meant(caller, circle)
        ladder, established = await self._ladder(tenant, request, game), request.without_provisional
        board = Leaderboard(tenant, ladder, established)

        def read(connection: Connection) -> tuple[int, list[Line], Place | None]:
            """How many lines are above the page, its own, and where the next begins."""
            if circle:
                lines = board.of(connection, [circle, *friends_of(connection, tenant, circle)])
                page = lines[rank : rank + size]
                return rank, page, page[-1].place if len(lines) > rank + size else None
            if after or not around:
                return rank, *board.page(connection, size, after)
            for own in board.of(connection, [around]):
                above = board.above(connection, (size - 1) // 2, own.place)
                first = self._ranks.of(connection, tenant, ladder, own.place, established) - len(
                    above
                )
                below, following = board.page(connection, size, own.place)
                page = [*above, own, *below]
                return (
                    first - 1,
                    page[:size],
                    page[size - 1].place if len(page) > size else following,
                )
            return 0, [], None

        await self._sequencer.catch_up()
        rank, lines, following = await self._store.read(read)
        names = await self._store.read(display_names, tenant, [line.player for line in lines])
        response = pb.ListLeaderboardResponse()
        for number, (player, standing) in enumerate(lines, rank + 1):
            name, stats = names.get(player, ""), _stats(game, standing, request.rated_only)
            response.entries.add(rank=number, player_id=player, display_name=name, stats=stats)
        if following:
            place = _PLACE.pack(rank + len(lines), following[0]) + following[1].encode()
            response.next_page_token = page_token(request, place)
        return response

    async def _ladder(
        self, tenant: str, request: pb.GetPlayerRequest | pb.ListLeaderboardRequest, game: str
    ) -> Ladder:
        """A pool that the policy no longer has keeps its ratings."""
        for field in ("season", "pool"):
            check_text(field, getattr(request, field), NAME_BYTES)
        policy = await self._tenants.policy(tenant)
        return Ladder(
            game, request.season if request.HasField("season") else policy.season, request.pool
        )


def _leaderboard_place(place: bytes | None) -> tuple[int, tuple[int, str] | None]:
    if place is None:
        return 0, None
    rank, value = _PLACE.unpack_from(place.ljust(_PLACE.size))
    player = place[_PLACE.size :].decode(errors="replace")
    if not (0 <= rank < 2**30 and abs(value) < 2**60 and player) or "\0" in player:
        raise invalid("page_token", "is not from a leaderboard")
    return rank, (value, player)


def _played(row: Played, match: Match) -> pb.PlayedMatch:
    item = pb.PlayedMatch(match=match)
    if match.voided:
        item.counted.rule = pb.Counted.RULE_VOIDED
        return item
    if row.counted:
        item.counted.ParseFromString(row.counted)
    elif row.player_id not in {match.seats[seat].player_id for seat in verdicts(match)}:
        item.counted.rule = pb.Counted.RULE_ABORTED
    if row.change is not None:
        item.rating_before.CopyFrom(_rating(row.change[0]))
        item.rating_after.CopyFrom(_rating(row.change[1]))
    return item


def _rating(skill: Skill) -> pb.Rating:
    return pb.Rating(value=skill.value / UNIT, mu=skill.mu / UNIT, sigma=skill.sigma / UNIT)


def _lifetime(standings: tables.Standings) -> list[pb.GameStats]:
    totals = {game: pb.GameStats(game=game) for game in sorted(GAMES)}
    for (_, ladder), standing in standings.items():
        if total := totals.get(ladder.partition("\n")[0]):
            for name in ("played", "won", "lost", "rated"):
                setattr(total, name, getattr(total, name) + getattr(standing, name))
    return [total for total in totals.values() if total.played]


def _stats(game: str, standing: Standing, rated_only: bool = False) -> pb.GameStats:
    played, won, lost, rated, *_ = standing
    if rated_only:
        played, won, lost = rated, standing.rated_won, standing.rated_lost
    rating = _rating(standing.skill)
    return pb.GameStats(game=game, played=played, won=won, lost=lost, rated=rated, rating=rating)
