"""A node's part in it. The work is a process of its own, so that no move waits for it."""

import asyncio
import logging
import os
import sys
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import Connection

from kozyr.features.host import Host
from kozyr.features.retention.expiry import has_work_for
from kozyr.features.tenants.tables import all_policies
from kozyr.match.times import HOUR, SECOND
from kozyr.node.archiving.run import require_may_delete
from kozyr.node.archiving.settings import ArchiverSettings
from kozyr.node.databases import DatabaseSettings
from kozyr.node.keyring import Keyring
from kozyr.runtime.deployment.release import ARCHIVE
from kozyr.store.archive.places import Place
from kozyr.store.engines.database import StoreError
from kozyr.store.shared_values import set_shared_value, shared_value

NICENESS = 10  # any nicer, and on a busy machine it would hardly run, even while it has a lock
LAST_RUN = "archiver_started"  # a shared value
# With -P, no file in the working directory can pass for one of the modules.
COMMAND = sys.executable, "-P", "-m", "kozyr.cli", "archive"

logger = logging.getLogger(__name__)


class ArchiverJob:
    def __init__(
        self,
        host: Host,
        settings: ArchiverSettings,
        where: DatabaseSettings,
        keyring: Keyring,
        place: Place | None,
    ) -> None:
        self._host = host
        self._settings = settings
        self._place = place
        own_url = settings.archiver_database_url
        self._environment = {
            "KOZYR_DATABASE_URL": own_url or where.database_url or "",
            "KOZYR_PGBOUNCER": str(where.pgbouncer),
            "KOZYR_DATA_DIR": str(keyring.folder),
            "KOZYR_ARCHIVE_URL": place.url if place else "",
        }
        age = settings.archive_after
        self._age = None if age is None else age // timedelta(milliseconds=1)
        self._interval = HOUR if self._age is None else min(max(self._age, SECOND), HOUR)

    async def plug(self) -> None:
        if self._age is not None and self._place is None:
            raise StoreError("On Postgres, --archive-after needs --archive-url.")
        if self._age is not None and not self._settings.archiver_database_url:
            await self._host.store.read(require_may_delete)
        self._host.every(min(self._interval, 60 * SECOND), self._run_if_due)

    async def _run_if_due(self, now: int) -> None:
        store = self._host.store
        if self._host.matches.deployment.level >= ARCHIVE and await store.read(self._is_due, now):
            await store.write(set_shared_value, LAST_RUN, str(now))
            await self._run()

    def _is_due(self, connection: Connection, now: int) -> bool:
        if 0 <= now - int(shared_value(connection, LAST_RUN) or 0) < self._interval:
            return False
        policies = all_policies(connection).values()
        return self._age is not None or any(has_work_for(each.retention) for each in policies)

    async def _run(self) -> None:
        age = [] if self._age is None else ["--older-than", f"{self._age // SECOND}s"]
        process = await asyncio.create_subprocess_exec(
            *COMMAND,
            *age,
            env=os.environ | self._environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            with suppress(OSError):  # players and their bots come first
                os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
            said, _ = await process.communicate()
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await asyncio.shield(process.wait())
        level = logging.WARNING if process.returncode else logging.INFO
        logger.log(
            level, "The archiver has ended: %s", said.decode(errors="replace")[-2000:].strip()
        )
