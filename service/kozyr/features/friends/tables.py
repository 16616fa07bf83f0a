"""Friendships and requests, who is online, and who hides that."""

from collections.abc import Collection

from sqlalchemy import BigInteger, Column, Connection, Index, SmallInteger, Text, select, text

from kozyr.features.player_data import PlayerData, feature_table
from kozyr.store.log.tables import partial_index
from kozyr.v1.friend_service_pb2 import Friend

FRIEND, SENT = Friend.STATE_FRIEND, Friend.STATE_REQUEST_SENT
RECEIVED = Friend.STATE_REQUEST_RECEIVED
# A request that was declined, and then taken back. It is not shown, and stops a new one.
WITHDRAWN = Friend.State.ValueType(100)
IS_REQUEST = text(f"state > {FRIEND}")

# Each player's own list, so a pair has two rows. A declined request has only its sender's.
friends = feature_table(
    "friends",
    PlayerData(["player_id", "friend_id"]),
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("friend_id", Text, primary_key=True),
    Column("state", SmallInteger, nullable=False),
    Column("since", BigInteger, nullable=False),
    Index("friends_by_friend", "tenant", "friend_id"),
    partial_index("friend_requests_by_age", "since", where=IS_REQUEST),
)

online = feature_table(
    "online_players",
    PlayerData(["player_id"]),
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("node", Text, primary_key=True),
)

hidden = feature_table(
    "hidden_players",
    PlayerData(["player_id"]),
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
)


def friends_of(connection: Connection, tenant: str, player: str) -> list[str]:
    own = friends.c.tenant == tenant, friends.c.player_id == player, friends.c.state == FRIEND
    return list(connection.scalars(select(friends.c.friend_id).where(*own)))


def friendships_among(
    connection: Connection, tenant: str, players: Collection[str]
) -> set[tuple[str, str]]:
    """Each in both orders."""
    query = select(friends.c.player_id, friends.c.friend_id).where(
        friends.c.tenant == tenant, friends.c.player_id.in_(players), friends.c.state == FRIEND
    )
    return {(one, other) for one, other in connection.execute(query) if other in players}


def hidden_among(connection: Connection, tenant: str, players: Collection[str]) -> set[str]:
    theirs = hidden.c.tenant == tenant, hidden.c.player_id.in_(players)
    return set(connection.scalars(select(hidden.c.player_id).where(*theirs)))
