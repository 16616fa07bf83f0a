"""Two ways to carry one attempt at a move or a watch: a call of its own, or a shared session."""

import asyncio
import copy
import itertools
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

from kozyr.client.errors import CallError, Refused, from_refusal
from kozyr.client.link import Route
from kozyr.core.refusals import Reason
from kozyr.v1 import match_service_pb2 as pb

BATCH = 250
MAX_UNREAD = 1000  # for each watch

Inbox = asyncio.Queue[pb.SessionReply | CallError]


class Calls:
    """Play and Watch."""

    async def play(self, route: Route, request: pb.PlayRequest, timeout: float) -> pb.PlayResponse:
        response: pb.PlayResponse = await route.call(request, timeout)
        return response

    def watch(
        self, route: Route, request: pb.WatchRequest
    ) -> AsyncGenerator[pb.WatchResponse | pb.SessionReply]:
        return route.stream(request)

    async def close(self) -> None:
        """They end with their channel."""


class Sessions:
    """One Session for all. After a failover or with a new token, the old one only runs out."""

    def __init__(self) -> None:
        self._open: dict[Route, _Session] = {}

    async def play(self, route: Route, request: pb.PlayRequest, timeout: float) -> pb.PlayResponse:
        with self._session(route).ask(pb.SessionCommand(play=request)) as inbox:
            try:
                async with asyncio.timeout(timeout):
                    return (await _next_reply(inbox)).played
            except TimeoutError:
                raise route.cut_short("the move timed out") from None

    async def watch(
        self, route: Route, request: pb.WatchRequest
    ) -> AsyncGenerator[pb.WatchResponse | pb.SessionReply]:
        session, command = self._session(route), pb.SessionCommand(watch=request)
        with session.ask(command) as inbox:
            try:
                while not (reply := await _next_reply(inbox)).HasField("watch_ended"):
                    yield reply
            except (GeneratorExit, asyncio.CancelledError):
                session.unwatch(command.tag)
                raise

    async def close(self) -> None:
        await asyncio.gather(*[each.end() for each in self._open.values()], return_exceptions=True)

    def _session(self, route: Route) -> "_Session":
        if (session := self._open.get(route)) is None or session.ended:
            for old in self._open.values():
                if old.idle:
                    old.end()
            self._open = {way: old for way, old in self._open.items() if not old.ended}
            session = self._open[route] = _Session(route)
        return session


async def _next_reply(inbox: Inbox) -> pb.SessionReply:
    reply = await inbox.get()
    if isinstance(reply, CallError):
        raise copy.copy(reply)  # thousands may be raising this one
    if reply.HasField("refusal"):
        raise from_refusal(reply.refusal)
    return reply


class _Session:
    def __init__(self, route: Route) -> None:
        self.ended = False
        self._route = route
        self._tags = itertools.count(1)
        self._inboxes: dict[int, Inbox] = {}
        self._outbox: list[pb.SessionCommand] = []
        self._has_mail = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @property
    def idle(self) -> bool:
        return not self._inboxes

    @contextmanager
    def ask(self, command: pb.SessionCommand) -> Iterator[Inbox]:
        tag = command.tag = next(self._tags) % 2**32
        inbox = self._inboxes[tag] = Inbox()
        self._send(command)
        try:
            yield inbox
        finally:
            self._inboxes.pop(tag, None)

    def unwatch(self, tag: int) -> None:
        self._send(pb.SessionCommand(tag=tag, unwatch=pb.SessionCommand.Unwatch()))

    def end(self) -> asyncio.Task[None]:
        self._fail(self._route.cut_short("the session was closed"))
        self._reader.cancel()
        return self._reader

    def _send(self, command: pb.SessionCommand) -> None:
        self._outbox.append(command)
        self._has_mail.set()

    async def _batches(self) -> AsyncIterator[pb.SessionRequest]:
        """Whatever gathered while the last batch was on its way goes in the next."""
        while not self.ended:
            if self._outbox:
                batch, self._outbox = self._outbox[:BATCH], self._outbox[BATCH:]
                yield pb.SessionRequest(commands=batch)
            else:
                self._has_mail.clear()
                await self._has_mail.wait()

    async def _read(self) -> None:
        connection, method = self._route.node.connection, self._route.node.method(pb.SessionRequest)
        call: Any = method(self._batches(), metadata=self._route.headers())
        try:
            with connection.carrying(call):
                async for response in call:
                    connection.heard()
                    for reply in response.replies:
                        self._deliver(reply)
        except CallError as error:
            self._fail(error)
        finally:
            self._fail(self._route.cut_short("the session ended"))

    def _deliver(self, reply: pb.SessionReply) -> None:
        if (inbox := self._inboxes.get(reply.tag)) is None:
            return
        inbox.put_nowait(reply)
        if inbox.qsize() >= MAX_UNREAD:
            # It resumes once its reader has caught up, and holds up no other watch meanwhile.
            del self._inboxes[reply.tag]
            self.unwatch(reply.tag)
            inbox.put_nowait(Refused("The watch was not being read", reason=Reason.READER_TOO_SLOW))

    def _fail(self, error: CallError) -> None:
        if not self.ended:
            self.ended = True
            self._has_mail.set()
            for inbox in self._inboxes.values():
                inbox.put_nowait(error)
