import time

import jwt
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from kozyr.api.transport.addresses import Address
from kozyr.node.keyring import Keyring
from kozyr.node.server_settings import ServerSettings
from tests.support.calls import Users, refused
from tests.support.servers import node_at, token


@pytest.fixture
def database_url():
    return None


async def test_a_call_needs_a_good_token(users, tmp_path):
    key = Keyring(tmp_path).key_for_tokens()
    good = {"iss": "kozyr", "sub": "ann", "role": "player", "exp": int(time.time()) + 600}
    await users.nobody(jwt.encode(good, key)).ListMatches()
    for bad, reason in [
        (None, "TOKEN_MISSING"),
        ("junk", "TOKEN_INVALID"),
        (token(tmp_path / "another server", "ann"), "TOKEN_INVALID"),
        (jwt.encode(good, None, "none"), "TOKEN_INVALID"),
        (jwt.encode(good | {"role": "clock"}, key), "TOKEN_INVALID"),
        (jwt.encode(good | {"sub": ""}, key), "TOKEN_INVALID"),
        (jwt.encode(good | {"tenant": "a\0b"}, key), "TOKEN_INVALID"),
        (jwt.encode({name: good[name] for name in ("iss", "sub", "role")}, key), "TOKEN_INVALID"),
        (token(tmp_path, "ann", ttl=-1), "TOKEN_EXPIRED"),
    ]:
        with refused(reason, "UNAUTHENTICATED"):
            await users.nobody(bad).ListMatches()


async def test_the_longest_token_always_passes_and_a_longer_one_is_told_why(users, tmp_path):
    key = Keyring(tmp_path).key_for_tokens()
    claims = {"iss": "kozyr", "sub": "ann", "role": "player", "exp": int(time.time()) + 600}
    longest, longer = (jwt.encode(claims | {"pad": "x" * size}, key) for size in (6000, 12_000))
    assert 8100 < len(longest) <= 8192
    for _ in range(100):
        await users.nobody(longest).ListMatches()
    with refused("TOKEN_INVALID"):
        await users.nobody(longer).ListMatches()


async def test_a_stream_ends_with_its_token_and_so_does_the_token_itself(table, users):
    brief = users("ann", ttl=3)
    with refused("TOKEN_EXPIRED", "UNAUTHENTICATED"):
        async for update in brief.updates(table):
            assert update.version == 3
    with refused("TOKEN_EXPIRED"):
        await brief.look(table)


async def test_a_guest_plays_and_refreshes_but_the_two_tokens_do_not_mix(users):
    guest = (await users.nobody().SignInAsGuest()).credentials
    renewed = (await users.nobody().RefreshToken(refresh_token=guest.refresh_token)).credentials

    match = await users.nobody(renewed.access_token).create()

    assert match.creator.subject == guest.player_id
    with refused("TOKEN_INVALID"):
        await users.nobody(guest.refresh_token).ListMatches()
    with refused("TOKEN_INVALID"):
        await users.nobody().RefreshToken(refresh_token=guest.access_token)


@pytest.mark.parametrize(
    ("given", "allowed"),
    [
        ({}, True),
        ({"listen": Address.parse("[::1]:1")}, True),
        ({"listen": Address.parse("localhost:1")}, True),
        ({"listen": Address.parse("0.0.0.0:1")}, False),
        ({"http_listen": Address.parse(":1")}, False),
        ({"listen": Address.parse("0.0.0.0:1"), "guests": True}, True),
        ({"guests": False}, False),
    ],
)
def test_guests_are_allowed_by_default_on_loopback_alone(given, allowed):
    assert ServerSettings(**given).allows_guests(has_providers=False) is allowed


async def test_a_server_without_guests_says_so(tmp_path):
    async with (
        node_at(tmp_path, server={"guests": False}) as node,
        Users(node.grpc_address, tmp_path) as users,
    ):
        with refused("GUESTS_OFF", "PERMISSION_DENIED"):
            await users.nobody().SignInAsGuest()


async def test_health_and_reflection_need_no_token(users):
    health = await health_pb2_grpc.HealthStub(users.channel).Check(health_pb2.HealthCheckRequest())
    assert health.status == health.SERVING

    ask = reflection_pb2.ServerReflectionRequest
    questions = [ask(list_services=""), ask(file_containing_symbol="google.rpc.ErrorInfo")]
    stub = reflection_pb2_grpc.ServerReflectionStub(users.channel)
    services, details = [answer async for answer in stub.ServerReflectionInfo(iter(questions))]
    assert "kozyr.v1.MatchService" in {s.name for s in services.list_services_response.service}
    assert details.file_descriptor_response.file_descriptor_proto
