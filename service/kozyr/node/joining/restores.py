"""Noticing that the database has gone back in time. docs/guides/restoring.md has the rules."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from kozyr.features.entries.lifecycle import release_after_restore
from kozyr.features.feed.tables import mark_restore, tenant_after
from kozyr.match.times import SECOND
from kozyr.runtime.clocks.time_source import Time
from kozyr.runtime.deployment.release import RESTORES
from kozyr.store.engines.database import Database, StoreError, StoreUnavailable
from kozyr.store.engines.postgres import Postgres
from kozyr.store.last_writes import LastWrites
from kozyr.store.levels import raise_level
from kozyr.store.locks import Lock, take_lock
from kozyr.store.log import uptime
from kozyr.store.restores import (
    Decision,
    Restore,
    count_held,
    last_restore,
    make_due,
    newest_open_match,
    save_restore,
)
from kozyr.store.shared_values import cluster_id, set_shared_value, shared_value
from kozyr.store.store import Store

IDENTITY = "database_identity"  # a shared value
POLL_SECONDS = 0.1
CHECK_SECONDS = 1
SERVING_AT_THE_END = 2 * SECOND  # within this of the last heartbeat
# How long to wait for the nodes that were serving, once one of them has answered and before.
WAIT_FOR_ALL_SECONDS, WAIT_FOR_ANY_SECONDS = 3, 15

logger = logging.getLogger(__name__)


def record_restore(connection: Connection, database: Database, folder: Path, now: int) -> int:
    """For a restore that the operator tells of. Gives the number of matches that are held."""
    take_lock(connection, Lock.FEED)
    remembered = LastWrites.load(_file_in(connection, folder))
    _record(connection, database, now, remembered.entry_is_lost_in(connection))
    return count_held(connection)


def _record(connection: Connection, database: Database, now: int, moves_lost: bool) -> None:
    earlier = last_restore(connection) or Restore(0, 0)
    restore = Restore(
        noticed_at=max(now, earlier.noticed_at + 1, newest_open_match(connection) + 1),
        survived_until=uptime.last_heartbeat(connection),
        moves_lost=moves_lost or (earlier.moves_lost and not earlier.decision),
    )
    raise_level(connection, RESTORES)  # which shuts out the nodes that would not hold a match
    save_restore(connection, restore)
    set_shared_value(connection, IDENTITY, database.identity(connection))
    tenant = tenant_after(connection, "")
    while tenant is not None:
        mark_restore(connection, tenant, restore)
        tenant = tenant_after(connection, tenant)
    release_after_restore(connection, restore.noticed_at)


def require_may_decide(restore: Restore, decision: Decision) -> None:
    if decision == "release" and restore.moves_lost:
        raise StoreError(
            "A node has seen moves that the database lacks, so players may know cards that are "
            "hidden again, and results may have been paid. Run: kozyr held abort"
        )


def decide_on_held(connection: Connection, seen: Restore, decision: Decision) -> None:
    """The nodes carry it out: at each match's next command or read, and in their sweeps."""
    take_lock(connection, Lock.FEED)
    restore = last_restore(connection)
    if restore is None or restore.noticed_at != seen.noticed_at or restore.decision:
        raise StoreError("The held matches have changed meanwhile. Run: kozyr held")
    require_may_decide(restore, decision)
    save_restore(connection, restore._replace(decision=decision))
    make_due(connection, restore)


def _history_of(restore: Restore | None) -> int:
    return restore.noticed_at if restore else 0


def _file_in(connection: Connection, folder: Path) -> Path:
    """Named for the history too, so that a copy which runs beside the original has its own."""
    return folder / f"last-writes-{cluster_id(connection)}-{_history_of(last_restore(connection))}"


