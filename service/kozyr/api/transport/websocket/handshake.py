"""Which requests are upgraded to a WebSocket, in which encoding, and why others are not."""

import logging
from collections.abc import Sequence
from http import HTTPStatus

from starlette.requests import Request as PlainRequest
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from websockets.datastructures import Headers
from websockets.exceptions import NegotiationError
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from kozyr.concurrency.token_buckets import TokenBuckets
from kozyr.core.text import printable, quoted

SESSION_PATH = "/kozyr.v1.MatchService/Session"
PROTO, JSON = Subprotocol("kozyr.v1.proto"), Subprotocol("kozyr.v1.json")
VERSION = "13"
# For each status: so many log lines at once, and then one a minute.
LINES_AT_ONCE, LINES_PER_SECOND = 5, 1 / 60
CAUSE_LIMIT = 600

logger = logging.getLogger(__name__)


def choose_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    """A client that offers none gets JSON."""
    known = [each for each in offered if each in (PROTO, JSON)]
    if offered and not known:
        raise NegotiationError(f"the subprotocol must be {PROTO} or {JSON}")
    return known[0] if known else None


def read_request(head: bytes) -> Request:
    """uvicorn has checked the head and written it anew. `websockets` would add lower limits."""
    first, *lines = head.decode("latin-1").removesuffix("\r\n\r\n").split("\r\n")
    (method, target, _), headers = first.split(" "), Headers()
    for line in lines:
        name, _, value = line.partition(": ")
        headers.set_insecure(name, value)
    return Request(target, headers, method)


class Handshakes:
    def __init__(self, cors_origins: Sequence[str]) -> None:
        self._cors_origins = cors_origins
        self._lines = TokenBuckets(LINES_PER_SECOND, LINES_AT_ONCE)

    def answer(self, protocol: ServerProtocol, request: Request, peer: str) -> Response:
        response = self._decide(protocol, request)
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self._log_refusal(peer, response.status_code, response.body.decode())
        return response

    def page(self) -> Route:
        """For a request that does not ask to be upgraded."""

        async def refuse(request: PlainRequest) -> PlainTextResponse:
            cause = "This is a WebSocket. A proxy must pass the headers Upgrade and Connection\n"
            status = HTTPStatus.UPGRADE_REQUIRED
            self._log_refusal(request.client.host if request.client else "", status, cause)
            return PlainTextResponse(cause, status, {"upgrade": "websocket"})

        return Route(SESSION_PATH, refuse, methods=["GET"])

    def _decide(self, protocol: ServerProtocol, request: Request) -> Response:
        path, headers = request.path.partition("?")[0], request.headers  # the query is for proxies
        if path != SESSION_PATH:
            cause = f"The WebSocket is at {SESSION_PATH}, not at {quoted(path)}\n"
            return protocol.reject(HTTPStatus.NOT_FOUND, cause)
        if headers.get_all("sec-websocket-version") != [VERSION]:
            cause = f"This server speaks only version {VERSION} of the WebSocket protocol\n"
            response = protocol.reject(HTTPStatus.UPGRADE_REQUIRED, cause)
            response.headers.update({"Upgrade": "websocket", "Sec-WebSocket-Version": VERSION})
            return response
        # A page gets nothing without a token, and must send that itself, in a message. It cannot
        # set this header. But a sign-in proxy can, from a cookie that any site's page would bring.
        if "authorization" in headers:
            host = headers.get("host", "")
            for origin in headers.get_all("origin"):
                if not self._is_trusted(origin, host):
                    cause = (
                        f"The Origin {quoted(origin)} is neither the Host {quoted(host)} nor in "
                        "--cors-origins, so it may not sign in with an Authorization header. "
                        "Have the proxy pass Host, or send the token in the first message\n"
                    )
                    return protocol.reject(HTTPStatus.FORBIDDEN, cause)
        return protocol.accept(request)

    def _is_trusted(self, origin: str, host: str) -> bool:
        """A proxy may drop the port from Host. All ports of a host get the same cookies anyway."""
        site = origin.lower().partition("://")[2]
        name, _, port = site.rpartition(":")
        is_own = bool(host) and (host.lower() == site or (host.lower() == name and port.isdigit()))
        return is_own or origin in self._cors_origins or "*" in self._cors_origins

    def _log_refusal(self, peer: str, status: int, cause: str) -> None:
        if self._lines.balance(status) >= 1:
            self._lines.spend(status, 1)
            cause = printable(cause.strip())[:CAUSE_LIMIT]
            logger.warning("Refused a WebSocket from %s with %d: %s", peer, status, cause)
