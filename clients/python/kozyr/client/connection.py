"""One channel, which is given up when its node has been silent for too long.

gRPC's own pings will not do: a proxy answers them itself, and so does a node whose loop is stuck.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import grpc
from google.protobuf.wrappers_pb2 import StringValue

from kozyr.client.errors import Unreachable, from_status

QUIET_SECONDS = 2.5  # a little longer than between two heartbeats
ANSWER_SECONDS = 2.0
# After a connection was given up, so that a network that is only slow gets through.
LONG_ANSWER_SECONDS = 8.0
STEP_SECONDS = 0.25

# A node answers this at once, and then every two seconds. One of 0.2.0 answers only once.
_HEALTH_WATCH = "/grpc.health.v1.Health/Watch"
_HEARTBEAT = StringValue(value="kozyr-heartbeat").SerializeToString()


class Connection:
    def __init__(self, channel: grpc.aio.Channel, address: str, answer_seconds: float) -> None:
        self.channel = channel
        self.dead = False
        self._address = address
        self._answer_seconds = answer_seconds
        self._calls: set[Any] = set()
        self._heard_at = 0.0
        self._answer_due = False
        self._monitor: asyncio.Task[None] | None = None

    def heard(self) -> None:
        self._heard_at, self._answer_due = time.monotonic(), False
        self._answer_seconds = ANSWER_SECONDS

    @contextmanager
    def carrying(self, call: Any) -> Iterator[None]:
        """The call ends with the block, and its failure is raised as a `CallError`."""
        self._calls.add(call)
        self._answer_due = True
        if self._monitor is None or self._monitor.done():
            self._heard_at = time.monotonic()
            self._monitor = asyncio.create_task(self._give_up_when_silent())
        try:
            yield
        except grpc.aio.AioRpcError as error:
            raise from_status(error, self._address) from None
        except asyncio.CancelledError:
            task = asyncio.current_task()
            if not self.dead or (task and task.cancelling()):
                raise
            raise Unreachable(f"No answer from {self._address}: it has gone silent") from None
        finally:
            self._calls.discard(call)
            call.cancel()

    async def close(self) -> None:
        if self._monitor is not None:
            self._monitor.cancel()
        await self.channel.close(None)

    async def _give_up_when_silent(self) -> None:
        heartbeats: asyncio.Future[None] = asyncio.Future()
        try:
            while self._calls or self._answer_due:
                if (left := self._heard_at + QUIET_SECONDS - time.monotonic()) > 0:
                    await asyncio.sleep(left)
                    continue
                heartbeats.cancel()
                heartbeats = asyncio.create_task(self._hear_heartbeats())
                if not await self._hears_soon():
                    self.dead = True
                    for call in self._calls:
                        call.cancel()
                    await self.channel.close(None)
                    return
        finally:
            heartbeats.cancel()

    async def _hears_soon(self) -> bool:
        """Counting steps does not blame the node for this program's own stalls."""
        before = self._heard_at
        for _ in range(round(self._answer_seconds / STEP_SECONDS)):
            await asyncio.sleep(STEP_SECONDS)
            if self._heard_at != before:
                return True
        return False

    async def _hear_heartbeats(self) -> None:
        watch: Any = self.channel.unary_stream(_HEALTH_WATCH)
        call = watch(_HEARTBEAT)
        try:
            while await call.read() is not grpc.aio.EOF:
                self.heard()
        except grpc.aio.AioRpcError as error:
            # A refusal is a sign of life too, as from a proxy that passes only Kozyr's own calls.
            if error.code() is not grpc.StatusCode.UNAVAILABLE:
                self.heard()
        finally:
            call.cancel()
