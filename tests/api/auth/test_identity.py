import asyncio
import json
import re
import sys
import time
from contextlib import nullcontext

import jwt
import pytest
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from kozyr.api.auth.jwks import KeySet
from kozyr.api.auth.providers import read_providers
from kozyr.match.times import SECOND
from kozyr.node.server_settings import PlatformSettings
from tests.support.calls import Users, details_of, refused
from tests.support.cluster import member_at, until
from tests.support.platform_calls import beat, feed_of, on_sqlite, platform_at, stats_of
from tests.support.servers import eventually, kozyr

KEYS = {
    "RS256": rsa.generate_private_key(65537, 2048),
    "ES256": ec.generate_private_key(ec.SECP256R1()),
    "EdDSA": ed25519.Ed25519PrivateKey.generate(),
}
PROVIDER = '[[provider]]\nissuer = "shop"\naudience = "cards"\n'


@pytest.fixture
def clock(manual_clock):
    return manual_clock


def signed(algorithm="EdDSA", key=None, **claims):
    """The key's id is its algorithm. A claim that is None is left out."""
    usual = {"iss": "shop", "aud": "cards", "sub": "ann", "exp": time.time() + 600}
    given = {name: value for name, value in (usual | claims).items() if value is not None}
    payload, headers = json.dumps(given).encode(), {"kid": algorithm}
    return jwt.api_jws.encode(payload, key or KEYS.get(algorithm), algorithm, headers)


def publish(listener, *algorithms):
    keys = [
        jwt.get_algorithm_by_name(name).to_jwk(KEYS[name].public_key(), as_dict=True)
        | {"kid": name}
        for name in algorithms
    ]
    listener.answer_with(200, json.dumps({"keys": ["junk", {"kty": "new"}, *keys]}).encode())


@pytest.fixture
def providers(tmp_path):
    for name, key in KEYS.items():
        public = key.public_key().public_bytes(
            pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo
        )
        (tmp_path / f"{name}.pem").write_bytes(public)

    def write(text):
        (path := tmp_path / "providers.toml").write_text(text)
        return path

    return write


async def who(users, token):
    return (await users.nobody(token).GetPlayer()).player.player_id


async def test_only_a_token_that_passes_every_check_is_accepted(tmp_path, providers):
    path = providers(
        PROVIDER
        + 'public_keys = ["RS256.pem", "ES256.pem", "EdDSA.pem"]\n'
        + PROVIDER.replace("shop", "rival")
        + 'public_keys = "ES256.pem"\ntenant = "rival"'
    )
    async with platform_at(tmp_path, identity_providers=path) as (_, users):
        for algorithm in KEYS:
            assert await who(users, signed(algorithm)) == "ann"
        assert (
            await who(users, signed(sub=42, aud=["other", "cards"], iat=time.time() + 20)) == "42"
        )
        assert (await users("boris").GetPlayer()).player.player_id == "boris"
        for token in [
            signed(key=ed25519.Ed25519PrivateKey.generate()),
            signed("RS512", KEYS["RS256"]),
            signed("HS256", b"a shared secret of at least 32 bytes"),
            signed("none"),
            signed(iss="rival"),
            *(signed(iss=issuer) for issuer in ("stranger", "kozyr", ["shop"], None)),
            *(signed(aud=audience) for audience in ("other", 5, None)),
            *(signed(exp=expiry) for expiry in ("soon", float("inf"), float("nan"), [], None)),
            *(signed(sub=subject) for subject in ("", "a\nb", "a" * 129, True, {}, None)),
            signed(nbf=time.time() + 3600),
            "a.b.c",
        ]:
            with refused("TOKEN_INVALID", "UNAUTHENTICATED"):
                await who(users, token)
        for age in (5, 3600):
            with refused("TOKEN_EXPIRED"):
                await who(users, signed(exp=time.time() - age))
        with refused("WRONG_ROLE"):
            await users.nobody(signed(role="platform")).ListWebhooks()
        await users.nobody(signed("ES256", iss="rival", tenant="default")).create()
        assert len(await feed_of(users("shop", "platform", tenant="rival"))) == 1
        with refused("TOKEN_INVALID"):
            await users("kozyr:lobby", "platform").create()