class RestoreCheck:
    """It runs before a node serves, and before it serves again after it has lost the database."""

    def __init__(self, store: Store, time: Time, folder: Path) -> None:
        self._store = store
        self._database = store.database
        self._time = time
        self._folder = folder
        self._file: Path | None = None
        self._saved = LastWrites()
        self._is_behind_a_pooler = isinstance(self._database, Postgres) and self._database.pgbouncer

    async def at_start(self) -> None:
        self._file = await self._database.write(partial(_file_in, folder=self._folder))
        self._saved = LastWrites.load(self._file)
        self._store.last_writes = replace(self._saved)
        await self._check(was_serving=False)

    async def after_outage(self) -> None:
        await self._check(was_serving=True)

    async def _check(self, was_serving: bool) -> None:
        began, last = time.monotonic(), self._store.last_writes
        while not await self._database.write(  # noqa: ASYNC110
            lambda c: self._is_settled(c, last, was_serving, waited=time.monotonic() - began)
        ):
            await asyncio.sleep(POLL_SECONDS)
        file, self._store.last_writes = await self._database.write(self._outcome)
        if file != self._file:
            self._file, self._saved = file, LastWrites()

    async def warn_of_held_matches(self) -> None:
        if held := await self._database.read(count_held):
            logger.warning(
                "The database may have gone back in time. Matches held: %d. Run: kozyr held", held
            )

    def _outcome(self, connection: Connection) -> tuple[Path, LastWrites]:
        last, history = self._store.last_writes, _history_of(last_restore(connection))
        if last.history != history:
            last = LastWrites(
                history, entry=None if last.entry_is_lost_in(connection) else last.entry
            )
        return _file_in(connection, self._folder), last

    def _is_settled(
        self, connection: Connection, last: LastWrites, was_serving: bool, waited: float
    ) -> bool:
        take_lock(connection, Lock.FEED)
        restore, now = last_restore(connection), self._time.now()
        if restore and last.history < restore.noticed_at:  # another has noticed first
            if not restore.decision and last.entry_is_lost_in(connection):
                save_restore(connection, restore._replace(moves_lost=True))
        elif last.history > _history_of(restore) or not last.all_are_in(connection):
            _record(connection, self._database, now, last.entry_is_lost_in(connection))
        here = self._database.identity(connection)
        if (known := shared_value(connection, IDENTITY) or here) != here:
            if was_serving and last.heartbeat:
                uptime.mark_survival(connection, last.heartbeat[0], here)
            is_whole = _is_whole(connection, known, here, waited)
            if is_whole is None:
                return False
            if not is_whole:
                _record(connection, self._database, now, moves_lost=False)
        set_shared_value(connection, IDENTITY, here)
        return True

    async def run(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            await self.save()
            with suppress(StoreError):
                if self._is_behind_a_pooler and await self._store.write(self._is_a_copy):
                    self._store.lose(StoreUnavailable("Another database has taken over"))

    def _is_a_copy(self, connection: Connection) -> bool:
        """Behind a pooler, a standby can take over while no connection fails."""
        return shared_value(connection, IDENTITY) != self._database.identity(connection)

    async def save(self) -> None:
        """What this node has written is kept outside the database, for its next start."""
        if self._file is not None and self._store.available:
            since, self._saved = self._saved, replace(self._store.last_writes)
            await asyncio.to_thread(self._saved.save, self._file, since)


def _is_whole(connection: Connection, known: str, here: str, waited: float) -> bool | None:
    """Only the nodes that were serving can say that a copy lacks nothing. None while they may."""
    since = uptime.last_heartbeat(connection, RESTORES) - SERVING_AT_THE_END
    nodes = uptime.last_of_each_node(uptime.periods_since(connection, since))
    answers = [node.survived_in == here for node in nodes if node.node_id and not node.stopped]
    if any(answers):
        return True if all(answers) or waited >= WAIT_FOR_ALL_SECONDS else None
    is_promotion = known.partition("/")[0] == here.partition("/")[0]
    return None if answers and is_promotion and waited < WAIT_FOR_ANY_SECONDS else False
