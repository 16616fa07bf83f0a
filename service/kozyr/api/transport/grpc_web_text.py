"""gRPC-Web's text mode, the official client's default: the binary mode, with base64 both ways."""

import binascii
import re
from base64 import b64decode, b64encode

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TEXT, BINARY = "application/grpc-web-text", "application/grpc-web"

_PADDED_PIECE = re.compile(b"[^=]+=*")  # a sender may pad each time that it flushes


class GrpcWebText:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, undecoded = MutableHeaders(scope=scope), b""
        if not headers.get("content-type", "").startswith(TEXT):
            await self._app(scope, receive, send)
            return

        async def decoding() -> Message:
            nonlocal undecoded
            message = await receive()
            text = undecoded + message.get("body", b"")
            whole = len(text) - len(text) % 4 if message.get("more_body") else len(text)
            undecoded = text[whole:]
            return {**message, "body": _decoded(text[:whole])}

        async def encoding(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["content-type"] = f"{TEXT}+proto"
            else:
                message["body"] = b64encode(message.get("body", b""))
            await send(message)

        headers["content-type"] = headers["content-type"].replace(TEXT, BINARY)
        await self._app(scope, decoding, encoding)


def _decoded(text: bytes) -> bytes:
    try:
        return b"".join(b64decode(piece, validate=True) for piece in _PADDED_PIECE.findall(text))
    except binascii.Error:
        raise ConnectError(Code.INVALID_ARGUMENT, "The request is not base64") from None
