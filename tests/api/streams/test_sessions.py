"""What a session does is the same on gRPC and on a WebSocket, in either encoding."""

import asyncio
import time
from functools import partial

import pytest

from kozyr.api import request_stream
from tests.support.calls import move
from tests.support.cluster import member_at, metrics_of, table_on, until, until_metric
from tests.support.platform_calls import found, queued
from tests.support.proxy import Proxy
from tests.support.servers import token
from tests.support.sessions import TRANSPORTS, session_at

DURAK = {"rules": {"durak": {}}}


@pytest.fixture
def database_url():
    return None


@pytest.fixture(params=TRANSPORTS)
def transport(request):
    return request.param


@pytest.fixture
def connect(node, transport):
    return partial(session_at, node, transport)


@pytest.fixture
def token_of(tmp_path):
    return partial(token, tmp_path)


async def test_the_first_message_signs_in_and_plays(connect, table, token_of, node):
    async with connect() as session:
        watch = {"tag": 1, "watch": {"match_id": table, "after_version": 3}}
        plays = [
            {"tag": tag, "play": {"match_id": table, "move": move(text), "request_id": text}}
            for tag, text in ((2, "attack AS"), (3, "attack 7C"))
        ]
        await session.send(*plays, token=token_of("ann"))

        signed_in = await session.next()
        assert (signed_in.subject, signed_in.expire_time.seconds > time.time()) == ("ann", True)
        refusal, played = await session.next(), await session.next()
        assert (refusal.tag, refusal.refusal.message) == (2, "A♠ is not in your hand")
        assert (played.tag, played.played.version) == (3, 4)
        await session.send(watch)
        assert (await session.reply("update")).update.version == 4
        assert (await metrics_of(node.http_address))["kozyr_streams"] == 2
    await until_metric(node.http_address, "kozyr_streams", 0)


async def test_a_header_is_acknowledged_except_to_old_grpc_clients(connect, token_of, transport):
    async with connect(token_of("ann")) as session:
        await session.send({"tag": 7})
        if transport != "grpc":
            assert (await session.next()).subject == "ann"
        assert (await session.next()).refusal.reason == "INVALID_FIELD"


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        (None, "TOKEN_MISSING"),
        ("", "TOKEN_MISSING"),
        ("nonsense", "TOKEN_INVALID"),
        ("x" * 13_000, "FIELD_TOO_LARGE"),
        ("x" * 500_000, "FIELD_TOO_LARGE"),
    ],
    ids=lambda value: str(value)[:16],
)
async def test_a_stranger_gets_one_small_message_and_little_time(
    connect, monkeypatch, first, reason
):
    if first is None:
        monkeypatch.setattr(request_stream, "SIGN_IN_SECONDS", 0.1)
    async with connect() as session:
        if first is not None:
            await session.send(token=first)
        assert await session.next() == reason


async def test_a_fresh_token_keeps_watches_and_quick_matches_going(
    connect, table, token_of, ann, users
):
    short = token_of("boris", ttl=3)
    async with connect(short) as renewed, connect(short) as lapsing:
        await renewed.send(
            {"tag": 1, "watch": {"match_id": table}}, {"tag": 2, "quick_match": DURAK}
        )
        await renewed.reply("quick_match")
        await renewed.send(token=token_of("boris"))
        await lapsing.send()

        assert await lapsing.end() == "TOKEN_EXPIRED"

        await ann.move(table, "attack 7C")
        while (await renewed.reply("update")).update.version < 4:
            pass
        await queued(users("vera"))
        assert (await renewed.reply("quick_match")).quick_match.HasField("match")


@pytest.mark.parametrize(
    "other", [("boris",), ("ann", "platform"), ("ann", "player", "elsewhere")], ids=str
)
async def test_another_callers_token_ends_a_session(connect, token_of, table, ann, other):
    async with connect(token_of("ann")) as session:
        play = {"play": {"match_id": table, "move": move("attack 7C")}}
        await session.send(play, token=token_of(*other))
        assert await session.end() == "TOKEN_INVALID"
    assert (await ann.look(table)).version == 3


