"""The periods in which nodes could commit. Each writes its own, so none waits on another."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from kozyr.store.locks import put
from kozyr.store.log.tables import uptime

LIVE_FOR = 5000  # how long after its last heartbeat a node may still be serving


class Period(NamedTuple):
    period_id: str
    began_at: int
    ended_at: int  # so far, if it is still going on
    # A node of release 0.2.0 leaves the rest as it is here.
    node_id: str | None = None
    host: str | None = None
    release: str | None = None
    level: int = 2
    signing_keys: str | None = None
    token_keys: str | None = None
    stopped: bool = False
    survived_in: str | None = None
    archive_id: str | None = None

    @property
    def node_name(self) -> str:
        return f"the node {self.node_id} on {self.host}" if self.node_id else "a node of 0.2.0"


def save(connection: Connection, period: Period) -> None:
    put(connection, uptime, [period._asdict()])


def periods_since(connection: Connection, instant: int) -> list[Period]:
    query = select(uptime).where(uptime.c.ended_at >= instant)
    return [Period(*row) for row in connection.execute(query)]


def last_of_each_node(periods: Iterable[Period]) -> list[Period]:
    in_order = sorted(periods, key=attrgetter("began_at", "ended_at"))
    return list({period.node_id or period.period_id: period for period in in_order}.values())


def live_among(periods: Iterable[Period], now: int) -> list[Period]:
    recent = (period for period in periods if period.ended_at >= now - LIVE_FOR)
    return [period for period in last_of_each_node(recent) if not period.stopped]


def live_nodes(connection: Connection, now: int) -> list[Period]:
    return live_among(periods_since(connection, now - LIVE_FOR), now)


def last_heartbeat(connection: Connection, least_level: int = 0) -> int:
    query = select(func.max(uptime.c.ended_at)).where(uptime.c.level >= least_level)
    return connection.scalar(query) or 0


def mark_survival(connection: Connection, period_id: str, database_identity: str) -> None:
    own = update(uptime).where(uptime.c.period_id == period_id)
    connection.execute(own.values(survived_in=database_identity))
