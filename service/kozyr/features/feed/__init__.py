"""Each tenant's ordered feed of events."""

from collections.abc import Callable

from sqlalchemy import Connection

from kozyr.features.feed.followers import Followers
from kozyr.features.feed.handlers import FeedStreams
from kozyr.features.feed.sequencer import Sequencer
from kozyr.features.feed.tables import (
    announce,
)
from kozyr.features.host import Host
from kozyr.match.times import timestamp
from kozyr.runtime.callers import Caller
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.match_pb2 import Actor


class Feed:
    def __init__(self, host: Host) -> None:
        self.sequencer = Sequencer(host.store, lambda: len(host.matches.uptime.nodes) or 1)
        self.followers = Followers(host.store)
        self._host = host
        self.sequencer.on_events.append(self.followers.wake)
        host.matches.commands.on_commit.append(self.sequencer.notice)
        host.handlers.append(FeedStreams(host.store, self.sequencer, self.followers, host.streams))
        host.jobs += [self.sequencer.run, self.followers.poll]

    async def write(
        self, caller: Caller, change: Callable[[Connection], bool], event: FeedEvent
    ) -> None:
        """For an event that no entry causes. It is committed with the change, if there is one."""
        actor = Actor(role=caller.actor.role, subject=caller.actor.subject)
        event.MergeFrom(FeedEvent(time=timestamp(self._host.time.now()), actor=actor))

        def write(connection: Connection) -> None:
            if change(connection):
                announce(connection, caller.tenant, event)

        await self._host.store.write(write)
        await self.sequencer.catch_up()  # only what is in the feed would be missed after a failover
