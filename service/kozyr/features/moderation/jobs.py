"""Suspensions end, and old reports go."""

from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from kozyr.features.feed import Feed
from kozyr.features.feed.events import REINSTATED
from kozyr.features.feed.tables import announce
from kozyr.features.host import Host
from kozyr.features.moderation import tables
from kozyr.features.moderation.reports import REPORTS_KEPT
from kozyr.match.model import CLOCK
from kozyr.match.times import SECOND, timestamp
from kozyr.runtime.clocks.time_source import ticks
from kozyr.store.engines.database import StoreError
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Actor


async def end_suspensions(host: Host, feed: Feed) -> None:
    async for now in ticks(host.time, SECOND):
        with suppress(StoreError):
            if await host.store.read(partial(tables.any_suspension_over, now=now)):
                await host.store.write(partial(_end_suspensions, now=now))
                feed.sequencer.wake()


async def forget_old_reports(host: Host) -> None:
    async for now in ticks(host.time, 60 * SECOND):
        with suppress(StoreError):
            await host.store.write(partial(tables.forget_reports, before=now - REPORTS_KEPT))


def _end_suspensions(connection: Connection, now: int) -> None:
    for tenant, player in tables.end_suspensions(connection, now):
        event = FeedEvent(
            type=REINSTATED,
            time=timestamp(now),
            actor=Actor(role=CLOCK.role),
            player_id=player,
        )
        announce(connection, tenant, event)
