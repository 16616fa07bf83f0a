"""What is particular to the WebSocket. `streams/test_sessions.py` has what it shares with gRPC."""

import asyncio
import json
import random
import socket
import ssl
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from kozyr.node.process import ServerProcess
from tests.support.calls import Users
from tests.support.certificates import self_signed
from tests.support.cluster import member_at, table_on, until_metric
from tests.support.servers import token
from tests.support.sessions import PATH, OverWebSocket, websocket_to


@pytest.fixture
def database_url():
    return None


async def test_plain_json_with_no_subprotocol_and_in_fragments(node, table, tmp_path):
    play = {"matchId": table, "move": {"durak": {"attack": {"cards": ["CARD_7C"]}}}}
    request = json.dumps({"token": token(tmp_path, "ann"), "commands": [{"tag": 1, "play": play}]})
    async with websocket_to(node.http_address, encoding=None) as ws:
        await ws.send([request[:20], request[20:]])
        while "replies" not in (response := json.loads(await ws.recv())):
            pass
        assert response["replies"] == [{"tag": 1, "played": {"version": 4}}]

        await ws.send('{"comands": []}')

        refusal = json.loads(await ws.recv())["refusal"]
        assert (refusal["reason"], "comands" in refusal["message"]) == ("INVALID_FIELD", True)
        await ws.wait_closed()
        assert (ws.close_code, ws.close_reason) == (1008, "INVALID_FIELD")


@pytest.mark.parametrize("encoding", ["json", "proto"])
@pytest.mark.parametrize("fragments", [[b'{"token": "\xff"}'], [b"{}", b"\xd0"], [b"\xed\xa0\x80"]])
async def test_text_that_is_not_utf_8_closes_with_1007(node, tmp_path, encoding, fragments):
    async with websocket_to(node.http_address, encoding, token(tmp_path, "ann")) as ws:
        with suppress(ConnectionClosed):
            await ws.send(fragments, text=True)
        await drain(ws)
        assert ws.close_code == 1007


async def test_a_letter_may_be_split_between_fragments(node, tmp_path):
    request = '{"commands": [{"tag": 7, "watch": {"matchId": "ж"}}]}'.encode()
    middle = request.index("ж".encode()) + 1
    async with websocket_to(node.http_address, "json", token(tmp_path, "ann")) as ws:
        await ws.send([request[:middle], request[middle:]], text=True)
        assert (await OverWebSocket(ws).reply("refusal")).tag == 7


async def test_a_token_in_the_url_is_not_taken(node, tmp_path):
    path = f"{PATH}?token={token(tmp_path, 'ann')}"
    async with websocket_to(node.http_address, path=path) as ws:
        await (session := OverWebSocket(ws)).send()
        assert await session.next() == "TOKEN_MISSING"


async def test_tls(tmp_path):
    certificate, key = self_signed(tmp_path)
    settings = {"tls_cert": certificate, "tls_key": key}
    async with member_at(tmp_path, None, server=settings) as (node, _):
        trust = ssl.create_default_context(cafile=certificate)
        async with websocket_to(node.http_address, scheme="wss", ssl=trust) as ws:
            await (session := OverWebSocket(ws)).send(token=token(tmp_path, "ann"))
            assert (await session.next()).subject == "ann"
            await session.send(token="nonsense")
            assert await session.next() == "TOKEN_INVALID"


async def test_a_socket_outlives_the_time_for_an_http_request(tmp_path):
    async with (
        member_at(tmp_path, None, limits={"max_request_seconds": 1}) as (node, _),
        websocket_to(node.http_address, bearer=token(tmp_path, "ann")) as ws,
    ):
        reader, writer = await asyncio.open_connection(*node.http_address)
        assert await reader.read() == b""  # this one came later, and has been cut off
        writer.close()
        await (session := OverWebSocket(ws)).send({"tag": 7})
        assert (await session.reply("refusal")).tag == 7


async def test_a_reader_that_stalls_is_cut_off_with_its_version(tmp_path):
    limits = {"max_queued_updates": 10, "max_silence_seconds": 600}  # it answers no ping meanwhile
    async with member_at(tmp_path, None, limits=limits) as (node, users):
        ann, boris = users("ann"), users("boris")
        match_id = (await ann.create(options={"deals": 20})).match_id
        await asyncio.gather(*(player.JoinMatch(match_id=match_id) for player in (ann, boris)))
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(node.http_address)
        bearer = token(tmp_path, "shop", "platform")
        async with websocket_to(node.http_address, bearer=bearer, sock=narrow, max_queue=1) as ws:
            session = OverWebSocket(ws)
            await session.send(*({"tag": n, "watch": {"match_id": match_id}} for n in range(400)))
            await until_metric(node.http_address, "kozyr_streams", 401)

            await asyncio.gather(*(p.play_out(match_id, until=150) for p in (ann, boris)))

            seen, _signed_in = {}, await session.next()
            while not (reply := await session.next()).HasField("refusal"):
                seen[reply.tag] = reply.update.version or seen.get(reply.tag)
            assert reply.refusal.reason == "READER_TOO_SLOW"
            assert reply.refusal.metadata["version"] == str(seen[reply.tag])
            ws.transport.abort()


async def test_a_flood_of_pings_ends_the_socket(node, tmp_path):
    async with websocket_to(node.http_address, bearer=token(tmp_path, "ann")) as ws:
        await (await ws.ping())
        ws.transport.write(b"\x89\x80\0\0\0\0" * 50_000)
        await drain(ws)
        assert ws.close_code == 1008


async def test_no_bytes_write_an_error_or_leave_a_stream_behind(tmp_path):
    dice = random.Random(1)
    with ServerProcess(tmp_path) as server:
        for number in range(60):
            bearer = token(tmp_path, f"player-{number}") if number % 3 else None
            encoding = dice.choice(["proto", "json"])
            async with websocket_to(server.http_address, encoding, bearer) as ws:
                if number % 2:
                    await ws.send(dice.choice([b"\xff", b"[" * 3000, b"null", b"\xff" * 100_000]))
                else:
                    head = bytes([dice.choice([0x80, 0x81, 0x88, 0x8F, 0xF2]), 0x82])
                    ws.transport.write(head + dice.randbytes(6) + b"\x83\0")
                await asyncio.wait_for(drain(ws), 60)
        await until_metric(server.http_address, "kozyr_streams", 0)
        async with Users(server.address, tmp_path) as users:
            assert await table_on(users)
    assert server.log.read_text() == ""


async def drain(ws):
    try:
        async for _ in ws:
            pass
    except ConnectionClosed:
        pass
