"""The ways to carry the load's moves and updates."""

import asyncio
import itertools
import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

import grpc
from google.protobuf.duration_pb2 import Duration

from kozyr.cli.load.grpc_connection import SERVICE, GrpcConnection, Metadata, Player
from kozyr.cli.load.play import Play, new_request_id
from kozyr.cli.load.tally import Tally
from kozyr.cli.load.websocket import Seat, WebServer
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

RequestMaker = Callable[[], pb.PlayRequest]


class Session:
    """One Session stream, for any number of seats."""

    def __init__(self, connection: GrpcConnection, metadata: Metadata) -> None:
        self._call = connection.channel.stream_stream(
            f"{SERVICE}/Session", pb.SessionRequest.SerializeToString, pb.SessionResponse.FromString
        )(metadata=metadata)
        self._seats: dict[int, tuple[Play, int]] = {}
        self._tags = itertools.count(1)
        self._outgoing: list[pb.SessionRequest] = []
        self._has_outgoing = asyncio.Event()
        self.broken = False
        connection.spawn(self._write(), self._fail)
        connection.spawn(self._read(), self._fail)

    def watch(self, play: Play, seat: int, player: Player) -> RequestMaker:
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
    """All but `gateway` give each player of each match a new connection, as the peers do."""

    def __init__(
        self,
        name: str,
        connect: Callable[[], grpc.aio.Channel],
        web: Sequence[WebServer],
        tally: Tally,
        longest_wait: int,
    ) -> None:
        """Each turn is longer by `longest_wait`, the seconds that the load may hold it up."""
        self._settings = Settings()
        self._settings.CopyFrom(TWO_SEAT_DURAK)
        self._settings.clock.move_time.seconds += longest_wait
        self._name = name
        self._connect = connect
        self._web = itertools.cycle(web)
        self._tally = tally
        self._lobby: GrpcConnection | None = None  # creates the matches of WebSockets
        self._gateway: tuple[GrpcConnection, Session] | None = None

    @asynccontextmanager
    async def match(self, players: Sequence[Player], interval: float | None) -> AsyncIterator[Play]:
        """A match that has started, with both of its players watching."""
        async with AsyncExitStack() as stack:
            seat_all = self._seat_on_websockets if self._name == "websocket" else self._seat_on_grpc
            play, makers = await seat_all(stack, players, interval)
            play.new_request = lambda seat: makers[seat]()
            try:
                yield play
            finally:
                play.over.cancel()

    async def _seat_on_grpc(
        self, stack: AsyncExitStack, players: Sequence[Player], interval: float | None
    ) -> tuple[Play, list[RequestMaker]]:
        connections = [await self._connection_for(stack, player) for player in players]
        play = Play(await self._create(connections[0], players[0]), self._tally, interval)
        for connection, player in zip(connections, players, strict=True):
            await connection.call("JoinMatch", player, _join(play, player))
        return play, [self._seat(connections[seat], play, seat, players[seat]) for seat in (0, 1)]

    async def _seat_on_websockets(
        self, stack: AsyncExitStack, players: Sequence[Player], interval: float | None
    ) -> tuple[Play, list[RequestMaker]]:
        self._lobby = self._lobby or GrpcConnection(self._connect())
        play, seats = Play(await self._create(self._lobby, players[0]), self._tally, interval), []
        stack.callback(play.over.cancel)  # so that closing its sockets is no failure
        for number, player in enumerate(players):
            seats.append(seat := Seat(play, number, player))
            stack.callback(seat.close)
            await seat.join(next(self._web), _join(play, player))
        for seat in seats:
            seat.watch()
        return play, [seat.new_request for seat in seats]

    async def _create(self, connection: GrpcConnection, player: Player) -> str:
        """A node that is flat out puts off new matches. That is counted, but is no error."""
        create = pb.CreateMatchRequest(request_id=new_request_id(), settings=self._settings)
        while True:
            try:
                return str((await connection.call("CreateMatch", player, create)).match.match_id)
            except grpc.aio.AioRpcError as error:
                refused = from_status(error, "")
                if refused.reason != Reason.OVERLOADED:
                    raise
                self._tally.put_off += 1
                await asyncio.sleep(refused.retry_after or 0)

    async def _connection_for(self, stack: AsyncExitStack, player: Player) -> GrpcConnection:
        if self._name != "gateway":
            connection = GrpcConnection(self._connect())
            stack.push_async_callback(connection.aclose)
            return connection
        if self._gateway is None or self._gateway[1].broken:
            connection = self._gateway[0] if self._gateway else GrpcConnection(self._connect())
            self._gateway = connection, Session(connection, player.metadata)
        return self._gateway[0]

    def _seat(
        self, connection: GrpcConnection, play: Play, seat: int, player: Player
    ) -> RequestMaker:
        if self._name == "unary":
            return _watch_and_play(connection, play, seat, player)
        session = self._gateway[1] if self._gateway else Session(connection, player.metadata)
        return session.watch(play, seat, player)

    async def aclose(self) -> None:
        if self._gateway is not None:
            await self._gateway[0].aclose()
        if self._lobby is not None:
            await self._lobby.aclose()


def _join(play: Play, player: Player) -> pb.JoinMatchRequest:
    return pb.JoinMatchRequest(
        request_id=new_request_id(),
        match_id=play.match_id,
        player_id=player.acted_for,
        seed=os.urandom(32),
    )


def _watch_and_play(
    connection: GrpcConnection, play: Play, seat: int, player: Player
) -> RequestMaker:
    watch = connection.channel.unary_stream(
        f"{SERVICE}/Watch", pb.WatchRequest.SerializeToString, pb.WatchResponse.FromString
    )
    send = connection.channel.unary_unary(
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
        connection.spawn(move(request), play.fail)
        return request

    connection.spawn(read(), play.fail)
    return new_request
