"""Players' reports, and the signals that they may be about."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, Select, delete, func, insert, select, tuple_, update

from kozyr.store.log.changes import upsert
from kozyr.store.platform.tables import reports, signals

SIGNALS_IN_A_REPORT = 50


class Report(NamedTuple):
    tenant: str
    report_id: str
    created_at: int
    player_id: str
    reported_id: str
    match_id: str
    text: str


class StoredSignal(NamedTuple):
    match_id: bytes
    sent_at: int
    tenant: str
    player_id: str
    payload: bytes
    keep_until: int


_REPORTS = select(*(reports.c[name] for name in Report._fields))


def add_signal(connection: Connection, signal: StoredSignal) -> None:
    connection.execute(insert(signals), signal._asdict() | {"serial": time.time_ns()})


def add(connection: Connection, report: Report, keep_until: int) -> bool:
    """False if it was there already."""
    new = upsert(connection, reports).on_conflict_do_nothing().returning(reports.c.report_id)
    if connection.execute(new, report._asdict()).first() is None:
        return False
    said = _said_before(report).with_only_columns(*signals.primary_key)
    kept = update(signals).where(tuple_(*signals.primary_key).in_(said))
    connection.execute(kept.values(keep_until=keep_until))
    return True


def _said_before(report: Report) -> Select[bytes]:
    return (
        select(signals.c.payload)
        .where(signals.c.match_id == bytes.fromhex(report.match_id))
        .where(signals.c.sent_at <= report.created_at)
        .order_by(signals.c.sent_at.desc(), signals.c.serial.desc())
        .limit(SIGNALS_IN_A_REPORT)
        .correlate(None)
    )


def signals_of(connection: Connection, report: Report) -> list[bytes]:
    """Oldest first."""
    return list(connection.scalars(_said_before(report)))[::-1]


def get(connection: Connection, tenant: str, report_id: str) -> Report | None:
    query = _REPORTS.where(reports.c.tenant == tenant, reports.c.report_id == report_id)
    row = connection.execute(query).first()
    return Report(*row) if row else None


def count_by(connection: Connection, tenant: str, player: str, since: int) -> int:
    query = select(func.count()).where(
        reports.c.tenant == tenant, reports.c.player_id == player, reports.c.created_at > since
    )
    return connection.scalar(query) or 0


def newest(
    connection: Connection, tenant: str, reported: str, limit: int, before: tuple[int, str] | None
) -> list[Report]:
    query = _REPORTS.where(reports.c.tenant == tenant)
    if reported:
        query = query.where(reports.c.reported_id == reported)
    if before is not None:
        query = query.where(tuple_(reports.c.created_at, reports.c.report_id) < before)
    query = query.order_by(reports.c.created_at.desc(), reports.c.report_id.desc()).limit(limit)
    return [Report(*row) for row in connection.execute(query)]


def erase(connection: Connection, tenant: str, player: str) -> None:
    involved = (reports.c.player_id == player) | (reports.c.reported_id == player)
    connection.execute(delete(reports).where(reports.c.tenant == tenant, involved))
    own = delete(signals).where(signals.c.tenant == tenant, signals.c.player_id == player)
    connection.execute(own)


def forget_old(connection: Connection, now: int, reports_before: int) -> None:
    connection.execute(delete(signals).where(signals.c.keep_until <= now))
    connection.execute(delete(reports).where(reports.c.created_at <= reports_before))
