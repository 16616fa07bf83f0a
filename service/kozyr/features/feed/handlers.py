"""The feed as a stream."""

from collections.abc import AsyncGenerator

from kozyr.api.request_checks import require_platform
from kozyr.api.streams.open_streams import OpenStreams
from kozyr.api.streams.quiet_stream import QuietStream
from kozyr.core.refusals import Reason, Refusal
from kozyr.features.feed import tables
from kozyr.features.feed.events import events_to_send, head_past, position_of
from kozyr.features.feed.followers import Followers
from kozyr.features.feed.sequencer import Sequencer
from kozyr.match.fields import invalid
from kozyr.runtime.callers import Caller
from kozyr.store.log.expiry import expired_up_to
from kozyr.store.store import Store
from kozyr.v1 import feed_service_pb2 as pb

# Events in one message: few enough to stay under the 4 MiB that clients accept by default.
BATCH = 200


class FeedStreams:
    """A stream reads the stored feed at its reader's pace, so nothing queues for a slow one."""

    def __init__(
        self, store: Store, sequencer: Sequencer, followers: Followers, streams: OpenStreams
    ) -> None:
        self._store = store
        self._sequencer = sequencer
        self._followers = followers
        self._streams = streams

    async def subscribe(
        self, caller: Caller, request: pb.SubscribeRequest
    ) -> AsyncGenerator[pb.SubscribeResponse]:
        require_platform(caller)
        tenant, position, stream = caller.tenant, position_of(request.after_cursor), QuietStream()
        if position is None:
            position = await self._store.read(expired_up_to, tenant)
        with (
            self._streams.until_it_must_end(caller, stream.end),
            self._followers.following(tenant, stream.alarm),
        ):
            await self._sequencer.catch_up()
            head = await self._store.read(head_past, tenant, position)
            if request.after_event_id:
                await self._require_event(tenant, position, request.after_event_id)
            while not request.stop_at_end or position < head:
                stream.require_open()
                events = await self._store.read(events_to_send, tenant, position, BATCH)
                if request.stop_at_end:
                    events = [event for event in events if int(event.cursor) <= head]
                if events:
                    position = int(events[-1].cursor)
                    yield pb.SubscribeResponse(events=events)
                elif not await stream.wait():
                    yield pb.SubscribeResponse()

    async def _require_event(self, tenant: str, position: int, event_id: str) -> None:
        if not position:
            raise invalid("after_event_id", "needs the after_cursor of that event")
        found = await self._store.read(tables.events_after, tenant, position - 1, limit=1)
        if any(int(event.cursor) == position and event.event_id != event_id for event in found):
            sentence = "The feed no longer has the event that you hold at {cursor}"
            raise Refusal(Reason.CURSOR_NOT_FOUND, sentence, cursor=position)
