"""Deleting what a tenant keeps no longer. It needs rights that a node's role does not have."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile

from sqlalchemy import Connection, delete, exists, func, select, tuple_

from kozyr.core.refusals import Refusal
from kozyr.features.entries.tables import RELEASED, granted
from kozyr.features.feed import tables as feed
from kozyr.features.ratings.folding import endings_in
from kozyr.features.ratings.ledger import Ledger
from kozyr.features.ratings.rerating import settled_up_to
from kozyr.features.ratings.tables import expired_standings, history, standings
from kozyr.features.reviews.tables import reviews
from kozyr.features.tournaments import forgetting as tournaments
from kozyr.match.times import DAY, milliseconds
from kozyr.runtime.matches.rows import entries_of
from kozyr.runtime.matches.stored_logs import completed
from kozyr.runtime.scans.reading import NO_KEYS
from kozyr.store.archive import catalogue
from kozyr.store.archive.reading import Archive
from kozyr.store.engines.database import Database
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log import incidents as journal
from kozyr.store.log.entries import whole_logs
from kozyr.store.log.expiry import expired_up_to, is_on_hold
from kozyr.store.log.match_list import IS_OPEN, Place
from kozyr.store.log.tables import entries, erasures, incidents, matches, tags
from kozyr.store.shared_values import set_shared_value, shared_value
from kozyr.v1.lobby_service_pb2 import Retention
from kozyr.v1.log_pb2 import EntryBody
from kozyr.v1.match_pb2 import Match

EVENTS_AT_ONCE, MATCHES_AT_ONCE = 200, 20
OF_A_MATCH = entries, tags, history, reviews, incidents, matches


def has_work_for(retention: Retention) -> bool:
    return any(retention.HasField(name) for name in ("matches", "feed", "journal"))


class Expiry:
    """Of one tenant."""

    def __init__(self, database: Database, archive: Archive, tenant: str, now: int) -> None:
        self.deleted = Counter[str]()
        self._database = database
        self._archive = archive
        self._tenant = tenant
        self._now = now

    async def run(self, retention: Retention) -> None:
        if kept := milliseconds(retention.journal):
            await self._database.write(partial(self._journal, before=self._now - kept))
        # A rating looks back a day in history, so a rebuild needs that before the oldest event.
        matches_kept = milliseconds(retention.matches)
        limits = milliseconds(retention.feed), matches_kept and matches_kept - DAY
        if not (feed_kept := min(filter(None, limits), default=0)):
            return
        if await self._feed(self._now - feed_kept) and matches_kept:
            await self._matches(self._now - matches_kept)
            expire = partial(
                tournaments.expire, tenant=self._tenant, before=self._now - matches_kept
            )
            while await self._database.write(expire):
                self.deleted["tournaments"] += 1
            await self._database.write(self._erasures)

    def _journal(self, connection: Connection, before: int) -> None:
        name = f"journal_expired:{self._tenant}"
        is_new = incidents.c.time >= int(shared_value(connection, name) or 0)
        is_own = exists().where(
            matches.c.match_id == incidents.c.match_id, matches.c.tenant == self._tenant
        )
        journal.forget_before(connection, before, is_new, is_own)
        set_shared_value(connection, name, str(before))

    async def _feed(self, before: int) -> bool:
        """False if ratings still need events that are due."""
        while count := await self._database.write(partial(self._some_events, before=before)):
            self.deleted["events"] += count
        is_old = granted.c.tenant == self._tenant, granted.c.expires_at < before
        released = delete(granted).where(*is_old, granted.c.state == RELEASED)
        await self._database.write(lambda connection: connection.execute(released))
        oldest = await self._database.read(lambda each: feed.events_after(each, self._tenant, 0, 1))
        return all(milliseconds(event.time) >= before for event in oldest)

    def _some_events(self, connection: Connection, before: int) -> int:
        take_lock(connection, Lock.FEED)
        tenant, settled = self._tenant, settled_up_to(connection, self._tenant)
        page = feed.events_after(
            connection, tenant, expired_up_to(connection, tenant), EVENTS_AT_ONCE
        )
        due = list(
            takewhile(lambda e: milliseconds(e.time) < before and int(e.cursor) <= settled, page)
        )
        if due:
            Ledger(connection, tenant).carry_over(endings_in(due))
            feed.expire(connection, tenant, int(due[-1].cursor))
        return len(due)

    async def _matches(self, before: int) -> None:
        after = Place(0, b"")
        while page := await self._database.read(partial(self._oldest, before=before, after=after)):
            after, listed = page[-1][0], [Match.FromString(summary) for _, summary in page]
            due = [bytes.fromhex(m.match_id) for m in listed if await self._last_change(m) < before]
            if keys := await self._database.write(partial(_expire, keys=due)):
                await catalogue.wait_for_appends(self._database)
                await self._database.write(partial(_delete, keys=keys))  # a void may have come
                self.deleted["matches"] += len(keys)

    def _oldest(
        self, connection: Connection, before: int, after: Place
    ) -> list[tuple[Place, bytes]]:
        order = matches.c.created_at, matches.c.match_id
        query = select(*order, matches.c.summary).where(
            matches.c.tenant == self._tenant,
            matches.c.created_at < before,
            tuple_(*order) > tuple(after),
            ~IS_OPEN,
        )
        rows = connection.execute(query.order_by(*order).limit(MATCHES_AT_ONCE))
        return [(Place(*place), summary) for *place, summary in rows]

    async def _last_change(self, match: Match) -> int:
        """Only its log says when it was voided."""
        if match.voided:
            key, read = bytes.fromhex(match.match_id), self._database.read
            rows = (await read(partial(whole_logs, keys=[key])))[key]
            with suppress(Refusal):
                log = NO_KEYS.open_log(
                    match.match_id, await completed(self._archive, read, key, rows)
                )
                return max(
                    (EntryBody.FromString(e.body).time_ms for e in entries_of(log)), default=0
                )
        return milliseconds(match.end_time)

    def _erasures(self, connection: Connection) -> None:
        """Once no match is left that could name the player, the hash of their id goes too."""
        take_lock(connection, Lock.FEED)
        oldest = connection.scalar(
            select(func.min(matches.c.created_at)).where(matches.c.tenant == self._tenant)
        )
        done = delete(erasures).where(
            erasures.c.tenant == self._tenant,
            erasures.c.is_done,
            erasures.c.erased_at < min(oldest or self._now, self._now - DAY),
        )
        for pseudonym in connection.scalars(done.returning(erasures.c.pseudonym)).all():
            for table in (standings, expired_standings):
                own = table.c.tenant == self._tenant, table.c.player_id == pseudonym
                connection.execute(delete(table).where(*own))


def _expire(connection: Connection, keys: Sequence[bytes]) -> list[bytes]:
    take_lock(connection, Lock.RETENTION_HOLDS)
    own = matches.c.match_id
    free = connection.execute(
        select(own, matches.c.tenant).where(own.in_(keys), ~is_on_hold(own))
    ).all()
    catalogue.mark_expired(connection, keys := [key for key, _ in free])
    _delete(connection, keys)
    for key, tenant in free:
        connection.execute(
            delete(granted).where(granted.c.tenant == tenant, granted.c.match_id == key.hex())
        )
    return keys


def _delete(connection: Connection, keys: Sequence[bytes]) -> None:
    for table in OF_A_MATCH:
        connection.execute(delete(table).where(table.c.match_id.in_(keys)))
