"""Blocks, reports and suspensions."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Index,
    Text,
    delete,
    exists,
    func,
    or_,
    select,
    tuple_,
    update,
)

from kozyr.features.accounts.tables import (
    ensure_player_row,
    is_player,
    players,
)
from kozyr.features.player_data import PlayerData, feature_table
from kozyr.store.log.changes import upsert

blocks = feature_table(
    "player_blocks",
    PlayerData(["player_id"]),
    Column("tenant", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("blocked_id", Text, primary_key=True),
    Index("blocks_by_blocked", "tenant", "blocked_id"),
)

reports = feature_table(
    "player_reports",
    PlayerData(["player_id", "reported_id"], kept_because="it is evidence, and expires in 30 days"),
    Column("tenant", Text, primary_key=True),
    Column("report_id", Text, primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    Column("player_id", Text, nullable=False),
    Column("reported_id", Text, nullable=False),
    Column("match_id", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("reported_name", Text),
    Index("reports_by_age", "created_at"),
    Index("reports_by_player", "tenant", "player_id"),
    Index("reports_by_time", "tenant", "created_at", "report_id"),
    Index("reports_about", "tenant", "reported_id", "created_at", "report_id"),
)


def add_block(connection: Connection, tenant: str, player: str, blocked: str) -> None:
    row = {"tenant": tenant, "player_id": player, "blocked_id": blocked}
    connection.execute(upsert(connection, blocks).on_conflict_do_nothing(), row)


def remove_block(connection: Connection, tenant: str, player: str, blocked: str) -> None:
    own = delete(blocks).where(blocks.c.tenant == tenant, blocks.c.player_id == player)
    connection.execute(own.where(blocks.c.blocked_id == blocked))


def blocked_by(connection: Connection, tenant: str, player: str) -> list[str]:
    query = select(blocks.c.blocked_id).where(
        blocks.c.tenant == tenant, blocks.c.player_id == player
    )
    return sorted(connection.scalars(query))


def kept_from(connection: Connection, tenant: str, player: str) -> set[str]:
    """Whom the player has blocked, and up to 1,000 who have blocked them."""
    query = select(blocks.c.player_id).where(
        blocks.c.tenant == tenant, blocks.c.blocked_id == player
    )
    return {*blocked_by(connection, tenant, player), *connection.scalars(query.limit(1000))}


def blocks_between(
    connection: Connection, tenant: str, players: Collection[str], blocked: Collection[str]
) -> list[tuple[str, str]]:
    """Each block by one of the players of one of the others."""
    query = select(blocks.c.player_id, blocks.c.blocked_id).where(
        blocks.c.tenant == tenant, blocks.c.player_id.in_(players), blocks.c.blocked_id.in_(blocked)
    )
    return [(player, other) for player, other in connection.execute(query)]


class Report(NamedTuple):
    tenant: str
    report_id: str
    created_at: int
    player_id: str
    reported_id: str
    match_id: str
    text: str
    reported_name: str | None = None


_REPORTS = select(*(reports.c[name] for name in Report._fields))


def add_report(connection: Connection, report: Report) -> None:
    connection.execute(reports.insert(), report._asdict())


def get_report(connection: Connection, tenant: str, report_id: str) -> Report | None:
    query = _REPORTS.where(reports.c.tenant == tenant, reports.c.report_id == report_id)
    row = connection.execute(query).first()
    return Report(*row) if row else None


def count_reports_by(connection: Connection, tenant: str, player: str, since: int) -> int:
    query = select(func.count()).where(
        reports.c.tenant == tenant, reports.c.player_id == player, reports.c.created_at > since
    )
    return connection.scalar(query) or 0


def newest_reports(
    connection: Connection, tenant: str, reported: str, limit: int, before: tuple[int, str] | None
) -> list[Report]:
    query = _REPORTS.where(reports.c.tenant == tenant)
    if reported:
        query = query.where(reports.c.reported_id == reported)
    if before is not None:
        query = query.where(tuple_(reports.c.created_at, reports.c.report_id) < before)
    query = query.order_by(reports.c.created_at.desc(), reports.c.report_id.desc()).limit(limit)
    return [Report(*row) for row in connection.execute(query)]


def forget_reports(connection: Connection, before: int) -> None:
    connection.execute(delete(reports).where(reports.c.created_at <= before))


class Suspension(NamedTuple):
    reason: str | None  # None if an earlier release began it
    until: int | None


def set_suspension(
    connection: Connection, tenant: str, player: str, terms: Suspension | None
) -> bool:
    """Whether that changed anything."""
    if terms:
        ensure_player_row(connection, tenant, player)
    reason, until = terms or (None, None)
    values = {"suspended": bool(terms), "suspension_reason": reason, "suspended_until": until}
    differs = or_(*(players.c[name].is_distinct_from(value) for name, value in values.items()))
    other = update(players).where(is_player(tenant, player), differs)
    return connection.execute(other.values(values)).rowcount > 0


def any_suspension_over(connection: Connection, now: int) -> bool:
    return bool(connection.scalar(select(exists().where(players.c.suspended_until <= now))))


def end_suspensions(connection: Connection, now: int) -> list[tuple[str, str]]:
    """The tenants and players whose time was up."""
    over = update(players).where(players.c.suspended_until <= now)
    ended = over.values(suspended=False, suspended_until=None, suspension_reason=None)
    rows = connection.execute(ended.returning(players.c.tenant, players.c.player_id))
    return [(tenant, player) for tenant, player in rows]


def suspension_of(connection: Connection, tenant: str, player: str) -> Suspension | None:
    query = select(players.c.suspension_reason, players.c.suspended_until)
    row = connection.execute(query.where(is_player(tenant, player), players.c.suspended)).first()
    return Suspension(*row) if row else None