async def test_claims_are_mapped_and_a_guest_keeps_their_id(tmp_path, providers):
    path = providers(
        PROVIDER + 'public_keys = "EdDSA.pem"\nsubject_claim = "uid"\ntenant_claim = "brand"\n'
        'role_claim = ["realm", "roles"]\nroles = { platform = "cards:admin" }'
    )
    settings = {"server": {"guests": True}, "platform": PlatformSettings(path)}
    async with member_at(tmp_path, None, **settings) as (_, users):
        guest = (await users.nobody().SignInAsGuest()).credentials
        await beat(users.nobody(guest.access_token), users("boris"))

        assert (await stats_of(users.nobody(signed(uid=guest.player_id, brand="default")))).won == 1
        assert await stats_of(users.nobody(signed(uid=guest.player_id, brand="other"))) is None
        for roles in (["x", "cards:admin"], "x cards:admin"):
            assert await feed_of(
                users.nobody(signed(uid="a", brand="default", realm={"roles": roles}))
            )
        for realm in ({"roles": ["platform", "auditor"]}, {"roles": "cards:admins"}, "x", None):
            with refused("WRONG_ROLE"):
                await feed_of(users.nobody(signed(uid="a", brand="default", realm=realm)))
        with refused("TOKEN_INVALID"):
            await who(users, signed(uid="a"))


async def test_a_stream_ends_when_the_platforms_token_does(tmp_path, providers):
    path = providers(PROVIDER + 'public_keys = "EdDSA.pem"')
    async with platform_at(tmp_path, identity_providers=path) as (_, users):
        match_id = (await users("ann").create()).match_id
        with refused("TOKEN_EXPIRED"):
            [_ async for _ in users.nobody(signed(exp=time.time() + 2)).Watch(match_id=match_id)]


async def test_keys_rotate_and_outlast_their_provider(tmp_path, providers, listener, clock):
    path = providers(PROVIDER + f'jwks_url = "{listener.url}"')
    publish(listener, "RS256")
    async with platform_at(tmp_path, None, clock, identity_providers=path) as (_, users):
        assert await who(users, signed("RS256")) == "ann"

        publish(listener, "RS256", "ES256")
        clock.advance(SECOND)
        crowd = [who(users, signed("ES256", sub=str(number))) for number in range(20)]
        assert await asyncio.gather(*crowd) == [str(number) for number in range(20)]
        assert len(listener.requests) == 2

        publish(listener, "ES256")
        clock.advance(300 * SECOND)
        await until(lambda: len(listener.requests) == 3)

        async def withdrawn():
            clock.advance(SECOND)
            (answer,) = await asyncio.gather(who(users, signed("RS256")), return_exceptions=True)
            return answer != "ann" and details_of(answer)[0].reason

        assert await eventually(withdrawn) == "TOKEN_INVALID"

    listener.answer = None
    async with platform_at(tmp_path, None, clock, identity_providers=path) as (_, users):
        assert await who(users, signed("ES256")) == "ann"


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (500, b""),
        (302, b""),
        (200, b"<html>"),
        (200, b"[]"),
        (200, b"[" * 99999),
        (200, bytes(10**6)),
    ],
    ids=["error", "redirect", "html", "no keys", "deep", "long"],
)
async def test_a_bad_answer_takes_no_key_away(tmp_path, providers, listener, clock, status, body):
    path = providers(PROVIDER + f'jwks_url = "{listener.url}"')
    publish(listener, "RS256")
    async with platform_at(tmp_path, None, clock, identity_providers=path) as (_, users):
        await who(users, signed("RS256"))
        listener.answer_with(status, body, location=listener.url)
        clock.advance(SECOND)
        with refused("IDENTITY_UNAVAILABLE", "UNAVAILABLE") as caught:
            await who(users, signed("ES256"))
        assert details_of(caught.value)[1] is not None
        assert await who(users, signed("RS256", sub="boris")) == "boris"
        assert len(listener.requests) == 2


