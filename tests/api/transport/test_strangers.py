"""What the two ports do for a caller before they know who it is."""

import asyncio
import base64
import json
import random
import socket
import struct
import threading

import httpx
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from kozyr.api import request_body
from kozyr.api.auth.proxies import TrustedProxies
from kozyr.api.transport.addresses import Address
from kozyr.node.process import ServerProcess
from kozyr.v1 import match_service_pb2 as pb
from tests.support.calls import User, Users, position, refused
from tests.support.cluster import member_at, metrics_of
from tests.support.servers import token

CREATE, GET_MATCH, WATCH = (
    f"/kozyr.v1.MatchService/{m}" for m in ("CreateMatch", "GetMatch", "Watch")
)
SIGN_IN = "/kozyr.v1.PlayerService/SignInAsGuest"


@pytest.fixture
def database_url():
    return None


def head(path, length=0, content_type="application/json", bearer="", more=b""):
    lines = f"POST {path} HTTP/1.1\r\nhost: kozyr\r\ncontent-type: {content_type}\r\n"
    lines += f"content-length: {length}\r\n" + f"authorization: Bearer {bearer}\r\n" * bool(bearer)
    return lines.encode() + more + b"\r\n"


async def status_of(address, sent):
    """None if the server hangs up without an answer."""
    reader, writer = await asyncio.open_connection(*Address.parse(str(address)))
    try:
        writer.write(sent)
        line = await reader.readline()
    except ConnectionError:
        line = b""
    finally:
        writer.close()
    return int(line.split()[1]) if line else None


async def post(node, path, **options):
    async with httpx.AsyncClient(verify=False, trust_env=False, timeout=60) as client:
        return await client.post(f"http://{node.http_address}{path}", **options)


async def test_the_token_and_the_rate_are_checked_before_any_body_has_come(tmp_path):
    async with member_at(tmp_path, None, limits={"max_player_rate": 1}) as (node, users):
        assert await status_of(node.http_address, head(CREATE, 1_000_000)) == 401
        await asyncio.gather(*(users("ann").ListMatches() for _ in range(2)))
        unsent = head(CREATE, 1_000_000, bearer=token(tmp_path, "ann"))
        assert await status_of(node.http_address, unsent) == 429
        counted = await metrics_of(node.http_address)
        assert counted["kozyr_calls_total{CreateMatch,TOKEN_MISSING}"] == 1


async def test_a_call_without_a_token_must_be_small(node, users):
    assert await status_of(node.http_address, head(SIGN_IN, 1_000_000) + b" " * 5000) == 429
    with refused("FIELD_TOO_LARGE"):
        await users.nobody().RefreshToken(refresh_token="x" * 5000)
    with refused("TOKEN_MISSING"):
        await users.channel.unary_unary(CREATE)(b"\xff" * 100)


async def test_only_a_platform_sends_long_json_and_it_is_parsed_off_the_loop(
    node, tmp_path, monkeypatch
):
    threads, parse = [], request_body.parse_json

    def noting_its_thread(*arguments):
        threads.append(threading.current_thread())
        return parse(*arguments)

    monkeypatch.setattr(request_body, "parse_json", noting_its_thread)
    request = {"settings": {"rules": {"durak": {}}}, "script": [position("7C", "8C")] * 1000}
    answers = {}
    for role in ("player", "platform"):
        headers = {"authorization": f"Bearer {token(tmp_path, 'shop', role)}"}
        answers[role] = (await post(node, CREATE, json=request, headers=headers)).json()

    assert "JSON values, and the limit is 8192" in answers["player"]["message"]
    assert "JSON values" not in answers["platform"].get("message", "")
    assert len(threads) == 1
    assert threads[0] is not threading.current_thread()


async def test_players_unfinished_bodies_share_a_budget(tmp_path):
    async with member_at(tmp_path, None, limits={"max_message_bytes": 100_000}) as (node, _):

        def send(name, role="player", missing=1):
            sent = head(GET_MATCH, 99_000, bearer=token(tmp_path, name, role))
            return status_of(node.http_address, sent + b" " * (99_000 - missing))

        hogs = [asyncio.create_task(send(f"hog-{number}")) for number in range(40)]
        assert await next(asyncio.as_completed(hogs)) == 503
        assert await send("shop", "platform", missing=0) == 400
        assert await status_of(node.http_address, head(SIGN_IN, 2) + b"{}") == 200
        for hog in hogs:
            hog.cancel()


