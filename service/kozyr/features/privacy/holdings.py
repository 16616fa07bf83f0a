"""What each table holds about a player, as lines of their export.

Secrets' hashes are left out, and so is whatever would show who has blocked or reported them.
"""

from collections.abc import Callable
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from sqlalchemy import Connection, Row, Table, select

from kozyr.features.accounts.tables import players
from kozyr.features.chat.tables import messages
from kozyr.features.entries.tables import as_entry, granted
from kozyr.features.friends.tables import WITHDRAWN, friends, hidden, online
from kozyr.features.matchmaking.tables import tickets
from kozyr.features.moderation.tables import blocks, reports
from kozyr.features.player_data import rows_about
from kozyr.features.ratings.tables import UNIT, Played, expired_standings, history, standings
from kozyr.features.telegram.tables import telegram_users
from kozyr.features.tournaments.tables import entrants, tournaments
from kozyr.match.times import timestamp
from kozyr.record.transcript import instant
from kozyr.store.log.tables import matches
from kozyr.v1.friend_service_pb2 import Friend
from kozyr.v1.match_pb2 import Match
from kozyr.v1.player_service_pb2 import Counted
from kozyr.v1.settings_pb2 import Settings
from kozyr.v1.signal_pb2 import Signal
from kozyr.v1.tournament_pb2 import Entrant, Tournament

Line = dict[str, Any]
AnyRow = Row[*tuple[Any, ...]]

VOIDED: Line = {"rating_before": None, "rating_after": None, "counted": {"rule": "RULE_VOIDED"}}


def as_json(message: Message) -> Line:
    return MessageToDict(message, preserving_proto_field_name=True)


def _account(row: AnyRow, player: str) -> Line:
    return {
        "kind": "account",
        "display_name": row.display_name,
        "is_guest": row.refresh_hash is not None,
        "has_recovery_code": row.recovery_hash is not None,
        "last_seen": instant(row.seen_at),
        "suspended": row.suspended,
        "suspension_reason": row.suspension_reason,
        "suspended_until": instant(row.suspended_until),
    }


def _standing(row: AnyRow, player: str) -> Line:
    ladder = dict(zip(("game", "season", "pool"), row.game.split("\n"), strict=False))
    totals = {name: getattr(row, name) for name in ("played", "won", "lost", "rated")}
    return {"kind": "rating", **ladder, **totals, "mu": row.mu / UNIT, "sigma": row.sigma / UNIT}


def _played(row: AnyRow, player: str) -> Line:
    change = Played(*(getattr(row, name) for name in Played._fields)).change
    before, after = (skill.value / UNIT for skill in change) if change else (None, None)
    return {
        "kind": "result",
        "match_id": row.match_id.hex(),
        "rating_before": before,
        "rating_after": after,
        "counted": as_json(Counted.FromString(row.counted or b"")),
    }


def _report(row: AnyRow, player: str) -> Line:
    if row.player_id != player:
        return {"kind": "report_about_you", "day": str(instant(row.created_at))[:10]}
    told = {name: getattr(row, name) for name in ("reported_id", "match_id", "text")}
    return {"kind": "report_by_you", "time": instant(row.created_at), **told}


def _chat(row: AnyRow, player: str) -> Line:
    return {
        "kind": "chat",
        "match_id": row.match_id.hex(),
        **as_json(Signal.FromString(row.payload)),
    }


def _ticket(row: AnyRow, player: str) -> Line:
    terms = as_json(Settings.FromString(row.terms))
    return {"kind": "quick_match_ticket", "time": instant(row.queued_at), "terms": terms}


def _friend(row: AnyRow, player: str) -> Line | None:
    """The other's row would show whether they have declined."""
    own = Friend(player_id=row.friend_id, state=row.state, since_time=timestamp(row.since))
    return (
        {"kind": "friend", **as_json(own)}
        if row.player_id == player and row.state != WITHDRAWN
        else None
    )


def _entrant(row: AnyRow, player: str) -> Line:
    own = Entrant(state=row.state, points=row.points, seed=row.seed, round=row.round)
    return {"kind": "tournament", "tournament_id": row.tournament_id, **as_json(own)}


LINES: dict[Table, Callable[[AnyRow, str], Line | None] | None] = {
    players: _account,
    standings: _standing,
    expired_standings: None,  # it is a part of the standings
    history: _played,
    blocks: lambda row, _: {"kind": "block", "blocked_id": row.blocked_id},
    reports: _report,
    messages: _chat,
    tickets: _ticket,
    telegram_users: lambda row, _: {"kind": "telegram", "user_id": str(row.user_id)},
    friends: _friend,
    hidden: lambda row, _: {"kind": "presence_hidden"},
    online: None,  # they are online while they ask
    tournaments: lambda row, _: {
        "kind": "tournament_by_you",
        **as_json(Tournament.FromString(row.summary)),
    },
    entrants: _entrant,
    granted: lambda row, _: {"kind": "entry", **as_json(as_entry(row))},
}


def lines_about(connection: Connection, tenant: str, player: str) -> list[Line]:
    lines = [
        line(row, player)
        for table, _, is_theirs in rows_about(tenant, player)
        if (line := LINES[table])
        for row in connection.execute(select(table).where(is_theirs))
    ]
    voided = _voided_matches(connection, tenant, player)
    return [
        line | VOIDED if line["kind"] == "result" and line["match_id"] in voided else line
        for line in filter(None, lines)
    ]


def _voided_matches(connection: Connection, tenant: str, player: str) -> set[str]:
    """A row of the history does not say so."""
    own = history.c.tenant == tenant, history.c.player_id == player
    query = select(matches.c.summary).where(matches.c.match_id == history.c.match_id, *own)
    summaries = map(Match.FromString, connection.scalars(query))
    return {match.match_id for match in summaries if match.voided}