async def test_one_connection_goes_from_the_lobby_to_the_table(connect, token_of, boris):
    async with connect(token_of("ann")) as session:
        await session.send({"tag": 1, "quick_match": DURAK})
        assert (await session.reply("quick_match")).quick_match.HasField("queued")
        match_id = (await found(await queued(boris))).match_id
        assert (await session.next()).quick_match.match.match_id == match_id
        assert (await session.next()).HasField("watch_ended")

        await boris.JoinMatch(match_id=match_id)
        join = {"match_id": match_id, "seed": bytes(32), "request_id": "join"}
        for tag in (2, 3):
            await session.send({"tag": tag, "join": join})
            joined = await session.next()
            assert (joined.tag, joined.joined.match.version) == (tag, 3)
        await session.send({"tag": 1, "watch": {"match_id": match_id}})
        assert len((await session.reply("update")).update.view.hand) == 6


async def test_a_carried_call_is_refused_as_it_would_be_alone(connect, token_of, shop, table):
    await shop.SetTenantPolicy(policy={"reserve_join": True})
    async with connect(token_of("vera")) as session:
        await session.send(
            {"tag": 1, "quick_match": DURAK}, {"tag": 2, "join": {"match_id": table}}
        )
        replies = [await session.reply("refusal") for _ in range(2)]
    assert {r.tag: r.refusal.reason for r in replies} == dict.fromkeys(
        [1, 2], "RESERVED_TO_PLATFORM"
    )


@pytest.mark.parametrize("leaves_by", ["unwatch", "hanging up"])
async def test_a_quick_match_is_given_up(connect, token_of, node, boris, vera, leaves_by):
    async with connect(token_of("ann")) as session:
        await session.send({"tag": 1, "quick_match": DURAK})
        await session.reply("quick_match")
        if leaves_by == "unwatch":
            await session.send({"tag": 1, "unwatch": {}})
            assert (await session.next()).HasField("watch_ended")
            await until_metric(node.http_address, "kozyr_streams", 1)
    await until_metric(node.http_address, "kozyr_streams", 0)
    stream, _ = await queued(boris), await queued(vera)
    assert {seat.player_id for seat in (await found(stream)).seats} == {"boris", "vera"}


async def test_the_limits_end_or_refuse_a_session(tmp_path, transport, token_of):
    limits = {"max_message_bytes": 20_000, "max_batch": 3, "max_player_streams": 1}
    async with member_at(tmp_path, None, limits=limits) as (node, _):
        async with session_at(node, transport, token_of("ann")) as first:
            await first.send({"tag": 1, "watch": {"match_id": "0" * 32}})
            assert (await first.reply("refusal")).refusal.reason == "LIMIT_REACHED"
            async with session_at(node, transport, token_of("ann")) as second:
                assert await second.end() == "LIMIT_REACHED"
            await first.send(*[{"unwatch": {}}] * 4)
            assert await first.end() == "FIELD_TOO_LARGE"
        async with session_at(node, transport, token_of("boris")) as session:
            await session.send({"play": {"request_id": "x" * 30_000}})
            assert await session.end() == "FIELD_TOO_LARGE"


async def test_a_stopping_node_says_so(tmp_path, transport, token_of):
    running = member_at(tmp_path, None)
    node, _ = await running.__aenter__()
    async with session_at(node, transport) as session:
        await session.send(token=token_of("ann"))
        await session.next()
        reason, _ = await asyncio.gather(session.end(), running.__aexit__(None, None, None))
        assert reason == "SHUTTING_DOWN"


async def test_a_dead_peer_stops_being_present_and_a_quiet_one_does_not(
    tmp_path, transport, token_of
):
    async with member_at(tmp_path, None, limits={"max_silence_seconds": 3}) as (node, users):
        match_id = await table_on(users)
        with Proxy(node.grpc_address if transport == "grpc" else node.http_address) as proxy:
            far = node._replace(grpc_address=proxy.address, http_address=proxy.address)
            async with (
                session_at(node, transport, token_of("ann")) as quiet,
                session_at(far, transport, token_of("boris")) as suspended,
            ):
                for session in (quiet, suspended):
                    await session.send({"watch": {"match_id": match_id}})
                    await session.reply("presence")

                with proxy.dropping_packets():
                    await until(lambda: node.presence.connected(match_id) != ["ann", "boris"])

                await quiet.send({"play": {"match_id": match_id, "move": move("attack 7C")}})
                assert (await quiet.reply("played")).played.version == 4
                assert node.presence.connected(match_id) == ["ann"]
