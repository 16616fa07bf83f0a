"""The queue of quick match. It is written only under the lobby's lock."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    LargeBinary,
    Text,
    bindparam,
    delete,
    func,
    select,
    tuple_,
    update,
)

from kozyr.features.feed.tables import MOST_COUNTED, Backlog, seconds_since
from kozyr.features.player_data import PlayerData, feature_table
from kozyr.store.locks import put

# Quick match. The node that holds a player's stream keeps their ticket alive.
tickets = feature_table(
    "tickets",
    PlayerData(["player_id"], kept_because="it runs out within minutes"),
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("request_id", Text, nullable=False),
    Column("terms", LargeBinary, nullable=False),
    Column("bots_after", BigInteger),
    Column("bot_level", Integer, nullable=False),
    Column("skill", BigInteger, nullable=False),
    Column("queued_at", BigInteger, nullable=False),
    Column("node", Text),
    Column("alive_until", BigInteger, nullable=False),
    # Once it is matched: the request id and the command that create the match.
    Column("booking_id", Text),
    Column("booking", LargeBinary),
    Column("labels", LargeBinary),  # an `Annex` with those of its pool
    Column("direct", Boolean),  # whether the player asked without their platform
    Index("tickets_by_node", "node"),
    Index("tickets_by_life", "alive_until"),
)

CANCELLED = b""  # in place of a booking


class Ticket(NamedTuple):
    tenant: str
    player_id: str
    request_id: str
    terms: bytes
    bots_after: int | None
    bot_level: int
    skill: int
    queued_at: int
    node: str | None = None
    alive_until: int = 0
    booking_id: str | None = None
    booking: bytes | None = None
    labels: bytes | None = None
    direct: bool | None = None

    @property
    def is_cancelled(self) -> bool:
        return self.booking == CANCELLED

    @property
    def key(self) -> tuple[str, str]:
        return self.tenant, self.player_id


_TICKETS = select(*(tickets.c[name] for name in Ticket._fields))
_ONE = _TICKETS.where(
    tickets.c.tenant == bindparam("tenant"), tickets.c.player_id == bindparam("player")
)
_HELD = _TICKETS.where(tickets.c.node == bindparam("node"))
_own = tickets.alias()
_WAITING = _TICKETS.where(
    tickets.c.alive_until > bindparam("now"),
    tickets.c.booking.is_(None),
    tuple_(tickets.c.tenant, tickets.c.terms).in_(
        select(_own.c.tenant, _own.c.terms).where(_own.c.node == bindparam("node"))
    ),
)
_RENEW = (
    update(tickets)
    .where(tickets.c.node == bindparam("holder"), tickets.c.alive_until < bindparam("if_before"))
    .values(alive_until=bindparam("until"))
)
_FORGET = delete(tickets).where(tickets.c.alive_until < bindparam("before"))


def ticket_of(connection: Connection, tenant: str, player: str) -> Ticket | None:
    row = connection.execute(_ONE, {"tenant": tenant, "player": player}).first()
    return Ticket(*row) if row else None


def held_by(connection: Connection, node: str) -> list[Ticket]:
    return [Ticket(*row) for row in connection.execute(_HELD, {"node": node})]


def waiting_with(connection: Connection, node: str, now: int) -> list[Ticket]:
    """The live, unmatched tickets of all nodes that could meet one of this node's."""
    return [Ticket(*row) for row in connection.execute(_WAITING, {"node": node, "now": now})]


def save(connection: Connection, changed: Sequence[Ticket]) -> None:
    put(connection, tickets, [ticket._asdict() for ticket in changed])


def renew(connection: Connection, node: str, if_before: int, until: int) -> None:
    connection.execute(_RENEW, {"holder": node, "if_before": if_before, "until": until})


def forget_dead(connection: Connection, before: int) -> None:
    connection.execute(_FORGET, {"before": before})


_waiting = (
    select(tickets.c.queued_at)
    .where(tickets.c.alive_until > bindparam("now"), tickets.c.booking.is_(None))
    .limit(MOST_COUNTED)
    .subquery()
)
_QUEUE = select(func.count(), func.min(_waiting.c.queued_at))


def queue_backlog(connection: Connection, now: int) -> Backlog:
    size, since = connection.execute(_QUEUE, {"now": now}).one()
    return Backlog(size, seconds_since(since, now) if size else 0)
