"""The routes over Connect and gRPC-Web, for browsers and plain HTTP."""

from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing
from typing import Any

from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_json_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message
from protobuf import wkt

from kozyr.api.admission import Admission, CallHeaders
from kozyr.api.errors import STATUS_CODES, status_of
from kozyr.api.limits import Limits
from kozyr.api.routes import Route
from kozyr.core.refusals import Refusal


class ConnectApp(ConnectASGIApplication[None]):
    """HTTP/1.1 has no bidirectional streams, so those routes are left out."""

    path = "/"

    def __init__(self, routes: Sequence[Route], admission: Admission, limits: Limits) -> None:
        self.endpoints = {
            f"/{route.service}/{route.name}": _endpoint(route, admission)
            for route in routes
            if not route.streams_in
        }
        super().__init__(
            service=None,
            endpoints=lambda _: self.endpoints,
            # A mistyped option in hand-written JSON must not pass for its default.
            codecs=[
                google_protobuf_binary_codec(),
                google_protobuf_json_codec(ignore_unknown_fields=False),
            ],
            read_max_bytes=limits.max_message_bytes,
            compressions=(),
        )


def _endpoint(route: Route, admission: Admission) -> Any:
    async def call(request: Message, context: RequestContext[Any, Any]) -> Message:
        try:
            return await admission.call(route, _headers(context), request)
        except Refusal as refusal:
            raise _error(refusal) from None

    async def stream(request: Message, context: RequestContext[Any, Any]) -> AsyncIterator[Message]:
        try:
            async with aclosing(admission.stream(route, _headers(context), request)) as responses:
                async for response in responses:
                    serialised = type(response) is bytes
                    yield route.response_type.FromString(response) if serialised else response
        except Refusal as refusal:
            raise _error(refusal) from None

    method = MethodInfo(
        name=route.name,
        service_name=route.service,
        input=route.request_type,
        output=route.response_type,
        stream_type=StreamType.SERVER_STREAM if route.streams_out else StreamType.UNARY,
        idempotency_level=IdempotencyLevel.UNKNOWN,
    )
    return (
        Endpoint.server_stream(method, stream)
        if route.streams_out
        else Endpoint.unary(method, call)
    )


def _headers(context: RequestContext[Any, Any]) -> CallHeaders:
    authorization = context.request_headers.get("authorization", "")
    return CallHeaders(
        authorization,
        lambda: (context.client_address or "").rpartition(":")[0],
        context.request_headers.get("traceparent", ""),
    )


def _error(refusal: Refusal) -> ConnectError:
    details = [wkt.Any(type_url=d.type_url, value=d.value) for d in status_of(refusal).details]
    return ConnectError(Code[STATUS_CODES[refusal.reason].name], str(refusal), details)
