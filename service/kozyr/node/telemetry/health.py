"""Whether a node should be sent calls, for proxies and orchestrators."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from kozyr.runtime.clocks.uptime import Uptime
from kozyr.store.store import Store


class Health:
    def __init__(self, store: Store, uptime: Uptime) -> None:
        self._store = store
        self._uptime = uptime
        self._stopping = False
        self._changed = asyncio.Event()
        store.on_loss.append(self._changed.set)
        store.on_return.append(self._changed.set)
        uptime.on_clock_change.append(self._changed.set)

    @property
    def trouble(self) -> str | None:
        """The bus is no part of it: without one, a node is only slower."""
        if self._stopping:
            return "stopping"
        if not self._store.available:
            return "the database is away"
        return None if self._uptime.clock_agrees else self._uptime.clock_trouble

    def stop(self) -> None:
        self._stopping = True
        self._changed.set()

    async def report(self, tell: Callable[[bool], Awaitable[None]]) -> None:
        while True:
            self._changed.clear()
            await tell(self.trouble is None)
            await self._changed.wait()

    def pages(self) -> list[Route]:
        async def alive(_: Request) -> Response:
            """A restart cures no database, so this says only that the event loop turns."""
            return PlainTextResponse("alive\n")

        async def ready(_: Request) -> Response:
            return PlainTextResponse(f"{self.trouble or 'ready'}\n", 503 if self.trouble else 200)

        return [Route("/healthz", alive), Route("/readyz", ready)]
