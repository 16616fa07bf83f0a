"""The operator, who backs up and migrates at once, upgrades the nodes, and tries the backup."""

import asyncio
import time
from asyncio import sleep, to_thread

import asyncpg

from kozyr.store.levels import LEVEL
from tests.support.proxy import Proxy
from tests.torture.faults import until
from tests.torture.history import Backup, Migration, Span
from tests.torture.rig import DATABASE, NODES

FIRST_ROWS = b"COPY public."  # by the time that pg_dump sends this, it has all its locks
STALL_SECONDS = 6
RISE_SECONDS = 120  # the level is due after 15
RESTORED = "restored"  # a database
LOCK_WAITS = (
    "SELECT mode, extract(epoch FROM clock_timestamp() - query_start)::float"
    " FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'relation' AND NOT granted"
)
NODES_LOCKS = ("AccessShareLock", "RowShareLock", "RowExclusiveLock")
MIGRATIONS_LOCK = "AccessExclusiveLock"


class Operator:
    def __init__(self, rig, history, rolling):
        self.findings = []
        self._rig = rig
        self._history = history
        self._rolling = rolling
        self._backup = rig.data_dir / "backup"
        self._restored = {"database": RESTORED, "data_dir": rig.data_dir / "restored"}

    async def upgrade(self):
        async with self._rolling.players():
            await self._migrate_beside_a_backup()
            for node in range(NODES):
                if await self._level() == LEVEL:
                    self.findings.append(f"the level rose while node {node} was not upgraded")
                await self._rolling.restart(node)
            deadline = time.monotonic() + RISE_SECONDS
            while await self._level() < LEVEL:
                if time.monotonic() > deadline:
                    self.findings.append("the level did not rise after the upgrade")
                    break
                await sleep(0.5)

    async def _level(self):
        return int(await to_thread(self._rig.fact, "feature_level"))

    async def _migrate_beside_a_backup(self):
        """The backup's connection stalls once it has its locks, as if the database were large."""
        rig, waits = self._rig, {}
        self._history.backup = Backup(time.time())
        with Proxy(f"127.0.0.1:{rig.primary.port}") as link:
            async with asyncio.TaskGroup() as group:
                measuring = group.create_task(self._measure_waits(waits))
                with link.stalling_at(FIRST_ROWS):
                    backup = group.create_task(
                        to_thread(rig.kozyr, "backup", self._backup, link=link)
                    )
                    await until(lambda: link.sprung or backup.done())
                    migration = group.create_task(to_thread(rig.kozyr, "migrate"))
                    await until(lambda: MIGRATIONS_LOCK in waits or migration.done())
                    began = time.time()
                    await sleep(STALL_SECONDS)
                    stalled = Span(began, time.time())
                    if migration.done():
                        self.findings.append("the migration did not have to wait for the backup")
                self._succeeded(await backup)
                self._succeeded(await migration)
                measuring.cancel()
        longest = max(waits.get(mode, 0) for mode in NODES_LOCKS)
        self._history.migration = Migration(stalled, longest)

    async def _measure_waits(self, waits):
        """The longest wait for each kind of lock on a table."""
        connection = await asyncpg.connect(self._rig.primary.url(DATABASE))
        try:
            while True:
                for mode, seconds in await connection.fetch(LOCK_WAITS):
                    waits[mode] = max(waits.get(mode, 0), seconds)
                await sleep(0.02)
        finally:
            await connection.close()

    async def abort_held_matches(self):
        """That fails the run, which would otherwise wait for them until its time limit."""
        seen = 0
        while True:
            await sleep(1)
            told = sum(node.log.read_text().count("Run: kozyr held") for node in self._rig.nodes)
            if told > seen:
                aborted = await to_thread(self._rig.kozyr, "held", "abort", "--yes")
                seen = seen if aborted.returncode else told

    async def restore_backup(self):
        """Into a new database and an empty data folder, so the keys too come from the backup."""
        if self._history.backup:
            self._rig.primary.sql(f"CREATE DATABASE {RESTORED}")
            if self._succeeded(self._rig.kozyr("restore", self._backup, **self._restored)):
                self._history.backup.logs = await self._rig.read_logs("default", RESTORED)

    def audit_backup(self):
        return self._rig.kozyr("audit", "--json", **self._restored)

    def _succeeded(self, done):
        if done.returncode:
            self.findings.append(f"kozyr {done.args[3]} failed: {done.stderr.strip()}")
        return not done.returncode
