"""Showing committed versions to a match's watchers (P1). A watcher that fails ends alone."""

import asyncio
import logging

from kozyr.match.version import MatchVersion
from kozyr.runtime.matches.live import LiveMatch, Watcher

WATCHERS_AT_A_TIME = 100  # and then other matches get a turn

logger = logging.getLogger(__name__)


async def publish(live: LiveMatch, version: MatchVersion) -> None:
    for count, watcher in enumerate(list(live.watchers), start=1):
        try:
            watcher.deliver(version)
        except Exception as error:
            _cut_off(live, watcher, error)
        if not count % WATCHERS_AT_A_TIME:
            await asyncio.sleep(0)


def cut_off_watchers(live: LiveMatch, error: Exception) -> None:
    for watcher in list(live.watchers):
        _cut_off(live, watcher, error)


def _cut_off(live: LiveMatch, watcher: Watcher, error: Exception) -> None:
    try:
        watcher.end(error)
    except Exception:
        logger.exception("A watcher failed", extra={"match_id": live.match_id})
    live.watchers.pop(watcher, None)
