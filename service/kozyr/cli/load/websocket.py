"""A WebSocket of the load. It runs on callbacks, since the generator must not be the limit."""

import asyncio
import ssl
from collections.abc import Callable
from typing import NamedTuple, cast

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from kozyr.api.transport.websocket.handshake import PROTO, SESSION_PATH
from kozyr.cli.load.grpc_connection import CALL_SECONDS, Metadata, Player
from kozyr.cli.load.play import Play
from kozyr.v1 import match_service_pb2 as pb


class WebServer(NamedTuple):
    address: str  # HOST:PORT
    tls: ssl.SSLContext | None = None


class Socket(asyncio.Protocol):
    def __init__(
        self, on_reply: Callable[[pb.SessionReply], None], on_end: Callable[[str], None]
    ) -> None:
        self._on_reply, self._on_end = on_reply, on_end
        self._protocol: ClientProtocol
        self._transport: asyncio.Transport | None = None
        self._first: pb.SessionRequest

    async def open(
        self, server: WebServer, match_id: str, metadata: Metadata, first: pb.SessionCommand
    ) -> None:
        """It signs in as a browser does, with its first message."""
        scheme = "wss" if server.tls else "ws"
        uri = parse_uri(f"{scheme}://{server.address}{SESSION_PATH}?match={match_id}")
        self._protocol = ClientProtocol(uri, subprotocols=[PROTO], max_size=None)
        token = dict(metadata)["authorization"].removeprefix("Bearer ")
        self._first = pb.SessionRequest(token=token, commands=[first])
        loop = asyncio.get_running_loop()
        try:
            await loop.create_connection(lambda: self, uri.host, uri.port, ssl=server.tls)
        except asyncio.CancelledError:
            self._transport = None  # uvloop has closed it, though it does not say so
            raise

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self.send(self._first)
            elif event.opcode is Opcode.BINARY:
                response = pb.SessionResponse.FromString(bytes(event.data))
                for reply in response.replies:
                    self._on_reply(reply)
                if response.HasField("refusal"):
                    self._on_end(response.refusal.reason)
        if self._protocol.handshake_exc is not None:
            self._on_end(str(self._protocol.handshake_exc))
        self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        is_open = self._protocol.state is not State.CONNECTING
        self._on_end(
            "the WebSocket was closed" if is_open else "no HTTP server answered the WebSocket"
        )

    def send(self, request: pb.SessionRequest) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_binary(request.SerializeToString())
            self._flush()

    def close(self) -> None:
        if self._transport is not None:
            if self._protocol.state is State.OPEN:
                self._protocol.send_close()
                self._flush()
            self._transport.close()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data and self._transport is not None and not self._transport.is_closing():
                self._transport.write(data)


class Seat:
    """One player of one match, on a WebSocket of their own."""

    def __init__(self, play: Play, seat: int, player: Player) -> None:
        self._play, self._seat, self._player = play, seat, player
        self._socket = Socket(self._take, play.fail)
        self._loop = asyncio.get_running_loop()
        self._joined: asyncio.Future[None] = self._loop.create_future()
        self.close = self._socket.close

    async def join(self, server: WebServer, request: pb.JoinMatchRequest) -> None:
        over, command = self._play.over, pb.SessionCommand(join=request)
        async with asyncio.timeout(CALL_SECONDS):
            await self._socket.open(server, request.match_id, self._player.metadata, command)
            await asyncio.wait([self._joined, over], return_when=asyncio.FIRST_COMPLETED)
        if over.done():
            over.result()

    def watch(self) -> None:
        watch = pb.WatchRequest(match_id=self._play.match_id, player_id=self._player.acted_for)
        self._socket.send(pb.SessionRequest(commands=[pb.SessionCommand(watch=watch)]))

    def new_request(self) -> pb.PlayRequest:
        message = pb.SessionRequest()
        self._loop.call_soon(self._socket.send, message)
        request = message.commands.add().play
        request.player_id = self._player.acted_for
        return request

    def _take(self, reply: pb.SessionReply) -> None:
        match reply.WhichOneof("kind"):
            case "update":
                self._play.see(self._seat, reply.update)
            case "joined":
                self._joined.set_result(None)
            case "refusal":
                self._play.fail(reply.refusal.reason)
