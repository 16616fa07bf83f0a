"""The HTTP port: the API for browsers, the web table, and whatever pages the operator needs."""

import asyncio
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, cast

import uvicorn
from starlette.datastructures import MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.responses import PlainTextResponse
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kozyr.api.transport.addresses import Tls
from kozyr.api.transport.connect import ConnectApp
from kozyr.api.transport.grpc_web_text import GrpcWebText
from kozyr.api.transport.guest_cookie import GUEST_COOKIE
from kozyr.api.transport.heartbeats import HEARTBEAT, ConnectHeartbeats
from kozyr.api.transport.http_protocol import TimedRequests
from kozyr.api.transport.websocket.sessions import WebSocketSessions

WEB_TABLE = Path(__file__).with_name("static")

TABLE_PAGES = ("/", "/index.html")  # no other page, the console above all, may ever be framed
NAMED_BY_CONTENT = "max-age=31536000, immutable"


def _headers(frame_ancestors: Sequence[str]) -> dict[str, str]:
    ancestors = " ".join(frame_ancestors) or "'none'"
    return {
        "content-security-policy": (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
            "connect-src 'self'; font-src 'self'; manifest-src 'self'; base-uri 'none'; "
            f"form-action 'none'; frame-ancestors {ancestors}"
        ),
        "x-content-type-options": "nosniff",
        "referrer-policy": "no-referrer",
        "cache-control": "no-cache",  # most files keep their names from release to release
    }


def http_app(
    api: ConnectApp,
    pages: Sequence[BaseRoute],
    cors_origins: Sequence[str],
    embed_origins: Sequence[str],
) -> ASGIApp:
    of_table, of_others = _headers(embed_origins), _headers([])
    calls = [Route(path, ConnectHeartbeats(GrpcWebText(api))) for path in api.routes]
    # The files would answer 405, which Connect clients do not read as "unimplemented".
    unknown_call = Route(
        "/{path:path}", PlainTextResponse("No such method\n", 404), methods=["POST"]
    )
    files = Mount("/", StaticFiles(directory=WEB_TABLE, html=True))
    router = Router([*calls, *pages, GUEST_COOKIE, unknown_call, files])

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        headers = of_table if scope["path"] in TABLE_PAGES else of_others

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                if scope["path"].startswith("/chunks/") and message["status"] == HTTPStatus.OK:
                    MutableHeaders(scope=message)["cache-control"] = NAMED_BY_CONTENT
                for name, value in headers.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        await router(scope, receive, send_with_headers)

    return CORSMiddleware(
        ExceptionMiddleware(app),
        allow_origins=cors_origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["grpc-status", "grpc-message", "grpc-status-details-bin", HEARTBEAT],
        max_age=7200,
    )


class _Embedded(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The process has its own way of stopping."""
        yield


class HttpServer:
    def __init__(
        self,
        app: ASGIApp,
        sockets: WebSocketSessions,
        tls: Tls | None,
        grace_seconds: int,
        request_seconds: int,
    ) -> None:
        timed = TimedRequests(app, request_seconds)
        config = uvicorn.Config(
            timed,
            lifespan="off",
            http=timed.protocol(),
            ws=cast(Any, sockets.new_connection),
            proxy_headers=False,  # admission reads them, for both ports
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,  # longer than proxies keep an idle connection
            timeout_graceful_shutdown=grace_seconds,
            ssl_certfile=tls.certificate if tls else None,
            ssl_keyfile=tls.key if tls else None,
        )
        self._server = _Embedded(config)
        self._stop_sockets = partial(sockets.stop, grace_seconds)
        self._serving: asyncio.Task[None] | None = None

    def start(self, listening: socket.socket) -> None:
        self._serving = asyncio.create_task(self._server.serve([listening]))

    async def stop(self) -> None:
        self._server.should_exit = True
        await self._stop_sockets()
        if self._serving is not None:
            await self._serving
