"""Blocks, reports and suspensions."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Exists,
    Index,
    Table,
    Text,
    delete,
    exists,
    func,
    select,
    tuple_,
    update,
)

from kozyr.features.accounts.tables import (
    IS_SUSPENDED,
    ensure_player_row,
    is_player,
    player_of,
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
)

reports = feature_table(
    "player_reports",
    PlayerData(["player_id", "reported_id"]),
    Column("tenant", Text, primary_key=True),
    Column("report_id", Text, primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    Column("player_id", Text, nullable=False),
    Column("reported_id", Text, nullable=False),
    Column("match_id", Text, nullable=False),
    Column("text", Text, nullable=False),
    Index("reports_by_age", "created_at"),
    Index("reports_by_player", "tenant", "player_id"),
    Index("reports_by_reported", "tenant", "reported_id"),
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


def blocks_between(
    connection: Connection, tenant: str, players: Collection[str], blocked: Collection[str]
) -> list[tuple[str, str]]:
    """Each block by one of the players of one of the others."""
    query = select(blocks.c.player_id, blocks.c.blocked_id).where(
        blocks.c.tenant == tenant, blocks.c.player_id.in_(players), blocks.c.blocked_id.in_(blocked)
    )
    return [(player, other) for player, other in connection.execute(query)]


def any_blocks(connection: Connection, tenant: str) -> bool:
    return bool(connection.scalar(select(exists().where(blocks.c.tenant == tenant))))


class Report(NamedTuple):
    tenant: str
    report_id: str
    created_at: int
    player_id: str
    reported_id: str
    match_id: str
    text: str


_REPORTS = select(*(reports.c[name] for name in Report._fields))


def add_report(connection: Connection, report: Report) -> bool:
    """False if it was there already."""
    new = upsert(connection, reports).on_conflict_do_nothing().returning(reports.c.report_id)
    return connection.execute(new, report._asdict()).first() is not None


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


def set_suspended(
    connection: Connection, tenant: str, player: str, suspended: bool, until: int | None = None
) -> bool:
    """Whether that changed anything."""
    if suspended:
        ensure_player_row(connection, tenant, player)
    differs = (players.c.suspended != suspended) | players.c.suspended_until.is_distinct_from(until)
    other = update(players).where(is_player(tenant, player), differs)
    return connection.execute(other.values(suspended=suspended, suspended_until=until)).rowcount > 0


def any_suspension_over(connection: Connection, now: int) -> bool:
    return bool(connection.scalar(select(exists().where(players.c.suspended_until <= now))))


def end_suspensions(connection: Connection, now: int) -> list[tuple[str, str]]:
    """The tenants and players whose time was up."""
    over = update(players).where(players.c.suspended_until <= now)
    ended = over.values(suspended=False, suspended_until=None)
    rows = connection.execute(ended.returning(players.c.tenant, players.c.player_id))
    return [(tenant, player) for tenant, player in rows]


def is_suspended(connection: Connection, tenant: str, player: str) -> bool:
    return bool(connection.scalar(select(players.c.suspended).where(is_player(tenant, player))))


def any_suspended(connection: Connection, tenant: str) -> bool:
    return bool(connection.scalar(select(exists().where(players.c.tenant == tenant, IS_SUSPENDED))))


def suspended_in(table: Table) -> Exists:
    """A condition on the rows of a table that has a tenant and a player."""
    return player_of(table).where(players.c.suspended)
