"""Every HTTP request that the server makes: bounded in time and size, and never redirected.

httpx is imported where it is used, since it is slow to load and many servers never need it.
"""

import asyncio
import ssl
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import httpx

_PORTS = {"http": 80, "https": 443}


class Place(NamedTuple):
    host: str
    port: int


class Answer(NamedTuple):
    status: int
    body: bytes | None  # None if it was too long
    retry_after: str = ""  # the header


class NoAnswer(Exception):
    """Its message holds nothing that the other side sent."""


def place_of(url: str) -> Place:
    """By the parser that will send the request. A ValueError says what is wrong with the URL."""
    import httpx

    try:
        parsed = httpx.URL(url)
        host = parsed.raw_host.decode("ascii")
    except (httpx.InvalidURL, ValueError):
        raise ValueError("is not a URL") from None
    if parsed.scheme not in _PORTS or not host:
        raise ValueError("must begin with https:// or http://, and name a host")
    if parsed.userinfo:
        raise ValueError("must not hold a user name or password")
    if parsed.port is not None and not 0 < parsed.port < 65536:
        raise ValueError("has an impossible port")
    return Place(host, parsed.port or _PORTS[parsed.scheme])


@cache
def _trust() -> ssl.SSLContext:
    return ssl.create_default_context()


class HttpClient:
    """Connections that are kept until `aclose`. A bare transport has no cookies and no proxies."""

    def __init__(self, seconds: float, body_bytes: int) -> None:
        import httpx

        self._transport = httpx.AsyncHTTPTransport(verify=_trust(), trust_env=False)
        self._seconds = seconds
        self._body_bytes = body_bytes

    async def ask(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes | None = None
    ) -> Answer:
        import httpx

        headers = {"user-agent": "kozyr", "accept-encoding": "identity", **headers}
        request = httpx.Request(method, url, headers=headers, content=body)
        try:
            async with asyncio.timeout(self._seconds):
                return await self._exchange(request)
        except TimeoutError:
            raise NoAnswer(f"no answer within {self._seconds:g} s") from None
        except httpx.ConnectError as error:
            untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
            raise NoAnswer(
                "its certificate is not trusted" if untrusted else "no connection"
            ) from None
        except (httpx.TransportError, OSError):
            raise NoAnswer("the connection was cut, or the answer was not HTTP") from None

    async def _exchange(self, request: "httpx.Request") -> Answer:
        response, body = await self._transport.handle_async_request(request), bytearray()
        retry_after = response.headers.get("retry-after", "")
        try:
            async for chunk in response.aiter_raw():
                body += chunk
                if len(body) > self._body_bytes:
                    return Answer(response.status_code, None, retry_after)
        finally:
            await response.aclose()
        return Answer(response.status_code, bytes(body), retry_after)

    async def aclose(self) -> None:
        await self._transport.aclose()
