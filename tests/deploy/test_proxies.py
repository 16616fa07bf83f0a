"""A browser's WebSocket through the real proxies, to a node with default settings."""

import re
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from kozyr.node.process import ServerProcess
from tests.support.calls import Users
from tests.support.cluster import page, table_on
from tests.support.daemons import Caddy, HaProxy, Nginx
from tests.support.servers import token
from tests.support.sessions import OverWebSocket, websocket_to

GUIDE = (Path(__file__).parents[2] / "docs/guides/deployment.md").read_text()
UPGRADE = """
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection "upgrade";
"""


def nginx_with(directives):
    return lambda node: Nginx(
        f"location / {{ proxy_pass http://{node.http_address}; {directives} }}"
    )


def from_the_guide(proxy, language):
    def configured(node):
        recipe = re.search(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)[1]
        return proxy(recipe.replace("127.0.0.1:8080", node.http_address))

    return configured


OURS = {
    "the guide's nginx": from_the_guide(Nginx, "nginx"),
    "the guide's Caddy": from_the_guide(Caddy, "caddyfile"),
    "haproxy.cfg": lambda node: HaProxy([node]),
}
USUAL = {
    "nginx without Host": nginx_with(UPGRADE),
    "nginx with $host": nginx_with(f"{UPGRADE} proxy_set_header Host $host;"),
    "nginx with $http_host": nginx_with(f"{UPGRADE} proxy_set_header Host $http_host;"),
    "Caddy": lambda node: Caddy(f"reverse_proxy {node.http_address}"),
}


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("node")) as server:
        yield server


@pytest.mark.parametrize("recipe", OURS | USUAL)
async def test_a_page_signs_in_and_moves(node, recipe):
    async with Users(node.address, node.data_dir) as users:
        match_id = await table_on(users)
    move = {"durak": {"attack": {"cards": ["CARD_7C"]}}}
    with (OURS | USUAL)[recipe](node) as proxy:
        assert "<html" in (await page(proxy.http_address, "/")).text
        async with websocket_to(proxy.http_address, origin=f"http://{proxy.http_address}") as ws:
            play = {"play": {"match_id": match_id, "move": move}}
            await (session := OverWebSocket(ws)).send(play, token=token(node.data_dir, "ann"))
            assert (await session.reply("played")).played.version == 4


@pytest.mark.parametrize("recipe", OURS)
async def test_our_recipes_pass_a_header_token_and_cookies_and_hide_the_metrics(node, recipe):
    with OURS[recipe](node) as proxy:
        address, bearer = proxy.http_address, token(node.data_dir, "ann")
        cookies = {"cookie": "a=" + "b" * 9000}
        async with websocket_to(
            address, bearer=bearer, headers=cookies, origin=f"http://{address}"
        ) as ws:
            assert (await OverWebSocket(ws).next()).subject == "ann"
        for path in ("/metrics", "/%6detrics"):
            assert (await page(address, path)).status_code == 404


async def test_the_log_names_a_proxy_that_does_not_pass_websockets(node):
    with nginx_with("")(node) as proxy, pytest.raises(InvalidStatus, match="426"):
        await websocket_to(proxy.http_address)
    assert "A proxy must pass the headers Upgrade and Connection" in node.log.read_text()
