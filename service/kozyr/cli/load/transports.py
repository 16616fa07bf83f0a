"""The three ways to carry the load's moves and updates."""

import asyncio
import itertools
import os
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, NamedTuple

import grpc
from google.protobuf.duration_pb2 import Duration

from kozyr.cli.load.play import Play, new_request_id
from kozyr.cli.load.tally import Tally
from kozyr.client.errors import from_status
from kozyr.core.refusals import Reason
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.durak_pb2 import DurakRules
from kozyr.v1.games_pb2 import Rules
from kozyr.v1.settings_pb2 import Clock, Settings

# Quick match's default.
CLOCK = Clock(move_time=Duration(seconds=30), on_timeout=Clock.ON_TIMEOUT_BOT)
TWO_SEAT_DURAK = Settings(rules=Rules(durak=DurakRules()), clock=CLOCK)
BATCH = 500
CALL_SECONDS = 60
SERVICE = "/kozyr.v1.MatchService"

Metadata = tuple[tuple[str, str], ...]


class Player(NamedTuple):
    metadata: Metadata
    acted_for: str  # the player's id if the token is a platform's, else empty


class Line:
    """One connection."""

    def __init__(self, channel: grpc.aio.Channel) -> None:
        self.channel = channel
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None], fail: Callable[[str], None]) -> None:
        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()) is not None:
                fail(describe(error))

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(done)

    async def call(self, name: str, player: Player, request: Any) -> Any:
        answer = getattr(pb, f"{name}Response")
        send = self.channel.unary_unary(
            f"{SERVICE}/{name}", type(request).SerializeToString, answer.FromString
        )
        return await send(request, metadata=player.metadata, timeout=CALL_SECONDS)

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.channel.close(None)


def describe(error: BaseException) -> str:
    if isinstance(error, grpc.aio.AioRpcError):
        return f"{error.code().name}: {error.details()}"
    return str(error) or type(error).__name__


class Session:
    """One Session stream, for any number of seats."""

    def __init__(self, line: Line, metadata: Metadata) -> None:
        self._call = line.channel.stream_stream(
            f"{SERVICE}/Session", pb.SessionRequest.SerializeToString, pb.SessionResponse.FromString
        )(metadata=metadata)
        self._seats: dict[int, tuple[Play, int]] = {}
        self._tags = itertools.count(1)
        self._outgoing: list[pb.SessionRequest] = []
        self._has_outgoing = asyncio.Event()
        self.broken = False
        line.spawn(self._write(), self._fail)
        line.spawn(self._read(), self._fail)

    def watch(self, play: Play, seat: int, player: Player) -> Callable[[], pb.PlayRequest]:
        """Gives the maker of the seat's requests. They share the watch's tag."""
        tag = next(self._tags)
        self._seats[tag] = play, seat
        request = self._command(tag).watch
        request.match_id, request.player_id = play.match_id, player.acted_for

        def new_request() -> pb.PlayRequest:
            request = self._command(tag).play
            request.player_id = player.acted_for
            return request

        return new_request

    def _command(self, tag: int) -> pb.SessionCommand:
        if not self._outgoing or len(self._outgoing[-1].commands) >= BATCH:
            self._outgoing.append(pb.SessionRequest())
            self._has_outgoing.set()
        return self._outgoing[-1].commands.add(tag=tag)

    async def _write(self) -> None:
        while await self._has_outgoing.wait():
            while self._outgoing:
                await self._call.write(self._outgoing.pop(0))
            self._has_outgoing.clear()

    async def _read(self) -> None:
        async for response in self._call:
            for reply in response.replies:
                kind = reply.WhichOneof("kind")
                if kind == "update":
                    play, seat = self._seats[reply.tag]
                    play.see(seat, reply.update)
                elif kind == "watch_ended":
                    del self._seats[reply.tag]
                elif kind == "refusal" and reply.tag in self._seats:
                    self._seats[reply.tag][0].fail(reply.refusal.reason)
        self._fail("the session ended")

    def _fail(self, cause: str) -> None:
        self.broken = True
        for play, _ in self._seats.values():
            play.fail(cause)


class Transport:
    """`unary` and `session` give each player of each match a new connection, as the peers do."""

    def __init__(self, name: str, connect: Callable[[], grpc.aio.Channel], tally: Tally) -> None:
        self._name = name
        self._connect = connect
        self._tally = tally
        self._gateway: tuple[Line, Session] | None = None

    @asynccontextmanager
    async def match(self, players: Sequence[Player], interval: float | None) -> AsyncIterator[Play]:
        """A match that has started, with both of its players watching."""
        async with AsyncExitStack() as stack:
            lines = [await self._line(stack, player) for player in players]
            match_id = await self._create(lines[0], players[0])
            for line, player in zip(lines, players, strict=True):
                join = pb.JoinMatchRequest(
                    request_id=new_request_id(),
                    match_id=match_id,
                    player_id=player.acted_for,
                    seed=os.urandom(32),
                )
                await line.call("JoinMatch", player, join)
            play = Play(match_id, self._tally, interval)
            makers = [self._seat(lines[seat], play, seat, players[seat]) for seat in (0, 1)]
            play.new_request = lambda seat: makers[seat]()
            try:
                yield play
            finally:
                play.over.cancel()

    async def _create(self, line: Line, player: Player) -> str:
        """A node that is flat out puts off new matches. That is counted, but is no error."""
        create = pb.CreateMatchRequest(request_id=new_request_id(), settings=TWO_SEAT_DURAK)
        while True:
            try:
                return str((await line.call("CreateMatch", player, create)).match.match_id)
            except grpc.aio.AioRpcError as error:
                refused = from_status(error, "")
                if refused.reason != Reason.OVERLOADED:
                    raise
                self._tally.put_off += 1
                await asyncio.sleep(refused.retry_after or 0)

    async def _line(self, stack: AsyncExitStack, player: Player) -> Line:
        if self._name != "gateway":
            line = Line(self._connect())
            stack.push_async_callback(line.aclose)
            return line
        if self._gateway is None or self._gateway[1].broken:
            line = self._gateway[0] if self._gateway else Line(self._connect())
            self._gateway = line, Session(line, player.metadata)
        return self._gateway[0]

    def _seat(
        self, line: Line, play: Play, seat: int, player: Player
    ) -> Callable[[], pb.PlayRequest]:
        if self._name == "unary":
            return _watch_and_play(line, play, seat, player)
        session = self._gateway[1] if self._gateway else Session(line, player.metadata)
        return session.watch(play, seat, player)

    async def aclose(self) -> None:
        if self._gateway is not None:
            await self._gateway[0].aclose()


def _watch_and_play(
    line: Line, play: Play, seat: int, player: Player
) -> Callable[[], pb.PlayRequest]:
    watch = line.channel.unary_stream(
        f"{SERVICE}/Watch", pb.WatchRequest.SerializeToString, pb.WatchResponse.FromString
    )
    send = line.channel.unary_unary(
        f"{SERVICE}/Play", pb.PlayRequest.SerializeToString, pb.PlayResponse.FromString
    )

    async def read() -> None:
        request = pb.WatchRequest(match_id=play.match_id, player_id=player.acted_for)
        async for response in watch(request, metadata=player.metadata):
            if response.HasField("update"):
                play.see(seat, response.update)

    async def move(request: pb.PlayRequest) -> None:
        await send(request, metadata=player.metadata)

    def new_request() -> pb.PlayRequest:
        request = pb.PlayRequest(player_id=player.acted_for)
        line.spawn(move(request), play.fail)
        return request

    line.spawn(read(), play.fail)
    return new_request
