"""What a node sends so that a client can tell it from a dead one."""

import asyncio
import json
import struct

import httpx
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from kozyr.api.transport import grpc_health, heartbeats
from kozyr.client import AsyncClient
from tests.support.calls import Users
from tests.support.client_play import DURAK
from tests.support.servers import node_at, token

EMPTY = b"\0\0\0\0\2{}"


@pytest.fixture(autouse=True)
def quick_heartbeats(monkeypatch):
    for module in (heartbeats, grpc_health):
        monkeypatch.setattr(module, "HEARTBEAT_SECONDS", 0.01)


async def test_one_grpc_call_gets_a_limited_number(tmp_path, monkeypatch):
    monkeypatch.setattr(grpc_health, "MOST_HEARTBEATS", 5)
    async with node_at(tmp_path) as node, Users(str(node.grpc_address), tmp_path) as users:
        request = health_pb2.HealthCheckRequest(service="kozyr-heartbeat")
        beats = [beat async for beat in health_pb2_grpc.HealthStub(users.channel).Watch(request)]
    assert len(beats) == 5


@pytest.mark.parametrize("asks", [True, False])
async def test_a_connect_stream_gets_them_only_if_it_asks(tmp_path, asks):
    async with node_at(tmp_path) as node, httpx.AsyncClient(trust_env=False, timeout=60) as web:
        bearer = token(tmp_path, "ann")
        async with AsyncClient(str(node.grpc_address), bearer) as ann:
            match_id = (await ann.create(DURAK)).match_id
            body = json.dumps({"matchId": match_id}).encode()
            headers = {
                "authorization": f"Bearer {bearer}",
                "content-type": "application/connect+json",
            }
            async with web.stream(
                "POST",
                f"http://{node.http_address}/kozyr.v1.MatchService/Watch",
                content=struct.pack(">BI", 0, len(body)) + body,
                headers=headers | ({"kozyr-heartbeat": "1"} if asks else {}),
            ) as response:
                await asyncio.sleep(0.2)
                await ann.matches.abort_match(match_id=match_id)
                sent = await response.aread()
    assert ("kozyr-heartbeat" in response.headers, EMPTY in sent) == (asks, asks)
    assert b"STATUS_ABORTED" in sent
    assert sent.endswith(b"\2\0\0\0\2{}")
