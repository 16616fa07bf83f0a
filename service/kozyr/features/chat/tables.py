"""What was said lately, for late listeners and for reports. The API calls a message a signal."""

import time
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Index,
    LargeBinary,
    Text,
    bindparam,
    delete,
    exists,
    func,
    select,
    tuple_,
    update,
)

from kozyr.features.moderation.tables import Report, blocks
from kozyr.features.player_data import PlayerData, feature_table
from kozyr.match.times import DAY
from kozyr.store.engines.prepared import Fetcher, PreparedQuery
from kozyr.store.log.changes import upsert
from kozyr.v1.player_service_pb2 import GetReportResponse

messages = feature_table(
    "player_signals",
    PlayerData(["player_id"], kept_because="it may be reported, and expires in a day if it is not"),
    Column("match_id", LargeBinary, primary_key=True),
    Column("sent_at", BigInteger, primary_key=True),
    Column("serial", BigInteger, primary_key=True),  # orders those of one millisecond
    Column("tenant", Text, nullable=False),
    Column("player_id", Text, nullable=False),
    Column("payload", LargeBinary, nullable=False),
    Column("keep_until", BigInteger, nullable=False),
    Column("signal_id", Text),
    Column("erased", Boolean),  # if true, it is only for reports
    Index("signals_by_player", "tenant", "player_id"),
    Index("signals_by_id", "match_id", "signal_id", unique=True),
    Index("signals_by_age", "keep_until"),
)

KEPT_UNREPORTED = DAY
LATEST = 50  # messages, which a new watch gets, and a report has whoever sent them

_OF_MATCH = messages.c.match_id == bindparam("match_id")
_NEWEST_FIRST = messages.c.sent_at.desc(), messages.c.serial.desc()
_LATEST_HEARD = PreparedQuery(
    select(messages.c.payload)
    .where(_OF_MATCH, messages.c.sent_at > bindparam("since"))
    .where(messages.c.erased.is_(None), messages.c.signal_id.is_not(None))
    .where(
        ~exists().where(
            blocks.c.tenant == messages.c.tenant,
            blocks.c.player_id == bindparam("listener"),
            blocks.c.blocked_id == messages.c.player_id,
        )
    )
    .order_by(*_NEWEST_FIRST)
    .limit(bindparam("limit"))
)


class ChatMessage(NamedTuple):
    match_id: bytes
    signal_id: str
    sent_at: int
    tenant: str
    player_id: str
    payload: bytes


def add(connection: Connection, message: ChatMessage) -> bool:
    """False if it was there already."""
    row = {"serial": time.time_ns(), "keep_until": message.sent_at + KEPT_UNREPORTED}
    new = upsert(connection, messages).on_conflict_do_nothing().returning(messages.c.serial)
    return connection.execute(new, message._asdict() | row).first() is not None


def payload_of(connection: Connection, key: bytes, signal_id: str) -> bytes | None:
    query = select(messages.c.payload).where(_OF_MATCH, messages.c.signal_id == signal_id)
    payload: bytes | None = connection.scalar(query, {"match_id": key})
    return payload


def count_by(connection: Connection, key: bytes, player: str, since: int) -> int:
    own = messages.c.player_id == player, messages.c.sent_at > since
    return connection.scalar(select(func.count()).where(_OF_MATCH, *own), {"match_id": key}) or 0


async def latest_heard(source: Fetcher, key: bytes, listener: str, now: int) -> list[bytes]:
    """Oldest first."""
    values = {
        "match_id": key,
        "listener": listener,
        "since": now - KEPT_UNREPORTED,
        "limit": LATEST,
    }
    return [payload for (payload,) in reversed(await source.fetch(_LATEST_HEARD, values))]


def mark_erased(connection: Connection, tenant: str, player: str) -> None:
    own = update(messages).where(messages.c.tenant == tenant, messages.c.player_id == player)
    connection.execute(own.values(erased=True))


def _belongs_to(report: Report) -> ColumnElement[bool]:
    """All that the two said, so that no flood of messages pushes any of it out."""
    key, said = bytes.fromhex(report.match_id), messages.c
    before = (said.match_id == key) & (said.sent_at <= report.created_at)
    latest = select(said.sent_at, said.serial).where(before).order_by(*_NEWEST_FIRST).limit(LATEST)
    is_theirs = said.player_id.in_([report.player_id, report.reported_id])
    is_recent = said.sent_at > report.created_at - KEPT_UNREPORTED
    is_latest = tuple_(said.sent_at, said.serial).in_(latest.correlate(None))
    return before & ((is_theirs & is_recent) | is_latest)


def keep_for_report(connection: Connection, report: Report, keep_until: int) -> None:
    connection.execute(update(messages).where(_belongs_to(report)).values(keep_until=keep_until))


def add_to_report(connection: Connection, report: Report, response: GetReportResponse) -> None:
    query = select(messages.c.payload).where(_belongs_to(report)).order_by(*_NEWEST_FIRST)
    for payload in reversed(connection.scalars(query).all()):
        response.signals.add().ParseFromString(payload)


def forget_old(connection: Connection, now: int) -> None:
    connection.execute(delete(messages).where(messages.c.keep_until <= now))
