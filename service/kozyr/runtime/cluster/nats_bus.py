"""The bus on NATS, which takes that load off Postgres and needs no session there."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error

from kozyr.runtime.cluster.bus import BusDown, Receive, Send, subject

CLOSE_SECONDS = 1
UNREAD_BYTES = 32 * 1024 * 1024  # past this, messages are dropped


class Server(NamedTuple):
    url: str  # without the credentials, which the library would not percent-decode
    credentials: dict[str, Any]


class NatsBus:
    def __init__(self, urls: str) -> None:
        """One URL, or several with commas. Raises ValueError if one is malformed."""
        places = [urlsplit(url.strip()) for url in urls.split(",")]
        self._servers = [_server_at(place) for place in places]
        self.name = "NATS at " + ",".join(place.netloc.rpartition("@")[2] for place in places)

    @asynccontextmanager
    async def connect(self, topic: str, receive: Receive, node: str = "") -> AsyncIterator[Send]:
        async def deliver(message: Msg) -> None:
            receive(message.data.decode(errors="replace"))

        async def send(text: str, to: str = "") -> None:
            if not client.is_connected:  # the library would hoard it until it is stale
                raise BusDown("the connection was lost")
            await client.publish(subject(topic, to), text.encode())

        async with AsyncExitStack() as stack:
            client = await self._first_that_answers(stack)
            for name in {topic, subject(topic, node)}:
                each = await client.subscribe(name, cb=deliver, pending_bytes_limit=UNREAD_BYTES)
                stack.push_async_callback(_quietly, each.unsubscribe)
            yield send

    async def _first_that_answers(self, stack: AsyncExitStack) -> Client:
        *others, last = self._servers
        for server in others:
            with suppress(BusDown):
                return await stack.enter_async_context(_connected(server))
        return await stack.enter_async_context(_connected(last))


def _server_at(place: SplitResult) -> Server:
    if place.scheme not in ("nats", "tls") or not place.hostname or place.port == 0:
        raise ValueError("not a NATS URL")
    if place.path.strip("/") or place.query or place.fragment:
        raise ValueError("not a NATS URL")
    url = f"{place.scheme}://{place.netloc.rpartition('@')[2]}"
    names = ["token"] if place.password is None else ["user", "password"]
    given = zip(names, (place.username, place.password), strict=False)
    return Server(url, {name: unquote(value) for name, value in given if value is not None})


@asynccontextmanager
async def _connected(server: Server) -> AsyncIterator[Client]:
    client = Client()
    cause: Exception | None = None

    async def note(error: Exception) -> None:
        nonlocal cause
        cause = error

    async def wait_for_close() -> None:
        """Our caller reconnects. If the library were told not to, it would close in a task of its
        own, and fail there when it flushes to the dead socket."""
        if client.is_reconnecting:
            await asyncio.Future()

    try:
        await client.connect(
            server.url,
            name="kozyr",
            error_cb=note,
            disconnected_cb=wait_for_close,
            max_reconnect_attempts=1,
            reconnect_time_wait=0,
            connect_timeout=1,
            **server.credentials,
        )
        yield client
    except (OSError, Error) as error:
        raise BusDown(str(cause or error) or "no answer in time") from error
    finally:
        await _quietly(client.close)


async def _quietly(end: Callable[[], Awaitable[None]]) -> None:
    with suppress(OSError, Error, RuntimeError):  # the last is uvloop's, for a dead socket
        await asyncio.wait_for(end(), CLOSE_SECONDS)
