import time

import pytest

from tests.support.servers import ManualTime
from tests.support.studio import listening, platform_at


@pytest.fixture
def clock():
    """It begins at the real time, which the receivers of webhooks check."""
    return ManualTime(time.time_ns() // 1_000_000)


@pytest.fixture
async def member(tmp_path, database_url, clock):
    async with platform_at(tmp_path, database_url, clock, webhook_hosts="127.0.0.1") as running:
        yield running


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
async def listener():
    async with listening() as running:
        yield running
