"""The routes over Connect and gRPC-Web, for browsers and plain HTTP."""

from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, aclosing
from http import HTTPStatus
from typing import Any

from connectrpc.code import Code
from connectrpc.codec import Codec
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_json_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message
from protobuf import wkt
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse

from kozyr.api.admission import Admission, CallHeaders
from kozyr.api.errors import STATUS_CODES, status_of
from kozyr.api.limits import Limits
from kozyr.api.request_body import RequestBody
from kozyr.api.routes import Route
from kozyr.api.transport.uploads import Upload, Uploads
from kozyr.core.refusals import Refusal


class _LazyCodec:
    """The library would parse a request before Kozyr has admitted it."""

    def __init__(self, codec: Codec[Any, Any]) -> None:
        self.name, self.encode = codec.name, codec.encode

    def decode(self, data: bytes | bytearray, message_class: object) -> RequestBody:
        return RequestBody(bytes(data), is_json=self.name() == "json")


class ConnectApp(ConnectASGIApplication[None]):
    """HTTP/1.1 has no bidirectional streams, so those routes are left out."""

    path = "/"

    def __init__(self, routes: Sequence[Route], admission: Admission, limits: Limits) -> None:
        self.routes = {f"/{r.service}/{r.name}": r for r in routes if not r.streams_in}
        self._admission = admission
        self._uploads = Uploads(limits)
        codecs: Any = map(
            _LazyCodec, [google_protobuf_binary_codec(), google_protobuf_json_codec()]
        )
        super().__init__(
            service=None,
            endpoints=lambda _: {path: _endpoint(r, admission) for path, r in self.routes.items()},
            codecs=codecs,
            read_max_bytes=limits.max_message_bytes,
            compressions=(),
        )

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """The library reads the body through `screened`, and words a refusal for each protocol."""
        route, content_type = (
            self.routes[scope["path"]],
            Headers(scope=scope).get("content-type", ""),
        )
        if content_type.partition("+")[0] == "application/grpc":
            advice = "This port speaks Connect and gRPC-Web. gRPC has a port of its own.\n"
            await PlainTextResponse(advice, HTTPStatus.UNSUPPORTED_MEDIA_TYPE)(scope, receive, send)
            return
        upload: Upload | None = None

        async def screened() -> Any:
            nonlocal upload
            try:
                if upload is None:
                    caller = await self._admission.screen(route, headers)
                    upload = held.enter_context(
                        self._uploads.of(caller, "json" in content_type.lower())
                    )
                message = await receive()
                upload.add(len(message.get("body", b"")))
            except Refusal as refusal:
                raise _error(refusal) from None
            return message

        peer = scope["client"][0] if scope["client"] else ""
        headers = CallHeaders.read(Headers(scope=scope).items(), lambda: peer)
        # The library takes headers for UTF-8, and HTTP allows any bytes.
        scope["headers"] = [
            (name, raw.decode("latin-1").encode()) for name, raw in scope["headers"]
        ]
        with ExitStack() as held:
            await super().__call__(scope, screened, send)


def _endpoint(route: Route, admission: Admission) -> Any:
    async def call(request: RequestBody, context: RequestContext[Any, Any]) -> Message:
        try:
            return await admission.call(route, _headers(context), request)
        except Refusal as refusal:
            raise _error(refusal) from None

    async def stream(
        request: RequestBody, context: RequestContext[Any, Any]
    ) -> AsyncIterator[Message]:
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
    peer = (context.client_address or "").rpartition(":")[0]
    return CallHeaders.read(context.request_headers.allitems(), lambda: peer)


def _error(refusal: Refusal) -> ConnectError:
    details = [wkt.Any(type_url=d.type_url, value=d.value) for d in status_of(refusal).details]
    return ConnectError(Code[STATUS_CODES[refusal.reason].name], str(refusal), details)
