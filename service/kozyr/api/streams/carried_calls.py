"""Calls of other RPCs that a session carries. Each is admitted and served as on its own."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import aclosing
from math import inf

from google.protobuf.message import Message

from kozyr.api.admission import Admission, CallHeaders
from kozyr.api.errors import encode_refusal
from kozyr.api.request_body import RequestBody
from kozyr.api.routes import Route
from kozyr.api.streams.send_queue import SendQueue
from kozyr.core.refusals import Refusal
from kozyr.runtime.callers import Caller

# By the field of `SessionCommand`: the RPC, and the field of `SessionReply` for its responses.
CARRIED = {
    "join": ("JoinMatch", "joined"),
    "quick_match": ("QuickMatch", "quick_match"),
    "cancel_quick_match": ("CancelQuickMatch", "quick_match_cancelled"),
    "watch_inbox": ("WatchInbox", "inbox"),
    "send_signal": ("SendSignal", "signal_sent"),
    "reclaim_seat": ("ReclaimSeat", "reclaimed"),
}


class CarriedCalls:
    def __init__(
        self,
        routes: Mapping[str, Route],
        admission: Admission,
        caller: Caller,
        send_queue: SendQueue,
        on_answer: Callable[[], None],
    ) -> None:
        self.unanswered: set[asyncio.Task[None]] = set()
        self.streams: dict[int, asyncio.Task[None]] = {}  # by tag
        self._routes = routes
        self._admission = admission
        # They last as long as their session, whose token may be renewed.
        self._headers = CallHeaders("", str, caller=caller._replace(expires_at=inf))
        self._send_queue = send_queue
        self._on_answer = on_answer

    def start(self, tag: int, kind: str, request: Message) -> None:
        name, reply = CARRIED[kind]
        route, body = self._routes[name], RequestBody.already_parsed(request)
        if route.streams_out:
            self.streams[tag] = asyncio.create_task(self._stream(tag, route, body, reply))
        else:
            call = asyncio.create_task(self._call(tag, route, body, reply))
            self.unanswered.add(call)
            call.add_done_callback(self._answered)

    def stop(self, tag: int) -> None:
        if (stream := self.streams.pop(tag, None)) is not None:
            stream.cancel()
            self._send_queue.send(tag, "watch_ended", b"")

    def cancel_all(self) -> None:
        for task in (*self.unanswered, *self.streams.values()):
            task.cancel()

    async def _call(self, tag: int, route: Route, body: RequestBody, reply: str) -> None:
        try:
            response = await self._admission.call(route, self._headers, body)
        except Refusal as refusal:
            reply, response = "refusal", encode_refusal(refusal)
        self._send_queue.send(tag, reply, response.SerializeToString())

    def _answered(self, call: asyncio.Task[None]) -> None:
        self.unanswered.remove(call)
        self._on_answer()

    async def _stream(self, tag: int, route: Route, body: RequestBody, reply: str) -> None:
        try:
            async with aclosing(self._admission.stream(route, self._headers, body)) as responses:
                async for response in responses:
                    self._send_queue.send(tag, reply, response.SerializeToString())
                    await self._send_queue.room()
            self._send_queue.send(tag, "watch_ended", b"")
        except Refusal as refusal:
            self._send_queue.send(tag, "refusal", encode_refusal(refusal).SerializeToString())
        del self.streams[tag]
