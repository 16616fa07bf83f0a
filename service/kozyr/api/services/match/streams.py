"""The Match service's streams. Their responses come serialised, and are charged to the reader."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator

from kozyr.api.admission import Admission
from kozyr.api.routes import admitted
from kozyr.api.streams.open_streams import OpenStreams
from kozyr.api.streams.send_queue import SendQueue
from kozyr.api.streams.session import Session
from kozyr.api.streams.watch import Watch, WatchContext
from kozyr.match.encoder.replies import encode_session_response, encode_watch_response
from kozyr.runtime.callers import Caller
from kozyr.runtime.scheduling import costs
from kozyr.v1 import match_service_pb2 as pb


class MatchStreams:
    def __init__(self, context: WatchContext, streams: OpenStreams, admission: Admission) -> None:
        self._context = context
        self._streams = streams
        self._turn = context.matches.scheduler.turn
        self._admission = admission

    @admitted(cost=costs.OPENING_A_STREAM)
    async def watch(self, caller: Caller, request: pb.WatchRequest) -> AsyncGenerator[bytes]:
        send_queue = SendQueue(self._context.limits.max_queued_updates)
        watch = Watch(self._context, send_queue, 0, lambda _, error: send_queue.close(error))
        with self._streams.until_it_must_end(caller, watch.end):
            watch.start(caller, request)
            try:
                async for batch in send_queue.batches():
                    for reply in batch:
                        await self._turn(caller, costs.STREAM_MESSAGE)
                        yield encode_watch_response(reply)
            finally:
                watch.end(None)

    @admitted(cost=costs.OPENING_A_STREAM)
    async def session(
        self, caller: Caller, requests: AsyncIterator[pb.SessionRequest]
    ) -> AsyncGenerator[bytes]:
        send_queue = SendQueue(self._context.limits.max_queued_updates)
        session = Session(self._context, self._admission, caller, send_queue)
        with self._streams.until_it_must_end(caller, send_queue.close):
            reader = asyncio.create_task(session.read(requests))
            try:
                async for batch in send_queue.batches():
                    await self._turn(caller, costs.STREAM_MESSAGE + len(batch) * costs.STREAM_REPLY)
                    yield encode_session_response(batch)
            finally:
                reader.cancel()
                send_queue.close()
                session.end_watches()
