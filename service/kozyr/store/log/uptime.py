"""The periods in which nodes could commit. Each writes its own, so none waits on another."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from kozyr.store.locks import put
from kozyr.store.log.tables import uptime


class Period(NamedTuple):
    period_id: str
    began_at: int
    ended_at: int  # so far, if it is still going on
    node_id: str | None = None
    host: str | None = None
    release: str | None = None
    level: int = 3
    signing_keys: str | None = None
    token_keys: str | None = None
    stopped: bool = False
    survived_in: str | None = None


def save(connection: Connection, period: Period) -> None:
    put(connection, uptime, [period._asdict()])


def periods_since(connection: Connection, instant: int) -> list[Period]:
    query = select(uptime).where(uptime.c.ended_at >= instant)
    return [Period(*row) for row in connection.execute(query)]