@on_sqlite
async def test_a_key_that_is_newer_than_the_fetch_under_way_is_fetched(member, listener, clock):
    keys = KeySet(listener.url, member.node.matches.store, clock)
    publish(listener, "RS256")
    listener.released.clear()
    first = asyncio.create_task(keys.named("RS256"))
    await until(lambda: listener.requests)

    publish(listener, "RS256", "ES256")
    second = asyncio.create_task(keys.named("ES256"))
    clock.advance(SECOND)
    listener.released.set()

    assert [key.key_id for key in await first + await second] == ["RS256", "ES256"]


KEY = 'public_keys = "EdDSA.pem"\n'


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", r"must hold \[\[provider"),
        ("[[provider", "Expected"),
        (PROVIDER, "either jwks_url or public_keys"),
        ('[[provider]]\nissuer = "a"\n' + KEY, "audience must be given"),
        (PROVIDER + 'jwks_uri = "x"', "is jwks_url meant"),
        (PROVIDER + 'jwks_url = "keys.json"', "must begin with https"),
        (PROVIDER + 'public_keys = "missing.pem"', "cannot read"),
        (PROVIDER + 'public_keys = "providers.toml"', "not a PEM public key"),
        (PROVIDER + KEY + 'algorithms = ["HS256"]', 'the algorithm "HS256" is not'),
        (PROVIDER + KEY + "algorithms = []", "a list of strings"),
        (PROVIDER + KEY + 'tenant = "a b"', "The tenant must be"),
        (PROVIDER + KEY + 'tenant = "a"\ntenant_claim = "b"', "cannot have both"),
        (PROVIDER + KEY + 'roles = { platform = "a" }', "needs a role_claim"),
        (
            PROVIDER + KEY + 'role_claim = "r"\nroles = { root = "a" }',
            "platform, backend or auditor",
        ),
        (2 * (PROVIDER + KEY), 'provider 2: the issuer "shop" is already in use'),
        (PROVIDER.replace("shop", "kozyr") + KEY, "already in use"),
        (PROVIDER.replace('"shop"', '["a", "kozyr"]') + KEY, '"kozyr" is already in use'),
        (PROVIDER + KEY + PROVIDER.replace('"shop"', '["a", "shop"]') + KEY, '"shop" is already'),
        (PROVIDER + KEY + 'shares_players_with = "shoq"', '"shoq", which is no other issuer'),
        (PROVIDER + KEY + "shares_players_with = true", "a string or a list of strings"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_in_the_file_is_named(providers, text, complaint):
    with pytest.raises(ValueError, match=complaint):
        read_providers(providers(text))


def test_the_server_does_not_start_without_its_file(tmp_path):
    ports = "--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"
    env = {"KOZYR_IDENTITY_PROVIDERS": str(tmp_path / "missing.toml")}
    done = kozyr("serve", "--data-dir", tmp_path, *ports, env=env, timeout=120)
    assert done.returncode == 1
    assert done.stderr.endswith("missing.toml: No such file or directory\n")


async def test_several_audiences_and_another_claim_for_them(tmp_path, providers):
    keys = 'public_keys = "EdDSA.pem"\n'
    apple = PROVIDER.replace('"cards"', '["app", "site"]') + keys
    cognito = PROVIDER.replace("shop", "pool") + keys + 'audience_claim = "client_id"\n'
    cognito += 'shares_players_with = "shop"'
    async with platform_at(tmp_path, identity_providers=providers(apple + cognito)) as (_, users):
        for claims in (
            {"aud": "app"},
            {"aud": ["other", "site"]},
            {"iss": "pool", "aud": None, "client_id": "cards"},
        ):
            assert await who(users, signed(**claims)) == "ann"
        for claims in (
            {"aud": "ap"},
            {"aud": {"app": 1}},
            {"aud": None, "client_id": "app"},
            {"iss": "pool"},
            {"iss": "pool", "client_id": "app"},
        ):
            with refused("TOKEN_INVALID"):
                await who(users, signed(**claims))


async def test_an_issuer_with_two_spellings_has_one_set_of_players(tmp_path, providers):
    spellings = ["https://accounts.google.com", "accounts.google.com"]
    path = providers(PROVIDER.replace('"shop"', json.dumps(spellings)) + KEY)
    async with platform_at(tmp_path, identity_providers=path) as (_, users):
        assert [await who(users, signed(iss=issuer)) for issuer in spellings] == ["ann", "ann"]
        for issuer in ("google.com", "http://accounts.google.com", spellings):
            with refused("TOKEN_INVALID"):
                await who(users, signed(iss=issuer))


def two_issuers(shop, rival):
    return f"{PROVIDER}{KEY}{shop}\n{PROVIDER.replace('shop', 'rival')}{KEY}{rival}\n"


@pytest.mark.parametrize(
    ("shop", "rival"),
    [
        ("", ""),
        ('tenant = "a"', 'tenant = "a"'),
        ('tenant = "a"', 'tenant_claim = "org"'),
        ('tenant_claim = "org"', 'tenant_claim = "brand"'),
        ('subject_prefix = "a:"', 'subject_prefix = "a:"'),
        ('subject_prefix = "a"', 'subject_prefix = "a1"'),  # 142 of one is 42 of the other
        ('subject_prefix = "a:b:"', 'subject_prefix = "a:"'),
        ("", 'subject_prefix = "rival:"'),
    ],
)
def test_issuers_that_could_share_a_player_are_refused_unless_that_is_meant(providers, shop, rival):
    with pytest.raises(ValueError, match=r'"shop" and "rival" .* shares_players_with = "shop"'):
        read_providers(providers(two_issuers(shop, rival)))
    for meant in (
        two_issuers(shop, f'{rival}\nshares_players_with = "shop"'),
        two_issuers(f'{shop}\nshares_players_with = ["rival"]', rival),
    ):
        assert len(read_providers(providers(meant))) == 2


def test_a_third_issuer_does_not_slip_in_with_two_that_share(providers):
    third = PROVIDER.replace("shop", "third") + KEY + 'shares_players_with = "shop"'
    with pytest.raises(ValueError, match='"rival" and "third"'):
        read_providers(providers(two_issuers("", 'shares_players_with = "shop"') + third))


@pytest.mark.parametrize(
    ("shop", "rival", "has_the_seat"),
    [
        ("", 'shares_players_with = "shop"', True),
        ("", 'tenant = "other"', False),
        ('subject_prefix = "shop:"', 'subject_prefix = "rival:"', False),
    ],
)
async def test_user_42_of_two_issuers(tmp_path, providers, shop, rival, has_the_seat):
    path = providers(two_issuers(shop, rival))
    async with platform_at(tmp_path, identity_providers=path) as (_, users):
        one, other = (users.nobody(signed(iss=issuer, sub=42)) for issuer in ("shop", "rival"))
        await one.JoinMatch(match_id=(await one.create()).match_id)
        own = await other.ListMatches(player_ids=[await who(users, signed(iss="rival", sub=42))])
        assert bool(own.matches) == has_the_seat
        with refused("TOKEN_INVALID"):
            await who(users, signed(iss="rival", sub=""))


@pytest.mark.parametrize("flags", [(), ("--guests",)])
async def test_with_providers_guests_need_the_flag(tmp_path, providers, flags):
    serve = [sys.executable, "-m", "kozyr.cli", "serve", "--data-dir", tmp_path, *flags]
    serve += ["--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"]
    serve += ["--identity-providers", providers(PROVIDER + KEY)]
    node = await asyncio.create_subprocess_exec(*serve, stdout=asyncio.subprocess.PIPE)
    try:
        welcome = (await node.stdout.readuntil(b" play --server")).decode()
        async with Users(re.search(r"gRPC +(\S+)", welcome)[1], tmp_path) as users:
            with nullcontext() if flags else refused("GUESTS_OFF"):
                await users.nobody().SignInAsGuest()
    finally:
        node.terminate()
        await node.communicate()
    assert ("Guests    allowed" in welcome) == bool(flags)
    assert ("Open the web address to play" in welcome) == bool(flags)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_providers_file_as_windows_saves_it(providers, encoding):
    path = providers(text := PROVIDER + 'jwks_url = "https://login.example/keys"\n')
    clean = read_providers(path)
    path.write_text(text, encoding, newline="\r\n")
    assert read_providers(path) == clean
