"""The commands of one bidirectional stream."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from functools import partial

from kozyr.api.auth.tokens import Caller
from kozyr.api.errors import as_refusal, encode_refusal
from kozyr.api.services.match.commands import play_order
from kozyr.api.streams.send_queue import Outlet
from kozyr.api.streams.watch import Venue, Watch
from kozyr.core.refusals import Refusal
from kozyr.core.splicing import part
from kozyr.match.fields import check_size, invalid
from kozyr.match.version import Moment
from kozyr.v1.match_service_pb2 import PlayResponse, SessionCommand, SessionRequest, WatchRequest

# After so many commands in a row, other streams get their turn.
FAIR_SHARE = 200


class Session:
    def __init__(
        self, venue: Venue, caller: Caller, outlet: Outlet, refusals: Counter[str]
    ) -> None:
        self._venue = venue
        self._allowances = venue.allowances
        self._caller = caller
        self._outlet = outlet
        self._refusals = refusals
        self._watches: dict[int, Watch] = {}
        self._unanswered = 0
        self._read_all = False

    async def read(self, requests: AsyncIterator[SessionRequest]) -> None:
        """A caller that does not read its replies is not read either."""
        try:
            async for request in requests:
                commands = request.commands
                check_size("commands", len(commands), self._venue.limits.max_batch, "entries")
                for count, command in enumerate(commands, start=1):
                    if self._outlet.closed:
                        return
                    self._obey(command)
                    if not count % FAIR_SHARE:
                        await asyncio.sleep(0)
                await self._outlet.room()
        except Exception as error:
            self._outlet.close(as_refusal(error))
        self._read_all = True
        self._close_if_done()

    def _obey(self, command: SessionCommand) -> None:
        caller, tag = self._caller, command.tag
        try:
            match command.WhichOneof("kind"):
                case "play":
                    self._allowances.take_call(caller.tenant, caller.actor)
                    play = command.play
                    order, done = play_order(caller, play), partial(self._answer, tag)
                    self._venue.matches.submit(caller.tenant, play.match_id, order, done)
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

    def _answer(self, tag: int, result: Moment | Exception) -> None:
        self._unanswered -= 1
        if isinstance(result, Exception):
            self._refuse(tag, as_refusal(result))
        else:
            self._outlet.send(tag, "played", _played(result.match.version))
        self._close_if_done()

    def _watch(self, tag: int, request: WatchRequest) -> None:
        if tag in self._watches:
            # A refusal under this tag would read as the end of the watch that has it.
            self._outlet.close(invalid("tag", f"{tag} belongs to a watch that is still open"))
            return
        self._allowances.take_stream(self._caller.tenant, self._caller.actor)
        watch = self._watches[tag] = Watch(self._venue, self._outlet, tag, self._watch_ended)
        watch.start(self._caller, request)

    def _watch_ended(self, tag: int, refusal: Refusal | None) -> None:
        del self._watches[tag]
        self._allowances.return_stream(self._caller.tenant, self._caller.actor)
        if refusal is None:
            self._outlet.send(tag, "watch_ended", b"")
        else:
            self._refuse(tag, refusal)

    def _refuse(self, tag: int, refusal: Refusal) -> None:
        self._refusals[refusal.reason.value] += 1
        self._outlet.send(tag, "refusal", encode_refusal(refusal).SerializeToString())

    def _close_if_done(self) -> None:
        if self._read_all and not self._unanswered:
            self._outlet.close()

    def end_watches(self) -> None:
        for watch in list(self._watches.values()):
            watch.end(None)


@part
def _played(version: int) -> PlayResponse:
    return PlayResponse(version=version)
