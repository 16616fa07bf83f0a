"""Changing and listing a player's friends."""

from collections.abc import Collection
from functools import partial

from sqlalchemy import Connection, delete, select

from kozyr.api.limits import RateLimit
from kozyr.api.request_checks import other_player, player_meant, require_platform
from kozyr.api.routes import admitted
from kozyr.features.accounts.revocations import require_not_revoked
from kozyr.features.accounts.tables import display_names
from kozyr.features.friends import friendships
from kozyr.features.friends.online import live_nodes, online_among
from kozyr.features.friends.tables import FRIEND, WITHDRAWN, friends, hidden, hidden_among
from kozyr.features.host import Host
from kozyr.features.tenants import Tenants
from kozyr.features.tenants.tables import policy_of
from kozyr.match.fields import check_size
from kozyr.match.model import PLAYING
from kozyr.match.times import milliseconds, timestamp
from kozyr.match.views.summary import is_private
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.projections import player_tag
from kozyr.runtime.scheduling import costs
from kozyr.store.log.changes import upsert
from kozyr.store.log.match_list import open_matches_tagged
from kozyr.v1 import friend_service_pb2 as pb
from kozyr.v1.match_pb2 import Match

REQUESTS_AT_ONCE, SECONDS_FOR_A_REQUEST = 20, 60


class FriendCalls:
    def __init__(self, host: Host, tenants: Tenants) -> None:
        self._host = host
        self._store = host.store
        self._tenants = tenants
        self._asking = RateLimit(
            1 / SECONDS_FOR_A_REQUEST, REQUESTS_AT_ONCE * SECONDS_FOR_A_REQUEST
        )

    @admitted(cost=costs.LIST)
    async def add_friend(
        self, caller: Caller, request: pb.AddFriendRequest
    ) -> pb.AddFriendResponse:
        player, other = await self._pair(caller, request)
        tenant, now = caller.tenant, self._host.time.now()

        def add(connection: Connection) -> pb.Friend.State.ValueType:
            require_not_revoked(connection, caller)
            on_ask = partial(self._asking.take, (tenant, player))
            return friendships.add(connection, tenant, player, other, now, on_ask)

        return pb.AddFriendResponse(state=await self._store.write(add))

    async def remove_friend(
        self, caller: Caller, request: pb.RemoveFriendRequest
    ) -> pb.RemoveFriendResponse:
        player, other = await self._pair(caller, request)
        await self._store.write(friendships.remove, caller.tenant, player, other)
        return pb.RemoveFriendResponse()

    @admitted(cost=costs.LIST)
    async def set_friends(
        self, caller: Caller, request: pb.SetFriendsRequest
    ) -> pb.SetFriendsResponse:
        require_platform(caller)
        player, now = player_meant(caller, request.player_id), self._host.time.now()
        check_size("friend_ids", len(request.friend_ids), friendships.MOST_FRIENDS, "entries")
        wanted = {other_player("friend_ids", each, player) for each in request.friend_ids}
        skipped = await self._store.write(friendships.replace, caller.tenant, player, wanted, now)
        return pb.SetFriendsResponse(skipped_ids=skipped)

    async def set_presence_hidden(
        self, caller: Caller, request: pb.SetPresenceHiddenRequest
    ) -> pb.SetPresenceHiddenResponse:
        row = {"tenant": caller.tenant, "player_id": player_meant(caller, request.player_id)}

        def change(connection: Connection) -> None:
            require_not_revoked(connection, caller)
            if request.hidden:
                connection.execute(upsert(connection, hidden).on_conflict_do_nothing(), row)
            else:
                connection.execute(delete(hidden).filter_by(**row))

        await self._store.write(change)
        return pb.SetPresenceHiddenResponse()

    @admitted(cost=costs.LIST)
    async def list_friends(
        self, caller: Caller, request: pb.ListFriendsRequest
    ) -> pb.ListFriendsResponse:
        player = player_meant(caller, request.player_id)
        listed = await self._store.read(_list, caller.tenant, player, live_nodes(self._host))
        await self._host.matches.scheduler.turn(caller, len(listed.friends) * costs.STREAM_MESSAGE)
        return listed

    async def _pair(
        self, caller: Caller, request: pb.AddFriendRequest | pb.RemoveFriendRequest
    ) -> tuple[str, str]:
        player = player_meant(caller, request.player_id)
        await self._tenants.require_not_reserved(caller, "befriend")
        return player, other_player("friend_id", request.friend_id, player)


def _list(
    connection: Connection, tenant: str, player: str, nodes: Collection[str]
) -> pb.ListFriendsResponse:
    own = select(*friends.c["state", "friend_id", "since"]).filter_by(
        tenant=tenant, player_id=player
    )
    rows = sorted(connection.execute(own.where(friends.c.state != WITHDRAWN)))
    ids = [other for _, other, _ in rows]
    names, hiding = (
        display_names(connection, tenant, ids),
        hidden_among(connection, tenant, [player, *ids]),
    )
    visible = {other for state, other, _ in rows if state == FRIEND} - hiding
    here = online_among(connection, tenant, visible, nodes)
    playing = _matches_of(connection, tenant, visible)
    response = pb.ListFriendsResponse(presence_hidden=player in hiding)
    for state, other, since in rows:
        response.friends.add(
            player_id=other,
            display_name=names.get(other),
            state=state,
            since_time=timestamp(since),
            online=other in here,
            playing=other in playing,
            match_id=playing.get(other),
        )
    return response


def _matches_of(connection: Connection, tenant: str, players: Collection[str]) -> dict[str, str]:
    """Those who are playing, each with their newest match that others may watch, if any."""
    tags, found = list(map(player_tag, players)), dict[str, str]()
    listed = map(Match.FromString, open_matches_tagged(connection, tenant, tags, at_least=1))
    running = [match for match in listed if match.status == PLAYING]
    may_tell = running and not policy_of(connection, tenant).private_history
    for match in sorted(running, key=lambda match: milliseconds(match.start_time)):
        watchable = match.match_id if may_tell and not is_private(match.settings) else ""
        for seat in match.seats:
            if seat.player_id in players and not (seat.bot or seat.quit):
                found[seat.player_id] = watchable or found.get(seat.player_id, "")
    return found
