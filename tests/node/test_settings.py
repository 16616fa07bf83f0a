import sys

import click
import pytest

from kozyr.node.cluster_wiring import choose_bus
from kozyr.node.databases import DatabaseSettings
from kozyr.node.keyring import Keyring
from kozyr.node.server_settings import ServerSettings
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
