"""Telling a tenant that a match waits on a player who is not connected."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from kozyr.core.refusals import Refusal
from kozyr.features.feed.events import AWAITED, STARTED
from kozyr.features.feed.tables import announce
from kozyr.features.reminders import tables
from kozyr.features.reminders.tables import TurnReminder
from kozyr.features.tenants.tables import policy_of
from kozyr.match.commands.clock import deadline
from kozyr.match.model import CLOCK, Match
from kozyr.match.times import HOUR, SECOND, milliseconds, timestamp
from kozyr.match.views.feed import told_summary
from kozyr.runtime.callers import Caller
from kozyr.runtime.cluster.presence import Presence
from kozyr.runtime.matches.matches import Matches
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.lobby_service_pb2 import TenantPolicy
from kozyr.v1.match_pb2 import Actor

CLAIM = 10 * SECOND
CLAIM_LIMIT = 200


class Finding(NamedTuple):
    claimed: TurnReminder
    following: TurnReminder | None  # None once there is nothing more to watch for
    told: Sequence[FeedEvent] = ()


def begin(connection: Connection, tenant: str, numbered: Sequence[FeedEvent]) -> None:
    started = [event for event in numbered if event.type == STARTED]
    if started and (policy := policy_of(connection, tenant)).HasField("notify_awaited_after"):
        tables.save(connection, [_first_look(event, policy) for event in started])


def _first_look(started: FeedEvent, policy: TenantPolicy) -> TurnReminder:
    key, settings = bytes.fromhex(started.match.match_id), started.match.settings
    allowed = milliseconds(settings.clock.move_time) or milliseconds(settings.abandon_after)
    reminder = TurnReminder(key, started.tenant, 0, 0, 0, longest_delay=allowed // 2)
    return reminder._replace(check_at=milliseconds(started.time) + reminder.delay(policy))


class TurnReminders:
    """A match is looked at once in each of its tenant's delays, so moves write nothing for it."""

    def __init__(self, matches: Matches, presence: Presence, announced: Callable[[], None]) -> None:
        self._matches = matches
        self._store = matches.store
        self._time = matches.time
        self._presence = presence
        self._announced = announced

    async def remind(self, now: int) -> None:
        while await self._store.read(tables.any_due, self._time.now()):
            await self._sweep()

    async def _sweep(self) -> None:
        due, policies = await self._store.write(_claim, self._time.now())
        looks = (self.look(reminder, moved, policies[reminder.tenant]) for reminder, moved in due)
        await self._store.write(_report, await asyncio.gather(*looks))
        self._announced()

    async def look(self, reminder: TurnReminder, moved: bool, policy: TenantPolicy) -> Finding:
        now, delay = self._time.now(), reminder.delay(policy)
        if not delay:
            return Finding(reminder, None)
        if not (moved or reminder.untold):
            return Finding(reminder, reminder._replace(check_at=now + delay))
        try:
            clock = Caller(reminder.tenant, CLOCK)
            match = (await self._matches.reads.latest(clock, reminder.match_id.hex())).match
        except Refusal as refusal:  # the node is too busy, or the match is damaged
            pause = CLAIM if refusal.retry_after else HOUR
            return Finding(reminder, reminder._replace(check_at=now + pause))
        if match.over:
            return Finding(reminder, None)
        if self._matches.interruptions.is_held(match):
            return Finding(reminder, reminder._replace(check_at=now + max(delay, CLAIM)))
        seats = {seat for seat in match.waiting_on if not match.chairs[seat].played_by_bot}
        if match.version == reminder.version:
            seats = {seat for seat in seats if reminder.untold >> seat & 1}
        overdue, connected = (
            now >= match.time + delay,
            self._presence.connected(match.terms.match_id),
        )
        spared = [] if policy.notify_awaited_if_connected else connected
        away = {seat for seat in seats if overdue and match.chairs[seat].player not in spared}
        following = reminder._replace(
            version=match.version,
            untold=sum(1 << seat for seat in seats - away),
            check_at=(now if overdue else match.time) + delay,
        )
        return Finding(reminder, following, [_awaited(match, seat, now) for seat in sorted(away)])


def _claim(
    connection: Connection, now: int
) -> tuple[list[tuple[TurnReminder, bool]], dict[str, TenantPolicy]]:
    due = tables.claim(connection, now, now + CLAIM, CLAIM_LIMIT)
    tenants = {reminder.tenant for reminder, _ in due}
    return due, {tenant: policy_of(connection, tenant) for tenant in tenants}


def _report(connection: Connection, findings: Sequence[Finding]) -> None:
    own = tables.still_claimed(connection, [finding.claimed for finding in findings])
    findings = [finding for finding in findings if finding.claimed.match_id in own]
    tables.save(connection, [finding.following for finding in findings if finding.following])
    tables.remove(connection, [f.claimed.match_id for f in findings if not f.following])
    told = [(finding.claimed, event) for finding in findings for event in finding.told]
    # A player may have moved meanwhile, or the match have ended.
    stale = tables.moved_on(connection, [claimed.match_id for claimed, _ in told]) if told else ()
    for claimed, event in told:
        if claimed.match_id not in stale:
            announce(connection, claimed.tenant, event)


def _awaited(match: Match, seat: int, now: int) -> FeedEvent:
    return FeedEvent(
        type=AWAITED,
        time=timestamp(now),
        actor=Actor(role=CLOCK.role),
        match=told_summary(match),
        player_id=match.chairs[seat].player,
        deadline=timestamp(match.turn.deadline if match.turn else deadline(match) or now),
    )
