"""A node in the test's own event loop, and its usual callers.

A test module that needs another kind of node overrides `clock`, `node_settings` or `database_url`.
"""

import time
from functools import partial

import pytest

from kozyr.node.server_settings import PlatformSettings
from kozyr.node.telemetry import backlogs
from kozyr.runtime.cluster import polling
from tests.support.cluster import cluster_at, member_at, seat_two
from tests.support.command_line import operate
from tests.support.http_listener import listening
from tests.support.servers import ManualTime


@pytest.fixture
def clock():
    """The real one."""
    return


@pytest.fixture
def manual_clock():
    """It begins at the real time, which the receivers of webhooks check."""
    return ManualTime(time.time_ns() // 1_000_000)


@pytest.fixture
def node_settings():
    return {"platform": PlatformSettings(webhook_hosts="127.0.0.1")}


@pytest.fixture
async def member(tmp_path, database_url, clock, node_settings):
    async with member_at(tmp_path, database_url, time=clock, **node_settings) as running:
        yield running


@pytest.fixture
def node(member):
    return member.node


@pytest.fixture
def users(member):
    return member.users


@pytest.fixture
def ann(users):
    return users("ann")


@pytest.fixture
def boris(users):
    return users("boris")


@pytest.fixture
def vera(users):
    return users("vera")


@pytest.fixture
def shop(users):
    return users("shop", "platform")


@pytest.fixture
async def table(ann, boris, shop):
    return await seat_two(ann, boris, shop)


@pytest.fixture
async def listener():
    async with listening() as running:
        yield running


@pytest.fixture
def operator(tmp_path, database_url):
    """`await operator("audit")`: a command on the node's database, with its keys."""
    return partial(operate, tmp_path, database_url)


@pytest.fixture
async def pair(tmp_path, url):
    async with cluster_at(tmp_path, url) as members:
        yield members


@pytest.fixture
def no_polling(monkeypatch):
    """Whatever still gets from node to node came as a wake-up."""
    monkeypatch.setattr(polling, "POLL_SECONDS", 3600)


@pytest.fixture
def quick_samples(monkeypatch):
    """The metrics that a node reads from the database follow it at once."""
    monkeypatch.setattr(backlogs, "SAMPLE_SECONDS", 0.05)
