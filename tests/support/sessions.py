"""A session that a test talks to in the same way over gRPC and over both kinds of WebSocket."""

import json
from collections import deque
from contextlib import asynccontextmanager

import grpc
from google.protobuf import json_format
from websockets.asyncio.client import connect

from kozyr.v1.match_service_pb2 import SessionRequest, SessionResponse
from tests.support.calls import User, details_of

TRANSPORTS = ("grpc", "proto", "json")
PATH = "/kozyr.v1.MatchService/Session"


def websocket_to(
    address, encoding="proto", bearer=None, scheme="ws", path=PATH, headers=(), **options
):
    authorization = {"authorization": f"Bearer {bearer}"} if bearer else {}
    return connect(
        f"{scheme}://{address}{path}",
        subprotocols=encoding and [f"kozyr.v1.{encoding}"],
        additional_headers=authorization | dict(headers),
        proxy=None,
        ping_interval=None,
        open_timeout=60,
        **options,
    )


class Session:
    def __init__(self):
        self._unread = deque()

    async def next(self):
        """A reply or a `SignedIn`, or else the reason for which the session has ended."""
        while not self._unread:
            if isinstance(response := await self.read(), str):
                return response
            if response.HasField("signed_in"):
                self._unread.append(response.signed_in)
            self._unread.extend(response.replies)
        return self._unread.popleft()

    async def reply(self, kind):
        """The next of this kind."""
        while not isinstance(reply := await self.next(), str):
            if hasattr(reply, "tag") and reply.HasField(kind):
                return reply
        raise AssertionError(f"The session ended as {reply}")

    async def end(self):
        while not isinstance(reason := await self.next(), str):
            pass
        return reason


class OverGrpc(Session):
    def __init__(self, call):
        super().__init__()
        self.call = call

    async def send(self, *commands, token=""):
        await self.call.write(SessionRequest(commands=commands, token=token))

    async def read(self):
        try:
            return await self.call.read()
        except grpc.aio.AioRpcError as error:
            return details_of(error)[0].reason


class OverWebSocket(Session):
    def __init__(self, socket):
        super().__init__()
        self.socket = socket
        self._is_json = socket.subprotocol != "kozyr.v1.proto"

    async def send(self, *commands, token=""):
        request = SessionRequest(commands=commands, token=token)
        if self._is_json:
            await self.socket.send(json.dumps(json_format.MessageToDict(request)))
        else:
            await self.socket.send(request.SerializeToString())

    async def read(self):
        message = await self.socket.recv()
        assert isinstance(message, str) == self._is_json
        if self._is_json:
            response = json_format.Parse(message, SessionResponse())
        else:
            response = SessionResponse.FromString(message)
        return response.refusal.reason or response


@asynccontextmanager
async def session_at(node, transport, bearer=None):
    if transport != "grpc":
        async with websocket_to(node.http_address, transport, bearer) as socket:
            yield OverWebSocket(socket)
        return
    async with grpc.aio.insecure_channel(str(node.grpc_address)) as channel:
        yield OverGrpc(User(channel, bearer).Session())