async def test_a_request_that_is_never_finished_is_cut_off_and_a_stream_is_not(tmp_path):
    async with member_at(tmp_path, None, limits={"max_request_seconds": 1}) as (node, users):
        match_id = (await users("ann").create()).match_id
        body = json.dumps({"matchId": match_id}).encode()
        watch = head(WATCH, len(body) + 5, "application/connect+json", token(tmp_path, "ann"))
        reader, writer = await asyncio.open_connection(*node.http_address)
        writer.write(watch + struct.pack(">BI", 0, len(body)) + body)

        async def until_closed(sent):
            reader, writer = await asyncio.open_connection(*node.http_address)
            writer.write(sent)
            try:
                return (await reader.read())[9:12]
            finally:
                writer.close()

        unfinished = [b"", b"POST / HT", head(SIGN_IN, 9) + b"{", head(CREATE, 9) + b"{"]
        async with asyncio.timeout(60):
            assert await asyncio.gather(*map(until_closed, unfinished)) == [b"", b"", b"", b"401"]
        await users("boris").JoinMatch(match_id=match_id)
        assert await reader.readuntil(b"boris")
        writer.close()


async def test_a_connection_may_rest_between_requests_but_not_within_one(tmp_path):
    async with member_at(tmp_path, None, limits={"max_request_seconds": 1}) as (node, _):
        reader, writer = await asyncio.open_connection(*node.http_address)
        for path, status in [(CREATE, b" 401 "), (SIGN_IN, b" 200 "), (CREATE, b" 401 ")]:
            writer.write(head(path, 2) + b"{}")
            assert status in await reader.readuntil(b"\r\n0\r\n\r\n")
            assert await status_of(node.http_address, b"") is None  # so the time has run out
        writer.write(b"POST / HT")
        async with asyncio.timeout(60):
            assert await reader.read() == b""
        writer.close()


async def test_a_malformed_body_ends_its_connection_whenever_it_comes(node, caplog):
    def chunked(method):
        return f"{method} {CREATE} HTTP/1.1\r\nhost: a\r\ntransfer-encoding: chunked\r\n\r\n"

    for first, after_the_answer in [
        (chunked("POST") + "no chunk\r\n", ""),
        (chunked("HEAD") + "no chunk\r\n", ""),
        (chunked("POST"), "no chunk\r\n"),
        (head(CREATE).decode() + chunked("HEAD") + "no chunk\r\n", ""),
    ]:
        reader, writer = await asyncio.open_connection(*node.http_address)
        writer.write(first.encode())
        assert (await reader.readline()).startswith(b"HTTP/1.1 4")
        writer.write(after_the_answer.encode())
        await reader.read()
        writer.close()
    assert await status_of(node.http_address, head(CREATE)) == 401
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


@pytest.mark.parametrize(("trusted", "admitted"), [("", 1), ("10.0.0.0/8, 127.0.0.1", 4)])
async def test_only_a_trusted_proxy_can_name_a_guests_address(tmp_path, trusted, admitted):
    settings = {"limits": {"max_guest_sign_ins": 1}, "server": {"trusted_proxies": trusted}}
    async with member_at(tmp_path, None, **settings) as (node, users):
        outcomes = []
        for forged, seen in enumerate([1, 2, 1]):
            headers = {"x-forwarded-for": f"203.0.113.{forged}, 192.0.2.{seen}"}
            outcomes.append((await post(node, SIGN_IN, json={}, headers=headers)).is_success)
        for seen in (3, 4, 1):
            guest = User(users.channel, None)
            guest.metadata = [("x-forwarded-for", f"192.0.2.{seen}")]
            (outcome,) = await asyncio.gather(guest.SignInAsGuest(), return_exceptions=True)
            outcomes.append(not isinstance(outcome, Exception))
        assert sum(outcomes) == admitted


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "address"),
    [
        ("192.0.2.1", "192.0.2.9", "192.0.2.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "192.0.2.9, unknown", "10.0.0.1"),
        ("::ffff:10.0.0.1", "192.0.2.8, 192.0.2.9:443, 10.0.0.2", "192.0.2.9"),
        ("10.0.0.1", "[2001:db8::5]:443", "2001:db8::/64"),
        ("[2001:db8::6]", "", "2001:db8::/64"),
    ],
)
def test_a_callers_address(peer, forwarded_for, address):
    assert TrustedProxies("10.0.0.0/8").caller_address(peer, forwarded_for) == address


async def test_each_protocol_gets_an_answer_that_it_understands(node, users):
    async def status(sent):
        return await status_of(node.http_address, sent)

    assert await status(head("/kozyr.v1.MatchService/Cheat")) == 404
    assert await status(head("/kozyr.v1.MatchService/Session")) == 404
    assert await status(head(SIGN_IN, content_type="application/grpc")) == 415
    assert await status(head(SIGN_IN, 2, more=b"x-name: \xff\r\n") + b"{}") == 200
    assert await status(head(CREATE, more=b"authorization: Bearer \xff\r\n")) == 401
    listed = await health_pb2_grpc.HealthStub(users.channel).List(health_pb2.HealthListRequest())
    assert listed.statuses["kozyr.v1.MatchService"].status == health_pb2.HealthCheckResponse.SERVING


