"""The commands of one bidirectional stream."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from kozyr.api.admission import Admission
from kozyr.api.errors import encode_refusal
from kozyr.api.request_body import RequestBody
from kozyr.api.request_stream import RequestStream
from kozyr.api.routes import Route
from kozyr.api.services.match.commands import note_refusal, play_envelope
from kozyr.api.streams.carried_calls import CARRIED, CarriedCalls
from kozyr.api.streams.send_queue import SendQueue
from kozyr.api.streams.watch import Watch, WatchContext
from kozyr.core.refusals import Refusal
from kozyr.core.text import either
from kozyr.match.encoder.replies import encode_played
from kozyr.match.fields import check_size, invalid
from kozyr.match.times import SECOND, timestamp
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.live import Committed
from kozyr.runtime.scheduling import costs
from kozyr.v1.match_service_pb2 import (
    PlayRequest,
    SessionCommand,
    SessionRequest,
    SessionResponse,
    WatchRequest,
)

LATEST_TIMESTAMP = 253_402_300_799_000  # the end of the year 9999, past which JSON has no form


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
        self._turn = self._context.matches.scheduler.turn
        self._caller = caller
        self._token = ""  # the last that a message brought
        self._send_queue = send_queue
        self._on_renewal = on_renewal
        self._watches: dict[int, Watch] = {}
        self._calls = CarriedCalls(
            self._routes, self._admission, caller, send_queue, self._close_if_done
        )
        self._unanswered = 0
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
        tag = command.tag
        match kind := command.WhichOneof("kind"):
            case "play":
                await self._play(tag, command.play)
            case "watch" | "quick_match" | "watch_inbox" if self._is_open(tag):
                # A refusal under this tag would read as the end of the watch that has it.
                problem = f"{tag} belongs to a watch that is still open"
                self._send_queue.close(invalid("tag", problem))
            case "watch":
                await self._watch(tag, command.watch)
            case str() if kind in CARRIED:
                await self._turn(self._caller, costs.SESSION_COMMAND)
                self._calls.start(tag, kind, getattr(command, kind))
            case "unwatch":
                if tag in self._watches:  # else it has just ended by itself
                    self._watches[tag].end(None)
                self._calls.stop(tag)
                # It is never refused, since the watch would then go on.
                await self._turn(self._caller, costs.SESSION_COMMAND)
            case _:
                raise invalid(
                    "A session's command",
                    f"must be {either(('play', 'watch', 'unwatch', *CARRIED))}",
                )

    def _is_open(self, tag: int) -> bool:
        return tag in self._watches or tag in self._calls.streams

    async def _play(self, tag: int, request: PlayRequest) -> None:
        arrived_at = self._context.matches.time.now()
        try:
            answer = await self._execute(request)
        except Exception as error:
            note_refusal(self._context.journal, self._caller, request, arrived_at, error)
            raise
        self._unanswered += 1
        answer.add_done_callback(partial(self._answer, tag, request, arrived_at))

    async def _execute(self, request: PlayRequest) -> asyncio.Future[Committed]:
        caller, commands = self._caller, self._context.matches.commands
        await self._admission.admit(caller, costs.SESSION_COMMAND)
        try:
            return commands.execute(caller, request.match_id, play_envelope(caller, request))
        except Exception:
            self._admission.release(caller)
            raise

    def _answer(
        self, tag: int, request: PlayRequest, arrived_at: int, answer: asyncio.Future[Committed]
    ) -> None:
        self._admission.release(self._caller)
        self._unanswered -= 1
        try:
            self._send_queue.send(tag, "played", encode_played(answer.result().version))
        except Exception as error:
            note_refusal(self._context.journal, self._caller, request, arrived_at, error)
            self._refuse(tag, error)
        self._close_if_done()

    async def _watch(self, tag: int, request: WatchRequest) -> None:
        await self._admission.admit(self._caller, costs.OPENING_A_STREAM)
        self._admission.release(self._caller)  # from here on it counts as a stream
        self._context.allowances.take_stream(self._caller)
        watch = self._watches[tag] = Watch(self._context, self._send_queue, tag, self._watch_ended)
        watch.start(self._caller, request)

    def _watch_ended(self, tag: int, error: Exception | None) -> None:
        del self._watches[tag]
        self._context.allowances.return_stream(self._caller)
        if error is None:
            self._send_queue.send(tag, "watch_ended", b"")
        else:
            self._refuse(tag, error)

    def _refuse(self, tag: int, error: Exception) -> None:
        refusal = self._admission.refusal_for(error)
        self._send_queue.send(tag, "refusal", encode_refusal(refusal).SerializeToString())

    def _close_if_done(self) -> None:
        if self._read_all and not (self._unanswered or self._calls.unanswered):
            self._send_queue.close()

    def end(self) -> None:
        self._calls.cancel_all()
        for watch in list(self._watches.values()):
            watch.end(None)
