"""Finishing a rolling restart: the level rises, and a new key seals, once every node is ready."""

import asyncio
import logging
from contextlib import suppress

from kozyr.match.times import SECOND
from kozyr.runtime.clocks.uptime import Uptime
from kozyr.runtime.deployment.deployment import Deployment
from kozyr.runtime.deployment.keys import seal_with_newest_key
from kozyr.store.engines.database import StoreError
from kozyr.store.levels import raise_level
from kozyr.store.log.uptime import last_of_each_node, periods_since
from kozyr.store.store import Store

CHECK_SECONDS = 1
# A node that is silent for less may be restarting. An outage does not count.
ABSENCE = 15 * SECOND

logger = logging.getLogger(__name__)


class Rollouts:
    def __init__(self, store: Store, deployment: Deployment, uptime: Uptime) -> None:
        self._store = store
        self._deployment = deployment
        self._uptime = uptime

    async def run(self) -> None:
        while True:
            level = self._deployment.level
            await asyncio.sleep(CHECK_SECONDS)
            with suppress(StoreError):
                await self.finish_if_ready()
            if self._deployment.level > level:
                logger.info("The deployment has risen to feature level %d", self._deployment.level)

    async def finish_if_ready(self) -> None:
        deployment, store = self._deployment, self._store
        is_rotating = deployment.common_key != deployment.newest_key
        if not (deployment.is_upgrading or is_rotating) or not self._uptime.clock_agrees:
            return
        nodes = []
        if store.database.shared:
            since = self._uptime.outages.uptime_ago(ABSENCE, await self._uptime.now())
            nodes = last_of_each_node(await store.read(periods_since, since))
        level = min((node.level for node in nodes), default=deployment.release.level)
        if level > deployment.level:
            await store.write(raise_level, level)
        if is_rotating:
            running = [node for node in nodes if not node.stopped]
            await store.write(seal_with_newest_key, running)
        await deployment.refresh()
