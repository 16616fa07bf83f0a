"""Keeps the web table's guest in a cookie, because Safari deletes what a script has stored.

Only the table's own origin can use it: no other may send a PUT, or read an answer with a cookie.
"""

import re
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

NAME = "kozyr-guest"  # of the cookie, and of the header that sets it
REFRESH_TOKEN = re.compile(r"guest-[0-9a-f]{16}\.[A-Za-z0-9_-]{1,64}")
LONGEST_LIFE_SECONDS = 400 * 24 * 3600  # that browsers allow
NOT_STORED = {"cache-control": "no-store"}


async def _guest(request: Request) -> Response:
    if request.method != "PUT":
        return PlainTextResponse(request.cookies.get(NAME, ""), headers=NOT_STORED)
    if not REFRESH_TOKEN.fullmatch(token := request.headers.get(NAME, "")):
        return PlainTextResponse(f"{NAME} must be a refresh token\n", HTTPStatus.BAD_REQUEST)
    response = Response(status_code=HTTPStatus.NO_CONTENT)
    response.set_cookie(
        NAME,
        token,
        LONGEST_LIFE_SECONDS,
        path=None,  # this route's folder, under any prefix that a proxy adds
        secure="secure" in request.query_params,  # only the page knows of a proxy's TLS
        httponly=True,
        samesite="strict",
    )
    return response


GUEST_COOKIE = Route("/guest/token", _guest, methods=["GET", "PUT"])
