"""Calls that outlast cut connections, restarts and expired tokens. All retrying is done here."""

import asyncio
import logging
import random
import re
import secrets
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing
from typing import Any, NamedTuple, TypeVar

import grpc
from google.protobuf.message import Message

from kozyr.client.errors import CallError, Unreachable
from kozyr.client.nodes import Node
from kozyr.client.tokens import Tokens
from kozyr.core.refusals import Reason

T = TypeVar("T")

FIRST_PAUSE = 0.05
LONGEST_PAUSE = 2.0

_MATCH_ID = re.compile(r"[0-9a-f]{32}")

logger = logging.getLogger("kozyr.client")


def new_request_id() -> str:
    return secrets.token_urlsafe(12)


class Route(NamedTuple):
    """How one attempt is made."""

    node: Node
    token: str

    def headers(self, request: Message | None = None) -> list[tuple[str, str]]:
        headers = [("authorization", f"Bearer {self.token}")] if self.token else []
        if _MATCH_ID.fullmatch(match_id := getattr(request, "match_id", "")):
            headers.append(("kozyr-match-id", match_id))
        return headers

    async def call(self, request: Message, timeout: float) -> Any:
        connection, method = self.node.connection, self.node.method(type(request))
        call = method(request, metadata=self.headers(request), timeout=timeout)
        with connection.carrying(call):
            response = await call
        connection.heard()
        return response

    async def stream(self, request: Message, timeout: float | None = None) -> AsyncGenerator[Any]:
        connection, method = self.node.connection, self.node.method(type(request))
        call = method(request, metadata=self.headers(request), timeout=timeout)
        with connection.carrying(call):
            while (response := await call.read()) is not grpc.aio.EOF:
                connection.heard()
                yield response

    def cut_short(self, cause: str) -> Unreachable:
        return Unreachable(f"No answer from {self.node.address}: {cause}")


class Backoff:
    """The pauses of one run of failures."""

    def __init__(self, patience: float) -> None:
        self._deadline = time.monotonic() + patience
        self._ceiling = FIRST_PAUSE
        self.failures = 0

    def pause(self, at_least: float) -> float | None:
        """None once patience has run out."""
        left = self._deadline - time.monotonic()
        if at_least >= left:
            return None
        jitter = random.uniform(self._ceiling / 2, self._ceiling)
        self._ceiling = min(2 * self._ceiling, LONGEST_PAUSE)
        return min(at_least + jitter, left)


class Link:
    def __init__(
        self, nodes: Sequence[Node], tokens: Tokens, patience: float, timeout: float
    ) -> None:
        self.tokens = tokens
        self.patience = patience
        self.timeout = timeout
        self._nodes = nodes
        self._node = nodes[0]
        self._closed = False

    async def call(self, request: Message, *, signed: bool = True) -> Any:
        """A command gets its request id here, so that every attempt has the same."""
        if getattr(request, "request_id", None) == "":
            request.request_id = new_request_id()  # type: ignore[attr-defined]
        return await self.retrying(lambda route: route.call(request, self.timeout), signed=signed)

    async def retrying(self, attempt: Callable[[Route], Awaitable[T]], *, signed: bool = True) -> T:
        backoff = Backoff(self.patience)
        while True:
            route = await self._route(signed)
            try:
                return await attempt(route)
            except CallError as error:
                await self._recover(error, route, backoff)

    async def resuming(self, attempt: Callable[[Route], AsyncGenerator[T]]) -> AsyncGenerator[T]:
        """Each attempt has to go on where the last one stopped."""
        backoff = None
        while True:
            route, opened = await self._route(signed=True), time.monotonic()
            try:
                async with aclosing(attempt(route)) as items:
                    async for item in items:
                        backoff = None
                        yield item
                return
            except CallError as error:
                # A stream that outlived any attempt to connect was open, however quiet.
                if backoff is None or time.monotonic() - opened > 2 * self.timeout:
                    backoff = Backoff(self.patience)
                await self._recover(error, route, backoff)

    async def close(self) -> None:
        self._closed = True
        for node in self._nodes:
            await node.close()

    async def _route(self, signed: bool) -> Route:
        token = await self.tokens.current() if signed else ""
        if self._closed:
            raise RuntimeError("The client is closed")
        return Route(self._node, token)

    async def _recover(self, error: CallError, route: Route, backoff: Backoff) -> None:
        """Get ready for the next attempt, or raise the error."""
        backoff.failures += 1
        node_failed = isinstance(error, Unreachable) or error.status is grpc.StatusCode.UNAVAILABLE
        if error.reason == Reason.TOKEN_EXPIRED:
            if not (route.token and await self.tokens.renew(route.token)):
                raise error
            if backoff.failures == 1:
                return
        elif not node_failed and error.retry_after is None:
            raise error
        if node_failed and error.reason != Reason.READER_TOO_SLOW:
            self._leave(route.node)
            if backoff.failures < len(self._nodes):
                return  # every node gets its chance, however little patience there is
        if (pause := backoff.pause(error.retry_after or 0)) is None:
            raise error
        logger.info("Trying again in %.2f s after %r", pause, error)
        await asyncio.sleep(pause)

    def _leave(self, failed: Node) -> None:
        if self._node is failed:
            self._node = self._nodes[(self._nodes.index(failed) + 1) % len(self._nodes)]
