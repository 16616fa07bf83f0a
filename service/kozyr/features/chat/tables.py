"""What was said lately, in case somebody reports it. The API calls a message a signal."""

import time
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Index,
    LargeBinary,
    Select,
    Text,
    delete,
    insert,
    select,
    tuple_,
    update,
)

from kozyr.features.moderation.tables import Report
from kozyr.features.player_data import PlayerData, feature_table
from kozyr.v1.player_service_pb2 import GetReportResponse

messages = feature_table(
    "player_signals",
    PlayerData(["player_id"]),
    Column("match_id", LargeBinary, primary_key=True),
    Column("sent_at", BigInteger, primary_key=True),
    Column("serial", BigInteger, primary_key=True),  # orders those of one millisecond
    Column("tenant", Text, nullable=False),
    Column("player_id", Text, nullable=False),
    Column("payload", LargeBinary, nullable=False),
    Column("keep_until", BigInteger, nullable=False),
    Index("signals_by_player", "tenant", "player_id"),
    Index("signals_by_age", "keep_until"),
)

MESSAGES_IN_A_REPORT = 50


class ChatMessage(NamedTuple):
    match_id: bytes
    sent_at: int
    tenant: str
    player_id: str
    payload: bytes
    keep_until: int


def add(connection: Connection, message: ChatMessage) -> None:
    connection.execute(insert(messages), message._asdict() | {"serial": time.time_ns()})


def _said_before(report: Report) -> Select[bytes]:
    return (
        select(messages.c.payload)
        .where(messages.c.match_id == bytes.fromhex(report.match_id))
        .where(messages.c.sent_at <= report.created_at)
        .order_by(messages.c.sent_at.desc(), messages.c.serial.desc())
        .limit(MESSAGES_IN_A_REPORT)
        .correlate(None)
    )


def keep_for_report(connection: Connection, report: Report, keep_until: int) -> None:
    said = _said_before(report).with_only_columns(*messages.primary_key)
    kept = update(messages).where(tuple_(*messages.primary_key).in_(said))
    connection.execute(kept.values(keep_until=keep_until))


def add_to_report(connection: Connection, report: Report, response: GetReportResponse) -> None:
    for payload in reversed(connection.scalars(_said_before(report)).all()):
        response.signals.add().ParseFromString(payload)


def forget_old(connection: Connection, now: int) -> None:
    connection.execute(delete(messages).where(messages.c.keep_until <= now))
