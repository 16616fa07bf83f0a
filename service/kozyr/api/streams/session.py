"""The commands of one bidirectional stream."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from kozyr.api.admission import Admission
from kozyr.api.errors import encode_refusal
from kozyr.api.services.match.commands import play_envelope
from kozyr.api.streams.send_queue import SendQueue
from kozyr.api.streams.watch import Watch, WatchContext
from kozyr.core.refusals import Refusal
from kozyr.match.encoder.replies import encode_played
from kozyr.match.fields import check_size, invalid
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.live import Committed
from kozyr.runtime.scheduling import costs
from kozyr.v1.match_service_pb2 import PlayRequest, SessionCommand, SessionRequest, WatchRequest


class Session:
    def __init__(
        self, context: WatchContext, admission: Admission, caller: Caller, send_queue: SendQueue
    ) -> None:
        self._context = context
        self._admission = admission
        self._caller = caller
        self._send_queue = send_queue
        self._watches: dict[int, Watch] = {}
        self._unanswered = 0
        self._read_all = False

    async def read(self, requests: AsyncIterator[SessionRequest]) -> None:
        """A caller that waits for its turn, or does not read its replies, is not read either."""
        scheduler = self._context.matches.scheduler
        try:
            async for request in requests:
                commands = request.commands
                check_size("commands", len(commands), self._context.limits.max_batch, "entries")
                if not commands:
                    await scheduler.turn(self._caller, costs.SESSION_COMMAND)
                for command in commands:
                    if self._send_queue.closed:
                        return
                    try:
                        await self._obey(command)
                    except Refusal as refusal:
                        self._refuse(command.tag, refusal)
                        await scheduler.turn(self._caller, costs.REFUSAL)
                await self._send_queue.room()
        except Exception as error:
            self._send_queue.close(error)
        self._read_all = True
        self._close_if_done()

    async def _obey(self, command: SessionCommand) -> None:
        match command.WhichOneof("kind"):
            case "play":
                await self._play(command.tag, command.play)
            case "watch":
                await self._watch(command.tag, command.watch)
            case "unwatch":
                if command.tag in self._watches:  # else it has just ended by itself
                    self._watches[command.tag].end(None)
                # It is never refused, since the watch would then go on.
                await self._context.matches.scheduler.turn(self._caller, costs.SESSION_COMMAND)
            case _:
                raise invalid("A session's command", "must be play, watch or unwatch")

    async def _play(self, tag: int, request: PlayRequest) -> None:
        caller, commands = self._caller, self._context.matches.commands
        await self._admission.admit(caller, costs.SESSION_COMMAND)
        try:
            answer = commands.execute(caller, request.match_id, play_envelope(caller, request))
        except Exception:
            self._admission.release(caller)
            raise
        self._unanswered += 1
        answer.add_done_callback(partial(self._answer, tag))

    def _answer(self, tag: int, answer: asyncio.Future[Committed]) -> None:
        self._admission.release(self._caller)
        self._unanswered -= 1
        try:
            self._send_queue.send(tag, "played", encode_played(answer.result().version))
        except Exception as error:
            self._refuse(tag, error)
        self._close_if_done()

    async def _watch(self, tag: int, request: WatchRequest) -> None:
        if tag in self._watches:
            # A refusal under this tag would read as the end of the watch that has it.
            self._send_queue.close(invalid("tag", f"{tag} belongs to a watch that is still open"))
            return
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
        if self._read_all and not self._unanswered:
            self._send_queue.close()

    def end_watches(self) -> None:
        for watch in list(self._watches.values()):
            watch.end(None)
