"""Connect and gRPC-Web, with nothing but an HTTP client."""

import base64
import json
import struct

import click
import httpx
import pytest
from google.rpc.error_details_pb2 import ErrorInfo

from kozyr.node.server_settings import ServerSettings
from kozyr.v1 import match_service_pb2 as pb
from tests.support.servers import eventually, token

MATCHES = "/kozyr.v1.MatchService"
EMBEDDERS = "https://club.example, http://localhost:8000"


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def node_settings():
    return {"server": {"cors_origins": "https://club.example", "embed_origins": EMBEDDERS}}


@pytest.fixture
async def web(node, tmp_path):
    headers = {"authorization": f"Bearer {token(tmp_path, 'ann')}"}
    base = f"http://{node.http_address}"
    async with httpx.AsyncClient(
        base_url=base, headers=headers, trust_env=False, timeout=60
    ) as client:
        yield client


def framed(payload):
    return struct.pack(">BI", 0, len(payload)) + payload


async def test_json_gets_the_same_answers_and_refusals_as_grpc(table, web):
    def attack(card):
        move = {"durak": {"attack": {"cards": [card]}}}
        return web.post(f"{MATCHES}/Play", json={"matchId": table, "move": move})

    refusal = (await attack("CARD_AS")).json()
    assert (refusal["code"], refusal["message"]) == (
        "failed_precondition",
        "A♠ is not in your hand",
    )
    assert (
        ErrorInfo.FromString(base64.b64decode(refusal["details"][0]["value"] + "==")).reason
        == "CARD_NOT_HELD"
    )
    assert (await attack("CARD_7C")).json() == {"version": 4}
    assert (await attack("CARD_1X")).status_code == 400

    del web.headers["authorization"]
    assert (await attack("CARD_7D")).status_code == 401


async def test_a_mistyped_field_and_a_huge_body_are_refused(web):
    typo = await web.post(
        f"{MATCHES}/CreateMatch", json={"settings": {"rules": {"durak": {"dek": 24}}}}
    )
    assert (typo.status_code, "dek" in typo.json()["message"]) == (400, True)
    huge = await web.post(f"{MATCHES}/GetMatch", json={"matchId": "x" * 1_100_000})
    assert huge.json()["code"] == "resource_exhausted"


async def test_grpc_web(table, web, ann):
    request = framed(pb.GetMatchRequest(match_id=table).SerializeToString())
    headers = {"content-type": "application/grpc-web+proto"}
    body = (await web.post(f"{MATCHES}/GetMatch", content=request, headers=headers)).content
    size = int.from_bytes(body[1:5])
    assert pb.GetMatchResponse.FromString(body[5 : 5 + size]) == await ann.GetMatch(match_id=table)
    assert b"grpc-status: 0" in body[5 + size :]


async def test_a_browser_that_leaves_frees_its_watch(table, web, node):
    request = framed(json.dumps({"matchId": table}).encode())
    headers = {"content-type": "application/connect+json"}
    async with web.stream("POST", f"{MATCHES}/Watch", content=request, headers=headers) as response:
        chunks = response.aiter_bytes()
        assert b"CARD_7C" in await anext(chunks)

        async def watchers():
            return len(node.matches.cache.get(table).watchers)

        await eventually(watchers)

    async def nobody_watches():
        return not await watchers()

    await eventually(nobody_watches)


async def test_only_the_allowed_origins_pass_a_preflight(web):
    async def allowed(origin):
        asking = {"origin": origin, "access-control-request-method": "POST"}
        asking["access-control-request-headers"] = "authorization,kozyr-match-id"
        response = await web.options(f"{MATCHES}/Play", headers=asking)
        return response.headers.get("access-control-allow-origin")

    assert await allowed("https://club.example") == "https://club.example"
    assert await allowed("https://elsewhere.example") is None


async def test_the_web_table_comes_with_a_strict_policy(web):
    page = await web.get("/")
    assert "<html" in page.text
    assert page.headers["content-security-policy"].startswith("default-src 'none'")
    assert (await web.get("/%2e%2e/connect.py")).status_code == 404


async def test_only_the_named_origins_may_frame_the_table_and_none_the_console(web):
    async def ancestors(path):
        policy = (await web.get(path)).headers["content-security-policy"]
        return policy.partition("frame-ancestors ")[2]

    for path in ("/", "/?lang=ru", "/index.html"):
        assert await ancestors(path) == "https://club.example http://localhost:8000"
    for path in ("/console.html", "/licenses.txt"):
        assert await ancestors(path) == "'none'"


@pytest.mark.parametrize(
    "origins",
    [
        "*",
        "https:",
        "club.example",
        "https://*.example",
        "https://club.example/play",
        "https://club.example;script-src",
        "https://club.example," * 51,
    ],
)
def test_an_origin_that_may_frame_the_table_has_to_be_exact(origins):
    with pytest.raises(click.UsageError, match="--embed-origins"):
        ServerSettings(embed_origins=origins).embedders()


async def test_a_guest_is_kept_in_a_cookie_that_no_script_and_no_other_site_can_use(web):
    guest = "guest-0123456789abcdef.a-Secret_1"
    assert (await web.get("/guest/token")).text == ""
    kept = await web.put("/guest/token", headers={"kozyr-guest": guest})
    attributes = {"HttpOnly", "Max-Age=34560000", "SameSite=strict"}
    assert set(kept.headers["set-cookie"].split("; ")) == {f"kozyr-guest={guest}", *attributes}
    read = await web.get("/guest/token", headers={"origin": "https://club.example"})
    assert (read.text, read.headers["cache-control"]) == (guest, "no-store")
    assert "access-control-allow-credentials" not in read.headers

    preflight = {"origin": "https://club.example", "access-control-request-method": "PUT"}
    assert (await web.options("/guest/token", headers=preflight)).status_code == 400
    assert (await web.put("/guest/token", headers={"kozyr-guest": "a; b"})).status_code == 400
    over_tls = await web.put("/guest/token?secure", headers={"kozyr-guest": guest})
    assert "Secure" in over_tls.headers["set-cookie"]
