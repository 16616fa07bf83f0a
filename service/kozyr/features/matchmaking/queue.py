"""The queue of quick match.

A node knows which players have a stream open on it. In each round it makes the tickets in the
database agree with that, and books tables among them and those of the other nodes.
"""

import asyncio
import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import Connection

from kozyr.concurrency.alarm import Alarm
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.features.entries.lifecycle import leave_pool
from kozyr.features.matchmaking import tables
from kozyr.features.matchmaking.bookings import booking_for
from kozyr.features.matchmaking.eligibility import kept_apart, ruled_out
from kozyr.features.matchmaking.pairing import fill_tables
from kozyr.features.matchmaking.tables import Ticket
from kozyr.features.tenants.tables import policy_of
from kozyr.match.commands.creation import match_id_for
from kozyr.match.model import LOBBY
from kozyr.match.old_entries import stored_summary
from kozyr.match.origins import POOL
from kozyr.match.times import SECOND
from kozyr.runtime.callers import Caller
from kozyr.runtime.clocks.outages import Outages
from kozyr.runtime.clocks.uptime import Uptime
from kozyr.store.engines.database import StoreError
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log.match_list import summary_of
from kozyr.store.store import Store
from kozyr.v1.log_pb2 import Annex
from kozyr.v1.match_pb2 import ENDING_ABORTED, ENDING_RESTORED
from kozyr.v1.settings_pb2 import Settings

LIFE = 5 * SECOND  # how long a ticket outlives its node
KEPT = 600 * SECOND  # how long a call can be resumed
PAIRED_AT_ONCE = 5000  # tickets of one queue; a statement takes only so many names
REST_SECONDS = 0.05
POLL_SECONDS = 0.25

Key = tuple[str, str]  # a tenant and a player


@dataclass(eq=False)
class Seeker:
    """One open stream. Once it is `queued`, its ticket is the database's."""

    ticket: Ticket
    alarm: Alarm
    end: Callable[[Exception], None]
    queued: bool = False


class QuickMatches:
    def __init__(self, store: Store, uptime: Uptime) -> None:
        self._store = store
        self._uptime = uptime
        self._node = secrets.token_hex(8)
        self._seekers: dict[Key, Seeker] = {}
        self._alarm = Alarm()

    @contextmanager
    def seeking(self, seeker: Seeker) -> Iterator[None]:
        key = seeker.ticket.key
        if earlier := self._seekers.get(key):
            earlier.end(_replaced())
        self._seekers[key] = seeker
        self._alarm.ring()
        try:
            yield
        finally:
            if self._seekers.get(key) is seeker:
                del self._seekers[key]
                self._alarm.ring()

    async def cancel(self, caller: Caller, player: str, request_id: str) -> Ticket | None:
        """Gives the ticket if it has been paired, and it is too late."""
        now = await self._uptime.now()
        booked = await self._store.write(_cancel, caller, player, request_id, now)
        self._alarm.ring()
        return booked

    async def forget_old(self, now: int) -> None:
        """Also when nobody queues, since tickets name players."""

        def forget(connection: Connection) -> None:
            take_lock(connection, Lock.LOBBY)
            tables.forget_dead(connection, self._uptime.outages.uptime_ago(KEPT, now))

        await self._store.write(forget)

    async def run(self) -> None:
        while True:
            await self._alarm.wait(POLL_SECONDS if self._seekers else None)
            with suppress(StoreError):
                await self._round()
            await asyncio.sleep(REST_SECONDS)

    async def _round(self) -> None:
        seekers = dict(self._seekers)
        new = [seeker.ticket for seeker in seekers.values() if not seeker.queued]
        try:
            now, outages = await self._uptime.now(), self._uptime.outages
            held = await self._store.write(_settle, self._node, new, seekers, outages, now)
        except Exception as error:
            for seeker in seekers.values():
                seeker.end(error)
            raise
        for key, seeker in seekers.items():
            _tell(seeker, held.get(key))


def _tell(seeker: Seeker, stored: Ticket | Refusal | None) -> None:
    asked = seeker.ticket
    if isinstance(stored, Refusal):
        seeker.end(stored)
    elif stored is not None and stored.is_cancelled and stored.request_id == asked.request_id:
        seeker.end(Refusal(Reason.TICKET_CANCELLED, "The player has left the queue"))
    elif stored is not None and _wish(stored) == _wish(asked):
        if stored.booking or not seeker.queued:
            seeker.ticket, seeker.queued = stored, True
            seeker.alarm.ring()
    elif seeker.queued:
        seeker.end(_replaced())
    else:
        sentence = 'The request id "{request}" was already used for a different quick match'
        seeker.end(Refusal(Reason.REQUEST_ID_REUSED, sentence, request=excerpt(asked.request_id)))


def _wish(ticket: Ticket) -> tuple[object, ...]:
    return ticket.request_id, ticket.terms, ticket.bots_after, ticket.bot_level, ticket.labels


