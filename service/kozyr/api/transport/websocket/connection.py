"""One WebSocket's bytes. The `websockets` library knows the protocol, and does no I/O itself."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from typing import cast

from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from kozyr.api.transport.websocket.frames import framed, least_size_of, short_message_in

# Bytes are parsed only as messages are asked for, and so at the pace of the caller's share (P8).
PARSED_AT_A_TIME, UNPARSED_LIMIT = 4096, 64 * 1024
# The time of silence that is allowed has so many ticks. A ping goes out after the second.
TICKS, PING_AT_TICK = 5, 2
# Pings, pongs and small fragments are no requests, so nothing else limits them.
SMALL_FRAME_BYTES, SMALL_FRAMES_IN_A_TICK = 512, 100
CLOSING_SECONDS = 2


class Connection(asyncio.Protocol):
    def __init__(
        self,
        protocol: ServerProtocol,
        silence_seconds: float,
        on_request: Callable[["Connection", bytes], None],
    ) -> None:
        """`protocol` is made open, so that it parses only frames."""
        self.protocol = protocol
        self.on_loss: Callable[[], object] | None = None
        self.transport: asyncio.Transport
        self._on_request: Callable[[Connection, bytes], None] | None = on_request
        self._loop = asyncio.get_running_loop()
        self._tick_seconds = silence_seconds / TICKS
        self._timer: asyncio.TimerHandle
        self._silent_ticks = self._small_frames = 0
        self._unparsed = b""
        self._half_parsed = 0  # bytes that the library has, and that may begin a frame
        self._frames: list[Frame] = []  # the next is last
        self._news: asyncio.Future[None] | None = None
        self._drained: asyncio.Future[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._timer = self._loop.call_later(self._tick_seconds, self._tick)

    def data_received(self, data: bytes) -> None:
        self._silent_ticks = 0
        if self._on_request is not None:  # the HTTP server hands over the whole head at once
            on_request, self._on_request = self._on_request, None
            on_request(self, data)
        elif self.protocol.state is State.OPEN:
            self._unparsed += data
            if len(self._unparsed) > UNPARSED_LIMIT:
                self.transport.pause_reading()
            if self._news is not None and not self._news.done():
                self._news.set_result(None)

    def connection_lost(self, error: Exception | None) -> None:
        self._timer.cancel()
        if self.on_loss is not None:
            self.on_loss()
        self.on_loss = None

    def respond(self, response: Response) -> bool:
        """Whether the connection is a WebSocket from now on."""
        self.transport.write(response.serialize())
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self.transport.close()
        return not self.transport.is_closing()

    async def receive(self, raw_limit: float) -> bytes | None:
        """The next message, or None at the end. Raises OverflowError past so many bytes."""
        fragments, parsed, is_text = [], 0, False
        while True:
            while self._frames:
                frame = self._frames.pop()
                if frame.opcode in DATA_OPCODES:
                    fragments.append(frame.data)
                    is_text |= frame.opcode is Opcode.TEXT
                    if frame.fin:
                        message = b"".join(fragments)
                        return self._if_utf_8(message) if is_text else message
                self._small_frames += len(frame.data) < SMALL_FRAME_BYTES
            if self._small_frames > SMALL_FRAMES_IN_A_TICK:
                self.protocol.fail(CloseCode.POLICY_VIOLATION, "too many small frames")
                self._flush()
            if self.protocol.state is not State.OPEN:
                return None
            if parsed > raw_limit:
                raise OverflowError
            if not self._unparsed:
                self._news = self._loop.create_future()
                await self._news
            if not (fragments or self._half_parsed) and (short := short_message_in(self._unparsed)):
                self._unparsed = b""
                return short
            parsed += self._parse_some()

    def _if_utf_8(self, message: bytes) -> bytes | None:
        try:
            message.decode()
        except UnicodeDecodeError:
            self._frames.clear()
            self.protocol.fail(CloseCode.INVALID_DATA, "a text message is not UTF-8")
            self._flush()
            return None
        return message

    def _parse_some(self) -> int:
        data, self._unparsed = self._unparsed[:PARSED_AT_A_TIME], self._unparsed[PARSED_AT_A_TIME:]
        if len(self._unparsed) <= UNPARSED_LIMIT < len(self._unparsed) + len(data):
            self.transport.resume_reading()
        self.protocol.receive_data(data)
        self._frames = cast(list[Frame], self.protocol.events_received()[::-1])
        self._half_parsed += len(data) - sum(map(least_size_of, self._frames))
        self._flush()
        return len(data)

    async def send(self, message: bytes, is_text: bool) -> None:
        """It waits while the peer is not reading."""
        self.send_now(message, is_text)
        if self._drained is not None:
            await self._drained

    def send_now(self, message: bytes, is_text: bool) -> None:
        if self.protocol.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(framed(message, is_text))

    def pause_writing(self) -> None:
        self._drained = self._loop.create_future()

    def resume_writing(self) -> None:
        drained, self._drained = self._drained, None
        if drained is not None and not drained.done():
            drained.set_result(None)

    def close(self, code: CloseCode, reason: str = "") -> None:
        """The peer gets a moment to hang up first, since a reset could destroy our last message."""
        if self.transport.is_closing():
            return
        if self.protocol.state is State.OPEN:
            self.protocol.send_close(code, reason)
            self._flush()
        self.transport.resume_reading()
        if self.transport.can_write_eof():
            self.transport.write_eof()
        elif self.protocol.close_rcvd is not None:
            self.transport.close()
        self._timer.cancel()
        self._timer = self._loop.call_later(CLOSING_SECONDS, self.transport.abort)

    def _flush(self) -> None:
        for data in self.protocol.data_to_send():
            if data and not self.transport.is_closing():
                self.transport.write(data)

    def _tick(self) -> None:
        """Counting ticks does not blame the peer for this node's own stalls."""
        self._timer = self._loop.call_later(self._tick_seconds, self._tick)
        self._small_frames = 0
        if len(self._unparsed) <= UNPARSED_LIMIT or self._drained:  # else we are not listening
            self._silent_ticks += 1
        if self._silent_ticks == TICKS:
            self.transport.abort()
        elif self._silent_ticks == PING_AT_TICK and self.protocol.state is State.OPEN:
            self.protocol.send_ping(b"")
            self._flush()
