"""A gRPC connection of the load."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

import grpc

from kozyr.v1 import match_service_pb2 as pb

CALL_SECONDS = 60
SERVICE = "/kozyr.v1.MatchService"

Metadata = tuple[tuple[str, str], ...]


class Player(NamedTuple):
    metadata: Metadata
    acted_for: str  # the player's id if the token is a platform's, else empty


class GrpcConnection:
    """It keeps the tasks that use it, and ends them when it is closed."""

    def __init__(self, channel: grpc.aio.Channel) -> None:
        self.channel = channel
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None], fail: Callable[[str], None]) -> None:
        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()) is not None:
                fail(describe(error))

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(done)

    async def call(self, name: str, player: Player, request: Any) -> Any:
        answer = getattr(pb, f"{name}Response")
        send = self.channel.unary_unary(
            f"{SERVICE}/{name}", type(request).SerializeToString, answer.FromString
        )
        return await send(request, metadata=player.metadata, timeout=CALL_SECONDS)

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.channel.close(None)


def describe(error: BaseException) -> str:
    if isinstance(error, grpc.aio.AioRpcError):
        return f"{error.code().name}: {error.details()}"
    return str(error) or type(error).__name__
