"""Thousands of clients, each on a connection of its own: idle, reconnecting, or spectating."""

import asyncio
import random
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

import grpc

from benchmarks.rig import Figures, Kozyr, cpu_seconds, resident_bytes
from kozyr.cli.load.websocket import Socket, WebServer
from kozyr.client import AsyncClient, legal_moves
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.match_service_pb2_grpc import MatchServiceStub
from tests.support.servers import token

OWN_CONNECTION = [("grpc.use_local_subchannel_pool", 1)]
DURAK = {"rules": {"durak": {"deals": 20}}}


class GrpcViewer:
    def __init__(self, kozyr: Kozyr, name: str, match_id: str) -> None:
        self._address, self._match_id = kozyr.server.address, match_id
        self._metadata = [("authorization", f"Bearer {token(kozyr.server.data_dir, name)}")]
        self._channel: grpc.aio.Channel | None = None
        self._call: Any = None
        self.retries = 0

    async def connect(self) -> None:
        """Until it has the table in front of it."""
        watch = pb.SessionCommand(watch=pb.WatchRequest(match_id=self._match_id))
        while True:
            await self.close()
            self._channel = grpc.aio.insecure_channel(self._address, OWN_CONNECTION)
            self._call = MatchServiceStub(self._channel).Session(metadata=self._metadata)
            try:
                await self._call.write(pb.SessionRequest(commands=[watch]))
                return await self.reach(1)
            except (grpc.aio.AioRpcError, asyncio.InvalidStateError, ConnectionError):
                self.retries += 1
                await asyncio.sleep(random.random())

    async def reach(self, version: int) -> None:
        while True:
            for reply in (await self._call.read()).replies:
                if reply.HasField("refusal"):
                    raise ConnectionError(reply.refusal.reason)
                if reply.update.version >= version:
                    return

    async def close(self) -> None:
        if self._channel is not None:
            await self._channel.close(None)


class WebSocketViewer:
    def __init__(self, kozyr: Kozyr, name: str, match_id: str) -> None:
        self._server, self._match_id = WebServer(kozyr.server.http_address), match_id
        self._metadata = (("authorization", f"Bearer {token(kozyr.server.data_dir, name)}"),)
        self._socket: Socket | None = None
        self._versions: asyncio.Queue[int | str]
        self.retries = 0

    async def connect(self) -> None:
        """Until it has the table in front of it."""
        watch = pb.SessionCommand(watch=pb.WatchRequest(match_id=self._match_id))
        while True:
            await self.close()
            self._versions = asyncio.Queue()
            self._socket = Socket(partial(_note, self._versions), self._versions.put_nowait)
            try:
                await self._socket.open(self._server, self._match_id, self._metadata, watch)
                return await self.reach(1)
            except OSError:
                self.retries += 1
                await asyncio.sleep(random.random())

    async def reach(self, version: int) -> None:
        while not isinstance(news := await self._versions.get(), str):
            if news >= version:
                return
        raise ConnectionError(news)

    async def close(self) -> None:
        if self._socket is not None:
            self._socket.close()


def _note(versions: asyncio.Queue[int | str], reply: pb.SessionReply) -> None:
    versions.put_nowait(reply.refusal.reason or reply.update.version)


Viewer = GrpcViewer | WebSocketViewer


def _viewer(kozyr: Kozyr, name: str, match_id: str) -> Viewer:
    return (WebSocketViewer if "websocket" in kozyr.flags else GrpcViewer)(kozyr, name, match_id)


def _platform(kozyr: Kozyr) -> AsyncClient:
    return AsyncClient(
        kozyr.server.address, partial(token, kozyr.server.data_dir, "shop", "platform")
    )


async def _in_waves(work: Sequence[Any], size: int = 200) -> list[Any]:
    waves = range(0, len(work), size)
    return [done for start in waves for done in await asyncio.gather(*work[start : start + size])]


async def _seat_pairs(kozyr: Kozyr, players: int, prefix: str) -> list[Viewer]:
    async def seat_pair(shop: AsyncClient, names: list[str]) -> list[Viewer]:
        match_id = (await shop.create(DURAK)).match_id
        for name in names:
            await shop.matches.join_match(match_id=match_id, player_id=name)
        return [_viewer(kozyr, name, match_id) for name in names]

    async with _platform(kozyr) as shop:
        names = [[f"{prefix}-{pair}-{seat}" for seat in "ab"] for pair in range(players // 2)]
        pairs = await _in_waves([seat_pair(shop, pair) for pair in names])
    return [viewer for pair in pairs for viewer in pair]


async def idle_and_reconnecting(kozyr: Kozyr, idle: int, returning: int) -> Figures:
    """Memory counts the players' matches as well as their connections."""
    await _in_waves([viewer.connect() for viewer in await _seat_pairs(kozyr, 100, "warm")])
    before = resident_bytes(kozyr.pid)
    viewers = await _seat_pairs(kozyr, idle, "idle")
    await _in_waves([viewer.connect() for viewer in viewers])
    memory = (resident_bytes(kozyr.pid) - before) / idle

    await asyncio.to_thread(kozyr.server.kill)
    await _in_waves([viewer.close() for viewer in viewers])
    await asyncio.to_thread(kozyr.server.start)
    began = time.perf_counter()
    await asyncio.gather(*(viewer.connect() for viewer in viewers[:returning]))
    seconds = time.perf_counter() - began
    await _in_waves([viewer.close() for viewer in viewers])
    retries = sum(viewer.retries for viewer in viewers)
    return {"idle_kb": memory / 1000, "reconnect_s": seconds, "retries": retries}


async def spectating(kozyr: Kozyr, spectators: int, moves: int = 30) -> Figures:
    async with _platform(kozyr) as shop:
        match_id = (await shop.create(DURAK)).match_id
        tables = [await shop.join(match_id, player_id=name) for name in ("ann", "boris")]
        fans = [_viewer(kozyr, f"fan-{number}", match_id) for number in range(spectators)]
        await _in_waves([fan.connect() for fan in fans])
        cpu, waited = cpu_seconds(kozyr.pid), 0.0
        for _ in range(moves):
            table = tables[(await tables[0].look()).waiting_on[0]]
            move = random.choice(legal_moves((await table.look()).legal))
            began = time.perf_counter()
            version = await table.play(move)
            await asyncio.gather(*(fan.reach(version) for fan in fans))
            waited += time.perf_counter() - began
        cpu = cpu_seconds(kozyr.pid) - cpu
        await _in_waves([fan.close() for fan in fans])
    return {"cpu_us": 1e6 * cpu / moves / spectators, "last_ms": 1000 * waited / moves}
