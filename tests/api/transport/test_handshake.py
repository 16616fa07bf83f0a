"""Which requests become a WebSocket. `tests/deploy/test_proxies.py` has the real proxies."""

import asyncio
import logging

import pytest

from tests.support.cluster import page
from tests.support.servers import token
from tests.support.sessions import PATH, OverWebSocket, websocket_to

USUAL = {
    "host": "cards.example",
    "connection": "Upgrade",
    "upgrade": "websocket",
    "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "sec-websocket-version": "13",
}


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def node_settings():
    return {"server": {"cors_origins": "https://club.example"}}


async def answer_to(node, headers, path=PATH, http="HTTP/1.1"):
    """The status, and the whole head. A header that is None is left out."""
    lines = [f"{name}: {value}" for name, value in (USUAL | headers).items() if value is not None]
    reader, writer = await asyncio.open_connection(*node.http_address)
    writer.write("\r\n".join([f"GET {path} {http}", *lines, "", ""]).encode("latin-1"))
    head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
    writer.close()
    return int(head.split()[1]), head


def warnings_in(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


async def test_a_page_of_any_site_may_connect_and_gets_nothing_without_a_token(node, tmp_path):
    for given, outcome in ((token(tmp_path, "ann"), "ann"), ("", "TOKEN_MISSING")):
        async with websocket_to(node.http_address, origin="https://elsewhere.example") as ws:
            await (session := OverWebSocket(ws)).send(token=given)
            answer = await session.next()
            assert getattr(answer, "subject", answer) == outcome


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("cards.example", None, 101),
        ("cards.example", "https://club.example", 101),
        ("Cards.example", "https://cards.example", 101),
        ("cards.example:8443", "https://cards.example:8443", 101),
        ("cards.example", "https://cards.example:8443", 101),  # nginx's $host has no port
        ("[::1]", "http://[::1]:8000", 101),
        ("cards.example:8443", "https://cards.example:9000", 403),
        ("cards.example", "https://cards.example.net", 403),
        ("cards.example", "https://elsewhere.example", 403),
        ("cards.example", "null", 403),
        ("", "null", 403),
    ],
)
async def test_another_site_cannot_use_a_token_that_a_proxy_adds(node, host, origin, status):
    headers = {"host": host, "origin": origin, "authorization": "Bearer from-a-cookie"}
    assert (await answer_to(node, headers))[0] == status


@pytest.mark.parametrize(
    ("headers", "query"),
    [
        ({"cookie": "a=" + "b" * 9000}, ""),
        ({"x-user-info": "b" * 15_000}, ""),
        ({f"x-{number}": "1" for number in range(200)}, ""),
        ({"cookie": "a=\x01\xff"}, ""),
        ({}, "?" + "a" * 9000),
    ],
    ids=["cookies", "a long header", "many headers", "odd bytes", "a long query"],
)
async def test_a_head_that_plain_http_takes_opens_a_socket_too(node, headers, query):
    assert (await answer_to(node, headers | {"upgrade": None}, f"/{query}"))[0] == 200
    assert (await answer_to(node, headers, PATH + query))[0] == 101


async def test_a_handshake_without_a_host_is_answered(node):
    headers = {"host": None, "origin": "null", "authorization": "Bearer a"}
    assert (await answer_to(node, headers, http="HTTP/1.0"))[0] == 403


@pytest.mark.parametrize("version", ["8", "14", "", None])
async def test_a_wrong_version_is_told_the_right_one(node, version):
    status, head = await answer_to(node, {"sec-websocket-version": version})
    assert (status, "\r\nsec-websocket-version: 13\r\n" in head) == (426, True)


@pytest.mark.parametrize(
    ("headers", "path", "status", "cause"),
    [
        ({}, "/elsewhere", 404, '"/elsewhere"'),
        ({"upgrade": None}, PATH, 426, "Upgrade and Connection"),
        ({"connection": "close"}, PATH, 426, "Upgrade and Connection"),
        ({"sec-websocket-version": "8"}, PATH, 426, "version 13"),
        ({"sec-websocket-key": None}, PATH, 400, "Sec-WebSocket-Key"),
        ({"sec-websocket-key": "\xff"}, PATH, 400, "Sec-WebSocket-Key"),
        ({"sec-websocket-protocol": "xml"}, PATH, 400, "subprotocol"),
        ({"sec-websocket-protocol": "\x1b[2J\x85" * 999}, PATH, 400, "\\x1b[2J\\x85"),
        ({"origin": "\x1b[2J\x85" * 999, "authorization": "secret"}, PATH, 403, "\\x1b[2J\\x85"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_the_log_says_why_a_handshake_is_refused(node, caplog, headers, path, status, cause):
    assert (await answer_to(node, headers, f"{path}?token=secret"))[0] == status
    (line,) = warnings_in(caplog)
    assert "127.0.0.1" in line
    assert cause in line
    assert line.isprintable()
    assert len(line) < 1000
    assert "secret" not in line


async def test_a_flood_of_one_refusal_neither_fills_the_log_nor_hides_another(node, caplog):
    for number in range(100):
        assert (await answer_to(node, {}, f"/{number}"))[0] == 404
    assert (await page(node.http_address, PATH)).status_code == 426
    *flood, other = warnings_in(caplog)
    assert 5 <= len(flood) <= 8  # five at once, and one for each minute that a test may take
    assert "Upgrade and Connection" in other
