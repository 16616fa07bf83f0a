"""gRPC's standard health service."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.message import Message
from grpc_health.v1 import health, health_pb2
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

from kozyr.api.transport.heartbeats import HEARTBEAT, HEARTBEAT_SECONDS
from kozyr.concurrency.alarm import Alarm

MOST_HEARTBEATS = 300  # for one call, which needs no token


class HealthService(health.aio.HealthServicer):
    def __init__(self, services: Sequence[str]) -> None:
        super().__init__()
        self._services = services
        self._answer = HealthCheckResponse()
        self._heartbeats: set[Alarm] = set()

    async def report(self, serving: bool) -> None:
        status = HealthCheckResponse.SERVING if serving else HealthCheckResponse.NOT_SERVING
        self._answer = HealthCheckResponse(status=status)
        for service in self._services:
            await self.set(service, status)

    def end_heartbeats(self) -> None:
        """A stop would otherwise wait for them."""
        for stop in self._heartbeats:
            stop.ring()

    async def Watch(self, request: HealthCheckRequest, context: Any) -> None:  # noqa: N802
        if request.service != HEARTBEAT:
            await super().Watch(request, context)
            return
        self._heartbeats.add(stop := Alarm())
        try:
            for _ in range(MOST_HEARTBEATS):
                await context.write(self._answer)
                if await stop.wait(HEARTBEAT_SECONDS):
                    return
        finally:
            self._heartbeats.remove(stop)

    async def List(self, request: Message, context: Any) -> Message:  # noqa: N802
        """The library leaves this one out, and its type stubs lack the message."""
        statuses = dict.fromkeys(self._services, self._answer)
        response: Message = health_pb2.HealthListResponse(statuses=statuses)  # type: ignore[attr-defined]
        return response
