"""Feed events that no match's entry causes."""

from collections.abc import Awaitable, Callable

from sqlalchemy import Connection

from kozyr.match.times import timestamp
from kozyr.runtime.callers import Caller
from kozyr.runtime.clocks.time_source import Time
from kozyr.store.platform import feed
from kozyr.store.store import Store
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Actor


class PlayerEvents:
    def __init__(self, store: Store, time: Time, number: Callable[[], Awaitable[None]]) -> None:
        self._store = store
        self._time = time
        self._number = number

    async def write(
        self, caller: Caller, change: Callable[[Connection], bool], event: FeedEvent
    ) -> None:
        """The event is committed with the change, if that says that it changed anything."""
        actor = Actor(role=caller.actor.role, subject=caller.actor.subject)
        event.MergeFrom(FeedEvent(time=timestamp(self._time.now()), actor=actor))

        def write(connection: Connection) -> None:
            if change(connection):
                feed.announce(connection, caller.tenant, event)

        await self._store.write(write)
        await self._number()  # only what is in the feed would be missed after a failover
