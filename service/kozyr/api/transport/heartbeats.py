"""Heartbeats, by which a client that asks for them tells a quiet node from a dead one."""

import asyncio

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEARTBEAT = "kozyr-heartbeat"  # a header of Connect, and a service of gRPC's health checks
HEARTBEAT_SECONDS = 2

# Each is a flag, a length and the message.
_EMPTY_MESSAGES = {
    "application/connect+proto": b"\0\0\0\0\0",
    "application/connect+json": b"\0\0\0\0\2{}",
}


class ConnectHeartbeats:
    """Over HTTP/1.1 each stream has a connection of its own, so each needs its own heartbeat."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        content_type = headers.get("content-type", "")
        if HEARTBEAT not in headers or content_type not in _EMPTY_MESSAGES:
            await self._app(scope, receive, send)
            return
        response = _Response(send, content_type)
        beating = asyncio.create_task(response.beat())
        try:
            await self._app(scope, receive, response.send)
        finally:
            beating.cancel()


class _Response:
    def __init__(self, send: Send, content_type: str) -> None:
        self._send = send
        self._content_type = content_type
        self._sending = asyncio.Lock()
        self._started = self._ended = False

    async def send(self, message: Message) -> None:
        async with self._sending:
            is_start = message["type"] == "http.response.start"
            if self._ended or (is_start and self._started):
                return
            if is_start:
                MutableHeaders(scope=message)[HEARTBEAT] = str(HEARTBEAT_SECONDS)
                self._started = True
            else:
                self._ended = not message.get("more_body")
            await self._send(message)

    async def beat(self) -> None:
        """The library would send the headers only with the first message, which may be late."""
        headers = [(b"content-type", self._content_type.encode())]
        empty = _EMPTY_MESSAGES[self._content_type]
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self.send({"type": "http.response.start", "status": 200, "headers": headers})
            await self.send({"type": "http.response.body", "body": empty, "more_body": True})
