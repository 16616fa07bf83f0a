"""The Match service's streams. Their responses come serialised, and are charged to the reader."""

import asyncio
from collections.abc import AsyncGenerator

from kozyr.api.request_stream import RequestStream
from kozyr.api.routes import admitted
from kozyr.api.streams.open_streams import OpenStreams
from kozyr.api.streams.send_queue import BATCH, JSON_BATCH, SendQueue
from kozyr.api.streams.session import Session, SessionContext
from kozyr.api.streams.watch import Watch
from kozyr.match.encoder.replies import encode_session_response, encode_watch_response
from kozyr.runtime.callers import Caller
from kozyr.runtime.scheduling import costs
from kozyr.v1 import match_service_pb2 as pb


class MatchStreams:
    def __init__(self, sessions: SessionContext, streams: OpenStreams) -> None:
        self._sessions = sessions
        self._context = sessions.watches
        self._streams = streams
        self._turn = self._context.matches.scheduler.turn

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
    async def session(self, caller: Caller, requests: RequestStream) -> AsyncGenerator[bytes]:
        batch_size, cost_of_a_byte = (
            (JSON_BATCH, costs.BYTE_AS_JSON) if requests.is_json else (BATCH, 0)
        )
        send_queue = SendQueue(self._context.limits.max_queued_updates, batch_size)
        with self._streams.until_it_must_end(caller, send_queue.close) as renew:
            session = Session(self._sessions, caller, send_queue, renew)
            reader = asyncio.create_task(session.read(requests))
            try:
                async for batch in send_queue.batches():
                    response = encode_session_response(batch)
                    cost = costs.STREAM_MESSAGE + len(batch) * costs.STREAM_REPLY
                    await self._turn(caller, cost + len(response) * cost_of_a_byte)
                    yield response
            finally:
                reader.cancel()
                send_queue.close()
                session.end()
