"""How an entry goes from open, by way of seated, to used or released (P11).

An open entry can be released at any time. A player joins only after theirs is seated, and then
nothing ends it but an event of that match, so no seat can outlive its entry. Every change is made
in the feed's turn, and so falls either before or after the numbering of any such event.
"""

from collections import defaultdict

from sqlalchemy import ColumnElement, Connection, func, insert, select, tuple_, update

from kozyr.core.refusals import Reason, Refusal
from kozyr.features.entries import tables
from kozyr.features.entries.tables import NOT_ENDED, OPEN, RELEASED, SEATED, granted
from kozyr.features.feed.events import ENTRY_GRANTED, ENTRY_RELEASED, ENTRY_USED
from kozyr.features.feed.tables import announce
from kozyr.match.model import CLOCK, LOBBY, OPERATOR, WAITING, Actor
from kozyr.match.old_entries import stored_summary
from kozyr.match.origins import POOL, REMATCH_OF
from kozyr.match.times import milliseconds, timestamp
from kozyr.runtime.callers import Caller
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log.match_list import summary_of
from kozyr.v1 import match_pb2
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.granted_entry_pb2 import GrantedEntry

EXPIRED_AT_ONCE = 1000

Changed = list[tuple[str, GrantedEntry]]  # each with its tenant

_EVENT_TYPES = {OPEN: ENTRY_GRANTED, tables.USED: ENTRY_USED, RELEASED: ENTRY_RELEASED}


def entry_required(**place: str) -> Refusal:
    what = (
        'The pool "{pool}"'
        if "pool" in place
        else "The match"
        if "match_id" in place
        else "The tournament"
    )
    sentence = f"{what} requires an entry, and the player has none that is open"
    return Refusal(Reason.ENTRY_REQUIRED, sentence, retry_after=None, **place)


def add(connection: Connection, caller: Caller, entry: GrantedEntry, now: int) -> None:
    names = "hold_id", "player_id", "pool", "match_id", "tournament_id", "state", "release_cause"
    row = {"tenant": caller.tenant, "expires_at": milliseconds(entry.expire_time)}
    connection.execute(insert(granted), row | {name: getattr(entry, name) for name in names})
    announce_changes(connection, [(caller.tenant, entry)], caller.actor, now)


def seat(connection: Connection, tenant: str, match_id: str, player: str, now: int) -> None:
    take_lock(connection, Lock.FEED)
    table = stored_summary(summary_of(connection, match_id) or b"")
    own, is_here = granted.c.player_id == player, granted.c.match_id == match_id
    if table.status != WAITING:  # the log refuses the join, with the true reason
        return
    if tables.find(connection, tenant, own, is_here, granted.c.state == SEATED):
        return
    usable = tables.find(connection, tenant, own, is_for(table), tables.is_usable(now))
    if not usable:
        raise entry_required(match_id=match_id)
    chosen = granted.c.tenant == tenant, granted.c.hold_id == usable[0].hold_id
    change(connection, *chosen, state=SEATED, match_id=match_id)


def is_for(table: match_pb2.Match) -> ColumnElement[bool]:
    is_here = granted.c.match_id == table.match_id
    is_quick = table.creator.subject == LOBBY.subject and REMATCH_OF not in table.labels
    return is_here | (granted.c.pool == table.labels[POOL]) if is_quick else is_here


def cancel(connection: Connection, caller: Caller, now: int, *which: ColumnElement[bool]) -> None:
    take_lock(connection, Lock.FEED)
    which = granted.c.tenant == caller.tenant, granted.c.state == OPEN, *which
    released = release(connection, GrantedEntry.RELEASE_CAUSE_CANCELLED, *which)
    announce_changes(connection, released, caller.actor, now)


def leave_pool(connection: Connection, caller: Caller, player: str, pool: str, now: int) -> None:
    cancel(connection, caller, now, granted.c.player_id == player, granted.c.pool == pool)


def close_pool(connection: Connection, caller: Caller, pool: str, now: int) -> None:
    which = granted.c.tenant == caller.tenant, granted.c.pool == pool
    released = release(connection, GrantedEntry.RELEASE_CAUSE_POOL_CLOSED, *which)
    announce_changes(connection, released, caller.actor, now)


def expire(connection: Connection, now: int) -> None:
    take_lock(connection, Lock.FEED)
    key = granted.c.tenant, granted.c.hold_id
    due = select(*key).where(tables.is_expired(now)).limit(EXPIRED_AT_ONCE).correlate(None)
    released = release(connection, GrantedEntry.RELEASE_CAUSE_EXPIRED, tuple_(*key).in_(due))
    announce_changes(connection, released, CLOCK, now)


def release_after_restore(connection: Connection, now: int) -> None:
    """Any of them may have been spent in the history that was lost."""
    announce_changes(
        connection, release(connection, GrantedEntry.RELEASE_CAUSE_RESTORED), OPERATOR, now
    )


def release(connection: Connection, cause: int, *which: ColumnElement[bool]) -> Changed:
    """Those that are open go at once, and those that are seated once their table lets go."""
    first_cause = func.coalesce(func.nullif(granted.c.release_cause, 0), cause)
    which = NOT_ENDED, *which
    change(connection, *which, granted.c.state == SEATED, release_cause=first_cause)
    is_open = granted.c.state == OPEN
    return change(connection, *which, is_open, state=RELEASED, release_cause=first_cause)


def change(connection: Connection, *which: ColumnElement[bool], **values: object) -> Changed:
    rows = connection.execute(update(granted).where(*which).values(values).returning(granted))
    return [(row.tenant, tables.as_entry(row)) for row in sorted(rows)]


def event_about(entry: GrantedEntry, actor: Actor, now: int) -> FeedEvent:
    return FeedEvent(
        type=_EVENT_TYPES[entry.state],
        time=timestamp(now),
        actor=match_pb2.Actor(role=actor.role, subject=actor.subject),
        player_id=entry.player_id,
        entry=entry,
    )


def announce_changes(connection: Connection, changed: Changed, actor: Actor, now: int) -> None:
    events = defaultdict(list)
    for tenant, entry in changed:
        events[tenant].append(event_about(entry, actor, now))
    for tenant, own in events.items():
        announce(connection, tenant, *own)
