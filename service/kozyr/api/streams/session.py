"""The commands of one bidirectional stream."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from functools import partial

from kozyr.api.auth.tokens import Caller
from kozyr.api.errors import as_refusal, encode_refusal
from kozyr.api.services.match.commands import play_envelope
from kozyr.api.streams.send_queue import SendQueue
from kozyr.api.streams.watch import Watch, WatchContext
from kozyr.core.refusals import Refusal
from kozyr.match.encoder.replies import encode_played
from kozyr.match.fields import check_size, invalid
from kozyr.match.version import MatchVersion
from kozyr.v1.match_service_pb2 import SessionCommand, SessionRequest, WatchRequest

# After so many commands in a row, other streams get their turn.
FAIR_SHARE = 200


class Session:
    def __init__(
        self, context: WatchContext, caller: Caller, send_queue: SendQueue, refusals: Counter[str]
    ) -> None:
        self._context = context
        self._allowances = context.allowances
        self._caller = caller
        self._send_queue = send_queue
        self._refusals = refusals
        self._watches: dict[int, Watch] = {}
        self._unanswered = 0
        self._read_all = False

    async def read(self, requests: AsyncIterator[SessionRequest]) -> None:
        """A caller that does not read its replies is not read either."""
        try:
            async for request in requests:
                commands = request.commands
                check_size("commands", len(commands), self._context.limits.max_batch, "entries")
                for count, command in enumerate(commands, start=1):
                    if self._send_queue.closed:
                        return
                    self._obey(command)
                    if not count % FAIR_SHARE:
                        await asyncio.sleep(0)
                await self._send_queue.room()
        except Exception as error:
            self._send_queue.close(as_refusal(error))
        self._read_all = True
        self._close_if_done()

    def _obey(self, command: SessionCommand) -> None:
        caller, tag = self._caller, command.tag
        try:
            match command.WhichOneof("kind"):
                case "play":
                    self._allowances.take_call(caller.tenant, caller.actor)
                    play = command.play
                    envelope, done = play_envelope(caller, play), partial(self._answer, tag)
                    self._context.matches.submit(caller.tenant, play.match_id, envelope, done)
                    self._unanswered += 1
                case "watch":
                    self._allowances.take_call(caller.tenant, caller.actor)
                    self._watch(tag, command.watch)
                case "unwatch":
                    if tag in self._watches:  # else it has just ended by itself
                        self._watches[tag].end(None)
                case _:
                    raise invalid("A session's command", "must be play, watch or unwatch")
        except Refusal as refusal:
            self._refuse(tag, refusal)

    def _answer(self, tag: int, result: MatchVersion | Exception) -> None:
        self._unanswered -= 1
        if isinstance(result, Exception):
            self._refuse(tag, as_refusal(result))
        else:
            self._send_queue.send(tag, "played", encode_played(result.match.version))
        self._close_if_done()

    def _watch(self, tag: int, request: WatchRequest) -> None:
        if tag in self._watches:
            # A refusal under this tag would read as the end of the watch that has it.
            self._send_queue.close(invalid("tag", f"{tag} belongs to a watch that is still open"))
            return
        self._allowances.take_stream(self._caller.tenant, self._caller.actor)
        watch = self._watches[tag] = Watch(self._context, self._send_queue, tag, self._watch_ended)
        watch.start(self._caller, request)

    def _watch_ended(self, tag: int, refusal: Refusal | None) -> None:
        del self._watches[tag]
        self._allowances.return_stream(self._caller.tenant, self._caller.actor)
        if refusal is None:
            self._send_queue.send(tag, "watch_ended", b"")
        else:
            self._refuse(tag, refusal)

    def _refuse(self, tag: int, refusal: Refusal) -> None:
        self._refusals[refusal.reason.value] += 1
        self._send_queue.send(tag, "refusal", encode_refusal(refusal).SerializeToString())

    def _close_if_done(self) -> None:
        if self._read_all and not self._unanswered:
            self._send_queue.close()

    def end_watches(self) -> None:
        for watch in list(self._watches.values()):
            watch.end(None)
