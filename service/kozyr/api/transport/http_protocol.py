"""The time limit on unfinished requests, which uvicorn lacks.

It needs only two standard interfaces: asyncio tells when bytes come, and ASGI what they were.
"""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

import h11
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from kozyr.api.transport.uploads import FREE_BYTES


class RequestTimer:
    """Of one connection. Headers must come within `seconds`, and then the body."""

    def __init__(self, transport: asyncio.Transport, seconds: float) -> None:
        self.transport = transport
        self.answering = False
        self.lost = asyncio.Event()
        self.running: asyncio.TimerHandle | None = None
        self._seconds = seconds

    def start(self) -> None:
        self.stop()
        self.running = asyncio.get_running_loop().call_later(self._seconds, self._cut_off)

    def stop(self) -> None:
        if self.running is not None:
            self.running.cancel()
            self.running = None

    def _cut_off(self) -> None:
        if isinstance(self.transport.get_protocol(), H11Protocol):  # else it has become a WebSocket
            self.transport.abort()


class TimedRequests:
    """Give uvicorn this as the app, and `protocol()` as its HTTP protocol."""

    def __init__(self, app: ASGIApp, seconds: float) -> None:
        self._app = app
        self._seconds = seconds
        self._timers = WeakValueDictionary[object, RequestTimer]()  # by the addresses of both ends

    def protocol(self) -> type[asyncio.Protocol]:
        timers, seconds = self._timers, self._seconds

        class Timed(H11Protocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                ends = (transport.get_extra_info(end) or () for end in ("peername", "sockname"))
                self.__timer = RequestTimer(transport, seconds)
                timers[tuple(end[:2] for end in ends)] = self.__timer
                self.__timer.start()

            def data_received(self, data: bytes) -> None:
                # Between two requests, uvicorn's own longer timer runs until the first byte comes.
                if not self.__timer.answering and not self.__timer.running:
                    self.__timer.start()
                try:
                    super().data_received(data)
                except h11.LocalProtocolError:  # a malformed body, too late for the answer 400
                    self.__timer.transport.close()

            def connection_lost(self, exc: Exception | None) -> None:
                super().connection_lost(exc)
                self.__timer.stop()
                self.__timer.lost.set()

        return Timed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (timer := self._timers.get((scope["client"], scope["server"]))) is None:
            await self._app(scope, receive, send)  # the peer was gone before it had an address
            return
        headers = dict(scope["headers"])
        length = int(headers.get(b"content-length", 0))
        timer.answering = True
        if length or b"transfer-encoding" in headers:
            timer.start()
        else:
            timer.stop()
        answered = False  # from then on the timer is the next request's

        async def timed_receive() -> Message:
            message = await receive()
            if not answered and not message.get("more_body"):
                timer.stop()
            return message

        async def send_if_open(message: Message) -> None:
            if timer.transport.is_closing():
                await timer.lost.wait()  # uvicorn may have answered 400, and must not answer again
            await send(message)

        async def timed_send(message: Message) -> None:
            nonlocal answered
            if message["type"] != "http.response.body" or message.get("more_body"):
                await send_if_open(message)
                return
            if timer.running and 0 < length <= FREE_BYTES and b"expect" not in headers:
                # Only by reading a refused call's body do we learn that the connection may stay.
                await send_if_open({**message, "more_body": True})
                while timer.running:
                    await timed_receive()
                message = {"type": "http.response.body"}
            try:
                await send_if_open(message)
            except h11.LocalProtocolError:  # uvicorn went on to a malformed request behind this one
                timer.transport.close()
            answered, timer.answering = True, False

        await self._app(scope, timed_receive, timed_send)
