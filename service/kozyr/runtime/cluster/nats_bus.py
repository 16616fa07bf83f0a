"""The bus on NATS, which takes that load off Postgres and needs no session there."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error

from kozyr.runtime.cluster.bus import BusDown, Receive, Send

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


class NatsBus:
    def __init__(self, urls: str) -> None:
        """One URL, or several with commas. Raises ValueError if one is malformed."""
        self._servers = [url.strip() for url in urls.split(",")]
        places = [urlsplit(url) for url in self._servers]
        for place in places:
            if place.scheme not in ("nats", "tls") or not place.hostname or place.port == 0:
                raise ValueError("not a NATS URL")
            if place.path.strip("/") or place.query or place.fragment:
                raise ValueError("not a NATS URL")
        self.name = "NATS at " + ",".join(place.netloc.rpartition("@")[2] for place in places)

    @asynccontextmanager
    async def connect(self, topic: str, receive: Receive) -> AsyncIterator[Send]:
        client = _Client()
        cause: Exception | None = None

        async def note(error: Exception) -> None:
            nonlocal cause
            cause = error

        async def deliver(message: Msg) -> None:
            receive(message.data.decode(errors="replace"))

        try:
            # Our caller reconnects. The library would also hoard stale messages in the meantime.
            await client.connect(
                self._servers,
                name="kozyr",
                error_cb=note,
                allow_reconnect=False,
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                connect_timeout=1,
            )
            await client.subscribe(topic, cb=deliver, pending_bytes_limit=UNREAD_BYTES)
            yield lambda text: client.publish(topic, text.encode())
        except (OSError, Error) as error:
            raise BusDown(str(cause or error) or "no answer in time") from error
        finally:
            with suppress(OSError, Error):
                await asyncio.wait_for(client.close(), CLOSE_SECONDS)
