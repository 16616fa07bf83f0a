"""The bus on NATS, which takes that load off Postgres and needs no session there."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error

from kozyr.runtime.cluster.bus import BusDown, Receive, Send, subject

CLOSE_SECONDS = 1
UNREAD_BYTES = 32 * 1024 * 1024  # past this, messages are dropped


class _Client(Client):
    async def _close(self, status: int, do_cbs: bool = True) -> None:
        """The library flushes even to a dead socket, and then fails before it has cleaned up."""
        try:
            await super()._close(status, do_cbs)
        except (OSError, RuntimeError):  # the second is uvloop's
            self._pending, self._pending_data_size, self._status = [], 0, Client.DISCONNECTED
            await super()._close(status, do_cbs)


class Server(NamedTuple):
    url: str  # without the credentials, which the library would not percent-decode
    credentials: dict[str, Any]


class NatsBus:
    def __init__(self, urls: str) -> None:
        """One URL, or several with commas. Raises ValueError if one is malformed."""
        places = [urlsplit(url.strip()) for url in urls.split(",")]
        self._servers = [server for place in places for server in _readings_of(place)]
        self.name = "NATS at " + ",".join(place.netloc.rpartition("@")[2] for place in places)

    @asynccontextmanager
    async def connect(self, topic: str, receive: Receive, node: str = "") -> AsyncIterator[Send]:
        async def deliver(message: Msg) -> None:
            receive(message.data.decode(errors="replace"))

        async with AsyncExitStack() as stack:
            client = await self._first_that_answers(stack)
            for name in {topic, subject(topic, node)}:
                await client.subscribe(name, cb=deliver, pending_bytes_limit=UNREAD_BYTES)
            yield lambda text, to="": client.publish(subject(topic, to), text.encode())

    async def _first_that_answers(self, stack: AsyncExitStack) -> Client:
        *others, last = self._servers
        for server in others:
            with suppress(BusDown):
                return await stack.enter_async_context(_connected(server))
        return await stack.enter_async_context(_connected(last))


def _readings_of(place: SplitResult) -> list[Server]:
    """Release 0.1.0 took a % in the credentials as it stood, so that is tried second."""
    if place.scheme not in ("nats", "tls") or not place.hostname or place.port == 0:
        raise ValueError("not a NATS URL")
    if place.path.strip("/") or place.query or place.fragment:
        raise ValueError("not a NATS URL")
    url = f"{place.scheme}://{place.netloc.rpartition('@')[2]}"
    names = ["token"] if place.password is None else ["user", "password"]
    given = zip(names, (place.username, place.password), strict=False)
    as_typed = {name: value for name, value in given if value is not None}
    decoded = {name: unquote(value) for name, value in as_typed.items()}
    return [Server(url, decoded), *([Server(url, as_typed)] if as_typed != decoded else [])]


@asynccontextmanager
async def _connected(server: Server) -> AsyncIterator[Client]:
    client = _Client()
    cause: Exception | None = None

    async def note(error: Exception) -> None:
        nonlocal cause
        cause = error

    try:
        # Our caller reconnects. The library would also hoard stale messages in the meantime.
        await client.connect(
            server.url,
            name="kozyr",
            error_cb=note,
            allow_reconnect=False,
            max_reconnect_attempts=1,
            reconnect_time_wait=0,
            connect_timeout=1,
            **server.credentials,
        )
        yield client
    except (OSError, Error) as error:
        raise BusDown(str(cause or error) or "no answer in time") from error
    finally:
        with suppress(OSError, Error):
            await asyncio.wait_for(client.close(), CLOSE_SECONDS)
