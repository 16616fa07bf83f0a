"""gRPC's standard health service."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.message import Message
from grpc_health.v1 import health, health_pb2
from grpc_health.v1.health_pb2 import HealthCheckResponse


class HealthService(health.aio.HealthServicer):
    def __init__(self, services: Sequence[str]) -> None:
        super().__init__()
        self._services = services
        self._answer = HealthCheckResponse()

    async def report(self, serving: bool) -> None:
        status = HealthCheckResponse.SERVING if serving else HealthCheckResponse.NOT_SERVING
        self._answer = HealthCheckResponse(status=status)
        for service in self._services:
            await self.set(service, status)

    async def List(self, request: Message, context: Any) -> Message:  # noqa: N802
        """The library leaves this one out, and its type stubs lack the message."""
        statuses = dict.fromkeys(self._services, self._answer)
        response: Message = health_pb2.HealthListResponse(statuses=statuses)  # type: ignore[attr-defined]
        return response
