import sys

import click
import pytest

from kozyr.cli.commands.serve import command as serve
from kozyr.node.cluster_wiring import choose_bus
from kozyr.node.databases import DatabaseSettings
from kozyr.node.keyring import Keyring
from kozyr.node.process import ServerProcess
from kozyr.node.server_settings import ServerSettings
from tests.support.calls import Users
from tests.support.cluster import page, play_across
from tests.support.servers import node_at

NOWHERE = "postgresql://127.0.0.1:1/never-connected"


@pytest.mark.parametrize(
    ("database", "nats_url", "advice"),
    [
        (DatabaseSettings(), "nats://127.0.0.1:1", "need --database-url"),
        (DatabaseSettings(NOWHERE, pgbouncer=True), None, "give --nats-url"),
        (DatabaseSettings(NOWHERE), "127.0.0.1:1", "must be nats://"),
        (DatabaseSettings(NOWHERE), "nats://127.0.0.1:1,", "must be nats://"),
        (DatabaseSettings(NOWHERE), "nats://127.0.0.1:port", "must be nats://"),
        (DatabaseSettings(NOWHERE), "nats://ann:12/34@127.0.0.1", "must be nats://"),
    ],
)
def test_a_bus_that_cannot_work_is_refused(tmp_path, database, nats_url, advice):
    with pytest.raises(click.UsageError, match=advice):
        choose_bus(ServerSettings(nats_url=nats_url), database.open(Keyring(tmp_path)))


def test_nats_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "kozyr.runtime.cluster.nats_bus", raising=False)
    monkeypatch.setitem(sys.modules, "nats.aio.client", None)
    database = DatabaseSettings(NOWHERE).open(Keyring(tmp_path))
    with pytest.raises(click.ClickException, match=r"pip install '\.\[nats\]'"):
        choose_bus(ServerSettings(nats_url="nats://127.0.0.1:1"), database)


@pytest.mark.parametrize(
    ("collector", "advice"), [("127.0.0.1:1", "must begin with"), ("http://127.0.0.1:1", "extra")]
)
async def test_traces_that_cannot_work_are_refused(tmp_path, monkeypatch, collector, advice):
    monkeypatch.setitem(
        sys.modules, "kozyr.node.telemetry.traces", None
    )  # as if the extra were missing
    with pytest.raises(click.ClickException, match=advice):
        async with node_at(tmp_path, server={"otlp_url": collector}):
            pass


async def test_a_node_plays_with_every_limit_set_absurdly_high(tmp_path, url):
    names = [option.opts[0] for option in serve.params if option.name.startswith("max_")]
    flags = [f"{name}={10**30}" for name in [*names, "--database-timeout-seconds"]]
    with ServerProcess(tmp_path, "--database-url", url, *flags) as server:
        async with Users(server.address, tmp_path) as users:
            await play_across(users, users)
        assert (await page(server.http_address, "/readyz")).status_code == 200
    assert server.log.read_text() == ""


def test_a_proxy_that_is_no_address_is_named():
    with pytest.raises(click.UsageError, match=r"--trusted-proxies: 'proxy\.example'"):
        ServerSettings(trusted_proxies="10.0.0.0/8,proxy.example").proxies()
