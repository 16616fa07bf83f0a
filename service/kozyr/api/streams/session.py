"""The commands of one bidirectional stream."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any, NamedTuple

from google.protobuf.message import Message

from kozyr.api.admission import Admission
from kozyr.api.errors import encode_refusal
from kozyr.api.request_body import RequestBody
from kozyr.api.request_stream import RequestStream
from kozyr.api.routes import Route
from kozyr.api.streams.send_queue import SendQueue
from kozyr.api.streams.watch import Watch, WatchContext
from kozyr.core.refusals import Refusal
from kozyr.core.text import either
from kozyr.match.fields import check_size, invalid
from kozyr.match.times import SECOND, timestamp
from kozyr.runtime.callers import Caller
from kozyr.runtime.scheduling import costs
from kozyr.v1.match_service_pb2 import (
    SessionCommand,
    SessionRequest,
    SessionResponse,
    WatchRequest,
)

LATEST_TIMESTAMP = 253_402_300_799_000  # the end of the year 9999, past which JSON has no form

# By the field of `SessionCommand`: the RPC, and the field of `SessionReply` for its responses.
RPCS = {
    "play": ("Play", "played"),
    "watch": ("Watch", "update"),
    "join": ("JoinMatch", "joined"),
    "quick_match": ("QuickMatch", "quick_match"),
    "cancel_quick_match": ("CancelQuickMatch", "quick_match_cancelled"),
    "watch_inbox": ("WatchInbox", "inbox"),
    "send_signal": ("SendSignal", "signal_sent"),
    "reclaim_seat": ("ReclaimSeat", "reclaimed"),
    "reveal_seed": ("RevealSeed", "seed_revealed"),
    "change_device": ("ChangeDevice", "device_changed"),
}


class SessionContext(NamedTuple):
    """What all sessions on a node share."""

    watches: WatchContext
    admission: Admission
    routes: Mapping[str, Route]  # by name


class Session:
    def __init__(
        self,
        context: SessionContext,
        caller: Caller,
        send_queue: SendQueue,
        on_renewal: Callable[[Caller], None],
    ) -> None:
        self._context, self._admission, self._routes = context
        self._matches = self._context.matches
        self._turn = self._matches.scheduler.turn
        self._caller = caller
        self._token = ""  # the last that a message brought
        self._send_queue = send_queue
        self._on_renewal = on_renewal
        self._streams: dict[int, Watch | Relay] = {}  # by tag
        self._unanswered: set[asyncio.Future[Any]] = set()
        self._read_all = False

    async def read(self, requests: RequestStream) -> None:
        """A caller that waits for its turn, or does not read its replies, is not read either."""
        if requests.expects_greeting:
            self._acknowledge_token()
        try:
            while not self._send_queue.closed and (body := await requests.next()) is not None:
                await self._obey_all(await self._parse(body))
                await self._send_queue.room()
        except Exception as error:
            self._send_queue.close(error)
        self._read_all = True
        self._close_if_done()

    async def _parse(self, body: RequestBody) -> Any:
        body.check_size(self._caller, self._context.limits)
        if body.cost > costs.REFUSAL:  # else what its commands are charged covers it
            await self._turn(self._caller, body.cost)
        return await body.parse(SessionRequest)

    async def _obey_all(self, request: SessionRequest) -> None:
        commands = request.commands
        check_size("commands", len(commands), self._context.limits.max_batch, "entries")
        if request.token and request.token == self._token:
            # A client is testing its connection, which must not depend on a provider's keys.
            await self._turn(self._caller, costs.STREAM_MESSAGE)
            self._acknowledge_token()
        elif request.token:
            self._caller = await self._admission.renew(self._caller, request.token)
            self._token = request.token
            self._on_renewal(self._caller)
            self._acknowledge_token()
        elif not commands:
            await self._turn(self._caller, costs.SESSION_COMMAND)
        for command in commands:
            if self._send_queue.closed:
                return
            try:
                await self._obey(command)
            except Refusal as refusal:
                self._refuse(command.tag, refusal)
                await self._turn(self._caller, costs.REFUSAL)

    def _acknowledge_token(self) -> None:
        expiry = timestamp(int(min(self._caller.expires_at * SECOND, LATEST_TIMESTAMP)))
        signed_in = SessionResponse.SignedIn(subject=self._caller.actor.subject, expire_time=expiry)
        self._send_queue.send(0, "signed_in", signed_in.SerializeToString())

    async def _obey(self, command: SessionCommand) -> None:
        """Each is admitted in its turn, and then served by the handler of its RPC."""
        tag, kind = command.tag, command.WhichOneof("kind")
        if kind == "unwatch":  # it is never refused, since the stream would then go on
            if tag in self._streams:  # else it has just ended by itself
                self._streams[tag].end(None)
            await self._turn(self._caller, costs.SESSION_COMMAND)
            return
        if kind not in RPCS:
            raise invalid("A session's command", f"must be {either((*RPCS, 'unwatch'))}")
        name, reply = RPCS[kind]
        route, request = self._routes[name], getattr(command, kind)
        if route.streams_out and tag in self._streams:
            # A refusal under this tag would read as the end of the stream that has it.
            self._send_queue.close(invalid("tag", f"{tag} belongs to a watch that is still open"))
            return
        caller, terms, arrived_at = self._caller, route.terms, self._matches.time.now()
        try:
            await self._admission.admit(
                caller, terms.cost_in_session or terms.cost, terms.starts_a_match
            )
            answer = None
            try:
                self._matches.deployment.require_usable(request)
                if route.streams_out:
                    self._open_stream(tag, route, request, reply)
                else:
                    answer = asyncio.ensure_future(route.handler(caller, request))
                    self._unanswered.add(answer)
                    answer.add_done_callback(partial(self._answer, tag, reply, request, arrived_at))
            finally:
                if answer is None:
                    self._admission.release(caller)
        except Exception as error:
            self._admission.on_failure.tell(caller, request, arrived_at, error)
            raise

    def _answer(
        self, tag: int, reply: str, request: Message, arrived_at: int, answer: asyncio.Future[Any]
    ) -> None:
        self._admission.release(self._caller)
        self._unanswered.remove(answer)
        try:
            if not answer.cancelled():
                self._send_queue.send(tag, reply, answer.result().SerializeToString())
        except Exception as error:
            self._admission.on_failure.tell(self._caller, request, arrived_at, error)
            self._refuse(tag, error)
        self._close_if_done()

    def _open_stream(self, tag: int, route: Route, request: Message, reply: str) -> None:
        self._context.allowances.take_stream(self._caller)
        if isinstance(request, WatchRequest):  # it writes to the queue itself, and needs no task
            watch = self._streams[tag] = Watch(self._context, self._send_queue, tag, self._ended)
            watch.start(self._caller, request)
        else:  # it lasts as long as the session, whose token may be renewed
            responses = route.handler(replace(self._caller, expires_at=inf), request)
            self._streams[tag] = Relay(responses, self._send_queue, tag, reply, self._ended)

    def _ended(self, tag: int, error: Exception | None) -> None:
        del self._streams[tag]
        self._context.allowances.return_stream(self._caller)
        if error is None:
            self._send_queue.send(tag, "watch_ended", b"")
        else:
            self._refuse(tag, error)

    def _refuse(self, tag: int, error: Exception) -> None:
        refusal = self._admission.refusal_for(error)
        self._send_queue.send(tag, "refusal", encode_refusal(refusal).SerializeToString())

    def _close_if_done(self) -> None:
        if self._read_all and not self._unanswered:
            self._send_queue.close()

    def end(self) -> None:
        for answer in self._unanswered:
            if isinstance(answer, asyncio.Task):  # a move's refusal is still of use to the journal
                answer.cancel()
        for stream in list(self._streams.values()):
            stream.end(None)


class Relay:
    """Puts the responses of a stream into a session's queue."""

    def __init__(
        self,
        responses: AsyncGenerator[Message],
        send_queue: SendQueue,
        tag: int,
        reply: str,
        on_end: Callable[[int, Exception | None], None],
    ) -> None:
        async def relay() -> None:
            try:
                async with aclosing(responses):
                    async for response in responses:
                        send_queue.send(tag, reply, response.SerializeToString())
                        await send_queue.room()
            except Exception as error:
                self._on_end(error)
            else:
                self._on_end(None)

        self._on_end = partial(on_end, tag)
        self._task = asyncio.create_task(relay())

    def end(self, error: Exception | None) -> None:
        self._task.cancel()
        self._on_end(error)
