"""Ending entries as the feed's events say, in the transaction that numbers those."""

from sqlalchemy import ColumnElement, Connection, case

from kozyr.features.entries.lifecycle import Changed, change, event_about, is_for, release
from kozyr.features.entries.tables import OPEN, RELEASED, SEATED, USED, granted, name_holds
from kozyr.features.feed.events import ABORTED, ERASED, SEAT_LEFT, STARTED, SUSPENDED
from kozyr.features.feed.tables import with_event_id
from kozyr.match.model import WAITING, Actor
from kozyr.match.times import milliseconds
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.granted_entry_pb2 import GrantedEntry
from kozyr.v1.match_pb2 import CAUSE_DECLINED, Match

_GRANTED_FOR = case((granted.c.pool == "", granted.c.match_id), else_="")
_OF_A_PLAYER = {
    SUSPENDED: GrantedEntry.RELEASE_CAUSE_PLAYER_SUSPENDED,
    ERASED: GrantedEntry.RELEASE_CAUSE_PLAYER_ERASED,
}


def follow_events(connection: Connection, tenant: str, events: list[FeedEvent]) -> None:
    """What becomes of an entry is told right after the event that caused it."""
    told = []
    for event in events:
        told.append(event)
        is_staked = event.match.settings.entry_required
        if is_staked or event.type in _OF_A_PLAYER:
            actor, time = Actor(event.actor.role, event.actor.subject), milliseconds(event.time)
            for _, entry in _ended_by(connection, granted.c.tenant == tenant, event):
                told.append(with_event_id(event_about(entry, actor, time).SerializeToString()))
        if is_staked and event.match.HasField("start_time"):
            name_holds(connection, tenant, event.match)
    events[:] = told


def _ended_by(connection: Connection, tenant: ColumnElement[bool], event: FeedEvent) -> Changed:
    match, is_theirs = event.match, granted.c.player_id == event.player_id
    if cause := _OF_A_PLAYER.get(event.type):
        return release(connection, cause, tenant, is_theirs)
    if event.type == SEAT_LEFT and match.status == WAITING:
        return _decline(connection, tenant & is_theirs, match)
    if event.type == STARTED:
        seats = {seat.player_id: at for at, seat in enumerate(match.seats) if not seat.bot}
        sat = granted.c.match_id == match.match_id, granted.c.player_id.in_(seats)
        seat = case(seats, value=granted.c.player_id) if seats else None
        used = change(connection, tenant, *sat, granted.c.state == SEATED, state=USED, seat=seat)
        return used + _close(connection, tenant, match)
    if event.type == ABORTED and not match.HasField("start_time"):
        decliners = match.result.player_ids if match.result.cause == CAUSE_DECLINED else []
        declined = _decline(connection, tenant & granted.c.player_id.in_(list(decliners)), match)
        return declined + _close(connection, tenant, match)
    return []


def _decline(connection: Connection, theirs: ColumnElement[bool], table: Match) -> Changed:
    """An entry for the pool goes too, unless it is seated at another table."""
    _unseat(connection, theirs, table)
    which = theirs, is_for(table), granted.c.state == OPEN
    return release(connection, GrantedEntry.RELEASE_CAUSE_DECLINED, *which)


def _close(connection: Connection, tenant: ColumnElement[bool], table: Match) -> Changed:
    """An entry for a pool is open again, so that its player can go back to the queue."""
    is_here = granted.c.match_id == table.match_id
    is_due = granted.c.state == SEATED, granted.c.release_cause != 0
    overdue = change(connection, tenant, is_here, *is_due, state=RELEASED, match_id=_GRANTED_FOR)
    _unseat(connection, tenant, table)
    return overdue + release(connection, GrantedEntry.RELEASE_CAUSE_TABLE_CLOSED, tenant, is_here)


def _unseat(connection: Connection, whose: ColumnElement[bool], table: Match) -> None:
    seated = granted.c.match_id == table.match_id, granted.c.state == SEATED
    change(connection, whose, *seated, state=OPEN, match_id=_GRANTED_FOR)
