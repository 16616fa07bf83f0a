"""Which requests are upgraded to a WebSocket, and in which encoding."""

from collections.abc import Sequence
from http import HTTPStatus

from websockets.exceptions import NegotiationError
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

SESSION_PATH = "/kozyr.v1.MatchService/Session"
PROTO, JSON = Subprotocol("kozyr.v1.proto"), Subprotocol("kozyr.v1.json")


def choose_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    """A client that offers none gets JSON."""
    known = [each for each in offered if each in (PROTO, JSON)]
    if offered and not known:
        raise NegotiationError(f"the subprotocol must be {PROTO} or {JSON}")
    return known[0] if known else None


def answer(protocol: ServerProtocol, request: Request, cors_origins: Sequence[str]) -> Response:
    if request.path.partition("?")[0] != SESSION_PATH:  # the query is only for proxies
        return protocol.reject(HTTPStatus.NOT_FOUND, f"The WebSocket is at {SESSION_PATH}\n")
    hosts = [host.lower() for host in request.headers.get_all("host")]
    for origin in request.headers.get_all("origin"):
        is_own = origin.lower().partition("://")[2] in hosts
        if not (is_own or origin in cors_origins or "*" in cors_origins):
            return protocol.reject(HTTPStatus.FORBIDDEN, "This origin is not in --cors-origins\n")
    return protocol.accept(request)