def _replaced() -> Refusal:
    return Refusal(Reason.TICKET_REPLACED, "The player has asked for a quick match again")


def _settle(
    connection: Connection,
    node: str,
    new: Sequence[Ticket],
    present: Collection[Key],
    outages: Outages,
    now: int,
) -> Mapping[Key, Ticket | Refusal]:
    """Gives the tickets that this node holds afterwards, or why one has to end."""
    take_lock(connection, Lock.LOBBY)
    tables.renew(connection, node, if_before=now + LIFE // 2, until=now + LIFE)
    if new:
        tables.forget_dead(connection, outages.uptime_ago(KEPT, now))
        arrived = filter(None, (_admitted(connection, ticket) for ticket in new))
        tables.save(connection, [t._replace(node=node, alive_until=now + LIFE) for t in arrived])
    held = {ticket.key: ticket for ticket in tables.held_by(connection, node)}
    gone = [held.pop(key) for key in list(held) if key not in present]
    tables.save(connection, [ticket._replace(node=None, alive_until=now - LIFE) for ticket in gone])
    waiting = tables.waiting_with(connection, node, now) if held else []
    decided = list(_book(connection, waiting, outages, now))
    tables.save(connection, [ticket for ticket, refusal in decided if refusal is None])
    return held | {t.key: refusal or t for t, refusal in decided if t.key in held}


def _admitted(connection: Connection, asked: Ticket) -> Ticket | None:
    """A resumed call keeps its place in the queue, and its match if it has one by now."""
    stored = tables.ticket_of(connection, *asked.key)
    if stored is None:
        return asked
    if stored.request_id == asked.request_id:
        return stored if stored.is_cancelled or _wish(stored) == _wish(asked) else None
    is_same_queue = (stored.terms, stored.labels) == (asked.terms, asked.labels)
    if is_same_queue and stored.booking and _was_let_down(connection, stored):
        return asked._replace(queued_at=stored.queued_at)
    return asked


def _was_let_down(connection: Connection, booked: Ticket) -> bool:
    """Whether its match has not started, through no fault of its player's."""
    match_id = match_id_for(booked.tenant, LOBBY, booked.booking_id or "")
    match = stored_summary(summary_of(connection, match_id) or b"")
    if match.HasField("start_time"):
        return False
    came = any(seat.taken and seat.player_id == booked.player_id for seat in match.seats)
    was_called_off = match.result.ending in (ENDING_ABORTED, ENDING_RESTORED)
    return came or (was_called_off and booked.player_id not in match.result.player_ids)


def _cancel(
    connection: Connection, caller: Caller, player: str, request_id: str, now: int
) -> Ticket | None:
    take_lock(connection, Lock.LOBBY)
    stored = tables.ticket_of(connection, *(key := (caller.tenant, player)))
    if stored is not None and request_id in ("", stored.request_id):
        if stored.booking:
            return stored
        tables.save(connection, [stored._replace(booking=tables.CANCELLED)])
        if not stored.is_cancelled and Settings.FromString(stored.terms).entry_required:
            pool = Annex.FromString(stored.labels or b"").labels[POOL]
            leave_pool(connection, caller, player, pool, now)
    elif request_id and (stored is None or stored.node is None or stored.booking is not None):
        # The cancel has overtaken its call.
        early = Ticket(*key, request_id, b"", None, 0, 0, now, alive_until=now)
        tables.save(connection, [early._replace(booking=tables.CANCELLED)])
    return None


def _book(
    connection: Connection, waiting: Sequence[Ticket], outages: Outages, now: int
) -> Iterator[tuple[Ticket, Refusal | None]]:
    """Each ticket that gets a booking, or that may wait no longer."""

    def waited(ticket: Ticket) -> int:
        """An outage brings no bots nearer, and no worse opponent (P9)."""
        return max(now - ticket.queued_at - outages.time_lost_since(ticket.queued_at), 0)

    queues: dict[tuple[str, bytes, bytes | None], list[Ticket]] = {}
    for ticket in waiting:
        queues.setdefault((ticket.tenant, ticket.terms, ticket.labels), []).append(ticket)
    policies = {tenant: policy_of(connection, tenant) for tenant in {key[0] for key in queues}}
    for (tenant, terms, _), queue in queues.items():
        oldest = sorted(queue, key=lambda ticket: ticket.queued_at)[:PAIRED_AT_ONCE]
        refused = ruled_out(connection, policies[tenant], oldest, now)
        yield from refused.items()
        if pool := [ticket for ticket in oldest if ticket not in refused]:
            seats = Settings.FromString(terms).max_seats
            for table in fill_tables(pool, seats, waited, kept_apart(connection, pool)):
                booking_id, booking = f"quick/{secrets.token_urlsafe(12)}", booking_for(table)
                for ticket in table:
                    yield ticket._replace(booking_id=booking_id, booking=booking), None
