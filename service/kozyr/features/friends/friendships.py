"""Asking, accepting and parting. All of it takes one lock, so both lists always agree."""

from collections.abc import Callable, Collection, Iterator

from sqlalchemy import ColumnElement, Connection, delete, func, select, tuple_, update

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.features.friends.tables import (
    FRIEND,
    IS_REQUEST,
    RECEIVED,
    SENT,
    WITHDRAWN,
    friends,
    friends_of,
)
from kozyr.features.moderation.suspensions import require_not_suspended
from kozyr.features.moderation.tables import blocks_between
from kozyr.match.times import DAY
from kozyr.store.locks import Lock, put, take_lock
from kozyr.v1.friend_service_pb2 import Friend

MOST_FRIENDS, MOST_REQUESTS = 500, 100
REQUEST_LASTS = 30 * DAY


def add(
    connection: Connection,
    tenant: str,
    player: str,
    other: str,
    now: int,
    on_ask: Callable[[], None],
) -> Friend.State.ValueType:
    """`on_ask` may refuse a request that is new."""
    take_lock(connection, Lock.FRIENDS)
    own, theirs = (
        _state(connection, tenant, player, other),
        _state(connection, tenant, other, player),
    )
    if own == FRIEND or (own == SENT and theirs != SENT):
        return own
    require_not_suspended(connection, tenant, player)
    if _blocked_among(connection, tenant, player, [other]):
        sentence = 'You and "{player}" cannot be friends, since one of you has blocked the other'
        raise Refusal(Reason.PLAYER_BLOCKED, sentence, player=excerpt(other))
    _require_room(connection, tenant, player, FRIEND, MOST_FRIENDS)
    if theirs == SENT:
        _require_room(connection, tenant, other, FRIEND, MOST_FRIENDS)
        put(connection, friends, list(_rows(tenant, player, other, now, FRIEND, FRIEND)))
        return FRIEND
    _require_room(connection, tenant, player, SENT, MOST_REQUESTS)
    on_ask()
    if own == WITHDRAWN:
        _set_state(connection, tenant, player, other, SENT)
        return SENT
    put(connection, friends, list(_rows(tenant, player, other, now, SENT, RECEIVED)))
    # The oldest go, so that strangers cannot keep a friend's request out.
    received = _of(tenant, other), friends.c.state == RECEIVED
    surplus = select(friends.c.friend_id).where(*received).order_by(friends.c.since.desc())
    is_surplus = friends.c.friend_id.in_(surplus.offset(MOST_REQUESTS).correlate(None))
    connection.execute(delete(friends).where(*received, is_surplus))
    return SENT


def remove(connection: Connection, tenant: str, player: str, other: str) -> None:
    """One who is declined still sees their request, and so learns nothing."""
    take_lock(connection, Lock.FRIENDS)
    own = _state(connection, tenant, player, other)
    if own == RECEIVED:
        _delete(connection, tenant, [(player, other)])
    elif own == SENT and not _state(connection, tenant, other, player):
        _set_state(connection, tenant, player, other, WITHDRAWN)
    elif own in (FRIEND, SENT):
        _delete(connection, tenant, [(player, other), (other, player)])


def part(connection: Connection, tenant: str, player: str, other: str) -> None:
    take_lock(connection, Lock.FRIENDS)
    _delete(connection, tenant, [(player, other), (other, player)])


def replace(
    connection: Connection, tenant: str, player: str, wanted: Collection[str], now: int
) -> list[str]:
    """Gives those whom it had to leave out."""
    take_lock(connection, Lock.FRIENDS)
    present = set(friends_of(connection, tenant, player))
    gone, new = present.difference(wanted), set(wanted) - present
    full = (
        select(friends.c.player_id)
        .where(friends.c.tenant == tenant, friends.c.player_id.in_(new), friends.c.state == FRIEND)
        .group_by(friends.c.player_id)
        .having(func.count() >= MOST_FRIENDS)
    )
    skipped = _blocked_among(connection, tenant, player, new).union(connection.scalars(full))
    _delete(
        connection, tenant, [pair for each in gone for pair in ((player, each), (each, player))]
    )
    rows = (_rows(tenant, player, other, now, FRIEND, FRIEND) for other in new - skipped)
    put(connection, friends, [row for pair in rows for row in pair])
    return sorted(skipped)


def forget_lapsed(connection: Connection, now: int) -> None:
    take_lock(connection, Lock.FRIENDS)
    connection.execute(delete(friends).where(IS_REQUEST, friends.c.since <= now - REQUEST_LASTS))


def _of(tenant: str, player: str) -> ColumnElement[bool]:
    return (friends.c.tenant == tenant) & (friends.c.player_id == player)


def _state(connection: Connection, tenant: str, player: str, other: str) -> Friend.State.ValueType:
    query = select(friends.c.state).where(_of(tenant, player), friends.c.friend_id == other)
    return connection.scalar(query) or Friend.STATE_UNSPECIFIED


def _set_state(connection: Connection, tenant: str, player: str, other: str, state: int) -> None:
    own = update(friends).where(_of(tenant, player), friends.c.friend_id == other)
    connection.execute(own.values(state=state))


def _rows(
    tenant: str, player: str, other: str, now: int, own: int, theirs: int
) -> Iterator[dict[str, object]]:
    for one, two, state in ((player, other, own), (other, player, theirs)):
        yield {"tenant": tenant, "player_id": one, "friend_id": two, "state": state, "since": now}


def _delete(connection: Connection, tenant: str, pairs: Collection[tuple[str, str]]) -> None:
    is_listed = tuple_(friends.c.player_id, friends.c.friend_id).in_(pairs)
    is_theirs = friends.c.player_id.in_({player for player, _ in pairs})  # for the index
    connection.execute(delete(friends).where(friends.c.tenant == tenant, is_theirs, is_listed))


def _blocked_among(
    connection: Connection, tenant: str, player: str, others: Collection[str]
) -> set[str]:
    by_player = blocks_between(connection, tenant, [player], others)
    by_others = blocks_between(connection, tenant, others, [player])
    return {each for pair in by_player + by_others for each in pair} - {player}


def _require_room(connection: Connection, tenant: str, player: str, state: int, most: int) -> None:
    counting = select(func.count()).where(_of(tenant, player), friends.c.state == state)
    if (connection.scalar(counting) or 0) >= most:
        sentence = '"{player}" has {limit} {what}, which is the limit'
        what = "friends" if state == FRIEND else "open requests"
        raise Refusal(Reason.LIMIT_REACHED, sentence, player=excerpt(player), limit=most, what=what)
