"""Matches on WebSockets that move in step, so that a node does the same work in every run."""

import asyncio
import os
import random
import signal
from collections.abc import Iterable
from pathlib import Path

import grpc

from kozyr.cli.load.grpc_connection import GrpcConnection, Player
from kozyr.cli.load.play import new_request_id, write_random_move
from kozyr.cli.load.transports import TWO_SEAT_DURAK
from kozyr.cli.load.websocket import Socket, WebServer
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.match_pb2 import Update
from tests.support.servers import token


class Seat:
    def __init__(self, data_dir: Path, name: str) -> None:
        self.player = Player((("authorization", f"Bearer {token(data_dir, name)}"),), "")
        self.match_id = ""
        self.update = Update()
        self._replies = asyncio.Queue[pb.SessionReply | str]()
        self.socket = Socket(self._replies.put_nowait, self._replies.put_nowait)

    def send(self, command: pb.SessionCommand) -> None:
        self.socket.send(pb.SessionRequest(commands=[command]))

    async def receive(self, kind: str) -> pb.SessionReply:
        while True:
            reply = await self._replies.get()
            if isinstance(reply, str) or reply.HasField("refusal"):
                raise RuntimeError(reply)
            if reply.WhichOneof("kind") == kind:
                return reply


class Rounds:
    def __init__(self, data_dir: Path, pid: int, address: str, web: str, names: Iterable[str]):
        self._pid, self._address, self._web = pid, address, WebServer(web)
        self._tables = [[Seat(data_dir, name + seat) for seat in "ab"] for name in names]
        self._seats = [seat for table in self._tables for seat in table]

    async def create(self) -> None:
        lobby = GrpcConnection(grpc.aio.insecure_channel(self._address))
        for host, guest in self._tables:
            create = pb.CreateMatchRequest(request_id=new_request_id(), settings=TWO_SEAT_DURAK)
            created = await lobby.call("CreateMatch", host.player, create)
            host.match_id = guest.match_id = created.match.match_id
        await lobby.aclose()

    async def join(self) -> None:
        for seat in self._seats:
            request_id, seed = new_request_id(), random.randbytes(32)
            join = pb.JoinMatchRequest(match_id=seat.match_id, request_id=request_id, seed=seed)
            command = pb.SessionCommand(join=join)
            await seat.socket.open(self._web, seat.match_id, seat.player.metadata, command)
            await seat.receive("joined")

    async def watch(self) -> None:
        for seat in self._seats:
            seat.send(pb.SessionCommand(watch=pb.WatchRequest(match_id=seat.match_id)))
            seat.update = (await seat.receive("update")).update

    async def play(self) -> int:
        """Gives the number of moves. The node is stopped while a round is sent."""
        moves = 0
        while movers := [seat for seat in self._seats if seat.update.HasField("legal")]:
            os.kill(self._pid, signal.SIGSTOP)
            for seat in movers:
                play = pb.PlayRequest(match_id=seat.match_id, seen_version=seat.update.version)
                play.request_id = new_request_id()
                write_random_move(play.move.durak, seat.update.legal.durak)
                seat.send(pb.SessionCommand(play=play))
            os.kill(self._pid, signal.SIGCONT)
            moved = {seat.match_id for seat in movers}
            for seat in self._seats:
                if seat.match_id in moved:
                    seat.update = (await seat.receive("update")).update
            moves += len(movers)
        return moves

    async def leave(self) -> None:
        for seat in self._seats:
            seat.socket.close()
            await asyncio.sleep(0.02)
