"""A WebSocket's messages go through admission to the same handler as gRPC's `Session`."""

import asyncio
import json
import logging
from collections.abc import Sequence
from contextlib import aclosing
from math import inf

from google.protobuf.json_format import MessageToDict
from websockets.frames import CloseCode
from websockets.protocol import State
from websockets.server import ServerProtocol

from kozyr.api.admission import Admission, CallHeaders
from kozyr.api.errors import encode_refusal
from kozyr.api.limits import Limits
from kozyr.api.request_body import RequestBody
from kozyr.api.request_stream import SIGN_IN_BYTES, RequestStream
from kozyr.api.routes import Route
from kozyr.api.transport.websocket import handshake
from kozyr.api.transport.websocket.connection import Connection
from kozyr.core.refusals import Reason, Refusal
from kozyr.v1.match_service_pb2 import SessionResponse

CLOSE_CODES = {
    Reason.SHUTTING_DOWN: CloseCode.SERVICE_RESTART,
    Reason.INTERNAL: CloseCode.INTERNAL_ERROR,
}

# The library's lines are about what peers did wrong, and at debug level they quote messages.
_silent = logging.Logger("websockets", logging.CRITICAL)


class WebSocketSessions:
    def __init__(
        self, route: Route, admission: Admission, limits: Limits, cors_origins: Sequence[str]
    ) -> None:
        self._route = route
        self._admission = admission
        self._limits = limits
        self.handshakes = handshake.Handshakes(cors_origins)
        self._open: dict[asyncio.Task[None], Connection] = {}

    def new_connection(self, **_: object) -> Connection:
        """For uvicorn, which passes it a request to upgrade."""
        protocol = ServerProtocol(
            select_subprotocol=handshake.choose_subprotocol,
            # Up to this size the session refuses a message itself, with a reason.
            max_size=2 * self._limits.max_message_bytes,
            state=State.OPEN,
            logger=_silent,
        )
        return Connection(protocol, self._limits.max_silence_seconds, self._upgrade)

    async def stop(self, grace_seconds: float) -> None:
        """The sessions have been told to end, and may have last messages to send."""
        if self._open:
            await asyncio.wait(self._open, timeout=grace_seconds)
        for connection in list(self._open.values()):
            connection.transport.abort()

    def _upgrade(self, connection: Connection, head: bytes) -> None:
        peer = (connection.transport.get_extra_info("peername") or [""])[0]
        request = handshake.read_request(head)
        if connection.respond(self.handshakes.answer(connection.protocol, request, peer)):
            named = request.headers.raw_items()
            task = asyncio.create_task(
                self._serve(connection, CallHeaders.read(named, lambda: peer))
            )
            task.add_done_callback(self._open.pop)
            self._open[task], connection.on_loss = connection, task.cancel

    async def _serve(self, connection: Connection, headers: CallHeaders) -> None:
        is_json = connection.protocol.subprotocol != handshake.PROTO
        raw_limit = inf if headers.authorization else 2 * SIGN_IN_BYTES

        async def read() -> RequestBody | None:
            nonlocal raw_limit
            try:
                message, raw_limit = await connection.receive(raw_limit), inf
            except OverflowError:
                sentence = "A message before the sign-in may have {limit} bytes"
                raise Refusal(Reason.FIELD_TOO_LARGE, sentence, limit=SIGN_IN_BYTES) from None
            return None if message is None else RequestBody(message, is_json)

        requests = RequestStream(
            read, is_json=is_json, expects_greeting=bool(headers.authorization)
        )
        try:
            async with aclosing(
                self._admission.stream(self._route, headers, requests)
            ) as responses:
                async for response in responses:
                    await connection.send(_as_json(response) if is_json else response, is_json)
        except Refusal as refusal:
            last = SessionResponse(refusal=encode_refusal(refusal)).SerializeToString()
            connection.send_now(_as_json(last) if is_json else last, is_json)
            usual = CloseCode.TRY_AGAIN_LATER if refusal.retry_after else CloseCode.POLICY_VIOLATION
            connection.close(CLOSE_CODES.get(refusal.reason, usual), refusal.reason)
        else:
            connection.close(CloseCode.NORMAL_CLOSURE)


def _as_json(response: bytes) -> bytes:
    fields = MessageToDict(SessionResponse.FromString(response))
    return json.dumps(fields, separators=(",", ":"), ensure_ascii=False).encode()
