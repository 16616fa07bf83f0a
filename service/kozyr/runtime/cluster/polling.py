"""The fallback behind wake-ups: a watcher hears of another node's entry within a second anyway."""

import asyncio

from kozyr.runtime.matches.matches import Matches
from kozyr.store.engines.database import StoreError
from kozyr.store.log.entries import moved_on

POLL_SECONDS = 0.6
HEAD_START = 0.2  # for wake-ups that are on their way, and spare a read
BATCH = 1000


async def poll_watched(matches: Matches) -> None:
    while True:
        await asyncio.sleep(POLL_SECONDS)
        watched = [
            (live.match_id, live.latest.match.version)
            for live in matches.cache
            if live.watchers and live.latest is not None and live.match_id not in matches.queues
        ]
        behind = []
        for start in range(0, len(watched), BATCH):
            try:
                behind += await matches.store.read(moved_on, watched[start : start + BATCH])
            except StoreError:
                break
        await asyncio.sleep(HEAD_START)
        for match_id, version in behind:
            matches.reads.hint(match_id, version)