async def test_grpc_web_in_text_mode(node, table, ann, tmp_path):
    request = pb.GetMatchRequest(match_id=table).SerializeToString()
    pieces = base64.b64encode(struct.pack(">BI", 0, len(request))) + base64.b64encode(request)
    headers = {"content-type": "application/grpc-web-text", **dict(ann.metadata)}

    answer = await post(node, GET_MATCH, content=pieces, headers=headers)

    assert answer.headers["content-type"].startswith("application/grpc-web-text")
    body = b"".join(
        base64.b64decode(answer.text[at : at + 4]) for at in range(0, len(answer.text), 4)
    )
    size = int.from_bytes(body[1:5])
    assert pb.GetMatchResponse.FromString(body[5 : 5 + size]) == await ann.GetMatch(match_id=table)
    assert b"grpc-status: 0" in body[5 + size :]


def odd_requests(dice, bearer):
    paths = [
        CREATE,
        WATCH,
        SIGN_IN,
        "/",
        "/%00",
        "/" + "x" * 5000,
        "/metrics",
        "/table.js",
        "*",
        "//[",
    ]
    kinds = [
        "json",
        "proto",
        "grpc",
        "grpc+json",
        "grpc-web",
        "grpc-web-text",
        "connect+json",
        "\xff",
    ]
    names = [
        *("connect-timeout-ms", "grpc-timeout", "connect-protocol-version", "content-encoding"),
        *("connect-content-encoding", "grpc-encoding", "accept-encoding", "origin", "range"),
        *("access-control-request-method", "access-control-request-headers", "if-modified-since"),
        *("x-forwarded-for", "traceparent", "upgrade", "connection", "expect", "authorization"),
    ]
    values = [
        "",
        "\xff",
        "-1",
        "0",
        "1e999",
        "9" * 5000,
        "1H",
        "gzip",
        "bytes=9-1",
        "\xb2",
        "upgrade",
    ]
    values += ["POST", "100-continue", "websocket", "bytes=0-1,5-6"]
    bodies = [b"", b"{}", b"\xff" * 9, b"[" * 3000, b'{"a":1e999}', b"\0\0\0\0\2{}", b"\1\0\0\0\0"]
    bodies += [b"null", b'{"requestId":"\\ud800"}', b'{"settings":{"maxSeats":1e99}}', b"AAAAAAA"]
    for _ in range(600):
        method = dice.choice(["POST"] * 6 + ["GET", "HEAD", "OPTIONS", "CONNECT"])
        lines = [f"{method} {dice.choice(paths)}{dice.choice(['', '?%ff=&message='])} HTTP/1.1"]
        lines += [
            f"host: {dice.choice(['a', '[', 'a:b', chr(255)])}",
            f"authorization: Bearer {bearer}",
        ]
        lines += [f"content-type: application/{dice.choice(kinds)}"]
        lines += [
            f"{name}: {dice.choice(values)}" for name in dice.sample(names, dice.randrange(4))
        ]
        body = dice.choice(bodies)
        is_chunked = dice.random() < 0.1
        lines.append("transfer-encoding: chunked" if is_chunked else f"content-length: {len(body)}")
        yield "\r\n".join([*lines, "", ""]).encode("latin-1") + body + b"no chunk\r\n" * is_chunked


async def test_no_input_on_either_port_writes_an_error(tmp_path):
    with ServerProcess(tmp_path, "--cors-origins", "*") as server:
        for sent in odd_requests(random.Random(1), token(tmp_path, "shop", "platform")):
            assert await status_of(server.http_address, sent) != 500, sent[:500]
        async with Users(server.address, tmp_path) as users:
            for method in (
                *(f"grpc.health.v1.Health/{name}" for name in ("Check", "List", "Watch", "None")),
                "grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
                *(f"kozyr.v1.MatchService/{name}" for name in ("Play", "Watch", "Session")),
            ):
                for messages in ([], [b"\xff"], [b"", b""], [b"\x1a\x01x", b"\x32\x01x"]):
                    call = users.channel.stream_stream(f"/{method}")(
                        iter(messages),
                        metadata=users("ann").metadata,
                        timeout=60 if messages else 0.1,
                    )
                    await asyncio.gather(call.read(), return_exceptions=True)
                    call.cancel()
    assert [line for line in server.log.read_text().splitlines() if " ERROR " in line] == []


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_the_ipv6_wildcard_takes_ipv4_too():
    with Address.parse("[::]:0").listen() as listening:
        assert not listening.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
