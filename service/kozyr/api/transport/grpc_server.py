"""The routes over gRPC, with health checks and reflection."""

from collections.abc import Sequence
from contextlib import aclosing
from functools import partial
from typing import Any, NoReturn
from urllib.parse import unquote

import grpc
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from kozyr.api.admission import Admission, CallHeaders
from kozyr.api.auth.authenticator import TOKEN_BYTES
from kozyr.api.errors import STATUS_CODES, status_of
from kozyr.api.limits import Limits
from kozyr.api.request_body import RequestBody
from kozyr.api.request_stream import RequestStream
from kozyr.api.routes import Route
from kozyr.api.transport.addresses import Address, Tls
from kozyr.api.transport.grpc_health import HealthService
from kozyr.core.refusals import Refusal
from kozyr.match.fields import invalid

# gRPC admits calls from one queue for each registered method, and one for all the others. A queue
# of their own keeps these from waiting on each other, but every queue adds to the cost of any call.
BUSY_METHODS = {"CreateMatch", "JoinMatch", "Play", "Session", "Watch"}

LARGEST_OPTION = 2**31 - 1

Context = grpc.aio.ServicerContext[Any, Any]


class GrpcServer:
    def __init__(self, routes: Sequence[Route], admission: Admission, limits: Limits) -> None:
        self._admission = admission
        self._server = grpc.aio.server(options=_options(limits))
        self._services = sorted({route.service for route in routes})
        for service in self._services:
            own = {route.name: self._handler(route) for route in routes if route.service == service}
            busy = {name: own.pop(name) for name in BUSY_METHODS & own.keys()}
            self._server.add_registered_method_handlers(service, busy)
            others = grpc.method_handlers_generic_handler(service, own)
            self._server.add_generic_rpc_handlers([others])
        self._health = HealthService(["", *self._services])
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        names = [*self._services, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, self._server)

    async def start(self, address: Address, tls: Tls | None) -> Address:
        if address.port:
            address.listen().close()  # gRPC would not say why it cannot bind
        try:
            if tls is None:
                port = self._server.add_insecure_port(str(address))
            else:
                pair = tls.key.read_bytes(), tls.certificate.read_bytes()
                port = self._server.add_secure_port(
                    str(address), grpc.ssl_server_credentials([pair])
                )
        except RuntimeError:
            raise OSError(0, "the address cannot be bound") from None
        await self._server.start()
        await self.report_health(serving=True)
        return address._replace(port=port)

    async def report_health(self, serving: bool) -> None:
        await self._health.report(serving)

    async def stop(self, grace_seconds: float) -> None:
        self._health.end_heartbeats()
        await self._server.stop(grace_seconds)

    def _handler(self, route: Route) -> "grpc.RpcMethodHandler[Any, Any]":
        """Requests come as bytes, or gRPC would call one that does not parse an internal error."""

        async def call(raw: bytes, context: Context) -> bytes:
            try:
                response = await self._admission.call(route, _headers(context), _body(raw))
            except Refusal as refusal:
                await _abort(context, refusal)
            return response.SerializeToString()

        async def stream(raw: Any, context: Context) -> None:
            try:
                request = RequestStream(partial(_read, context)) if route.streams_in else _body(raw)
                async with aclosing(
                    self._admission.stream(route, _headers(context), request)
                ) as responses:
                    async for response in responses:
                        await context.write(
                            response if type(response) is bytes else response.SerializeToString()
                        )
            except Refusal as refusal:
                await _abort(context, refusal)

        if route.streams_in:
            return grpc.stream_stream_rpc_method_handler(stream)
        if route.streams_out:
            return grpc.unary_stream_rpc_method_handler(stream)
        return grpc.unary_unary_rpc_method_handler(call)


async def _read(context: Context) -> RequestBody | None:
    return None if (raw := await context.read()) is grpc.aio.EOF else RequestBody(raw)


def _body(raw: bytes | None) -> RequestBody:
    if raw is None:
        raise invalid("The request", "is missing")
    return RequestBody(raw)


def _options(limits: Limits) -> list[tuple[str, int]]:
    options = [
        # Otherwise a second server would silently share the port.
        ("grpc.so_reuseport", 0),
        # Up to this size we refuse a message ourselves, with a reason.
        ("grpc.max_receive_message_length", 4 * limits.max_message_bytes),
        # Past its default of 8 kB, gRPC drops calls at random, and a token alone may be that long.
        ("grpc.max_metadata_size", 4 * TOKEN_BYTES),
        # Find phones that have vanished, and let phones do the same without a GOAWAY.
        ("grpc.keepalive_time_ms", 400 * limits.max_silence_seconds),
        ("grpc.keepalive_timeout_ms", 600 * limits.max_silence_seconds),
        ("grpc.http2.ping_timeout_ms", 600 * limits.max_silence_seconds),
        ("grpc.keepalive_permit_without_calls", 1),
        ("grpc.http2.max_pings_without_data", 0),
        ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
        # Our messages are small, and probing the bandwidth would add a ping to many of them.
        ("grpc.http2.bdp_probe", 0),
        # Nothing reads its statistics, which cost something on every call.
        ("grpc.enable_channelz", 0),
        # After a restart every client comes back at once; the default is to drop all past 1,000.
        ("grpc.server.max_pending_requests", limits.max_queued_commands),
        ("grpc.server.max_pending_requests_hard_limit", 2 * limits.max_queued_commands),
        # Python takes calls more slowly than a flood brings them, and the rest wait inside gRPC.
        ("grpc.server_max_unrequested_time_in_server", limits.max_accept_seconds),
        ("grpc.server_handshake_timeout_ms", 1000 * limits.max_request_seconds),
    ]
    return [(name, min(value, LARGEST_OPTION)) for name, value in options]


def _headers(context: Context) -> CallHeaders:
    # The peer looks like ipv4:127.0.0.1:40000.
    return CallHeaders.read(
        context.invocation_metadata() or (),
        lambda: unquote(context.peer()).partition(":")[2].rpartition(":")[0],
    )


async def _abort(context: Context, refusal: Refusal) -> NoReturn:
    details = (("grpc-status-details-bin", status_of(refusal).SerializeToString()),)
    await context.abort(STATUS_CODES[refusal.reason], str(refusal), details)
