"""The Match service's streams. They give their responses serialised."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator

from kozyr.api.auth.tokens import Caller
from kozyr.api.streams.send_queue import OpenStreams, SendQueue
from kozyr.api.streams.session import Session
from kozyr.api.streams.watch import Watch, WatchContext
from kozyr.match.encoder.replies import encode_session_response, encode_watch_response
from kozyr.v1 import match_service_pb2 as pb


class MatchStreams:
    def __init__(self, context: WatchContext, streams: OpenStreams, refusals: Counter[str]) -> None:
        self._context = context
        self._streams = streams
        self._refusals = refusals

    async def watch(self, caller: Caller, request: pb.WatchRequest) -> AsyncGenerator[bytes]:
        send_queue = SendQueue(self._context.limits.max_queued_updates)
        watch = Watch(self._context, send_queue, 0, lambda _, refusal: send_queue.close(refusal))
        with self._streams.until_it_must_end(caller, watch.end):
            watch.start(caller, request)
            try:
                async for batch in send_queue.batches():
                    for reply in batch:
                        yield encode_watch_response(reply)
            finally:
                watch.end(None)

    async def session(
        self, caller: Caller, requests: AsyncIterator[pb.SessionRequest]
    ) -> AsyncGenerator[bytes]:
        send_queue = SendQueue(self._context.limits.max_queued_updates)
        session = Session(self._context, caller, send_queue, self._refusals)
        with self._streams.until_it_must_end(caller, send_queue.close):
            reader = asyncio.create_task(session.read(requests))
            try:
                async for batch in send_queue.batches():
                    yield encode_session_response(batch)
            finally:
                reader.cancel()
                send_queue.close()
                session.end_watches()
