import asyncio

import pytest

from tests.support.archives import Keeper
from tests.support.cluster import cluster_at

ON_THE_SECOND_NODE = {"boris", "shop", "gleb"}


@pytest.fixture
def clock(manual_clock):
    return manual_clock


@pytest.fixture
def keeper(tmp_path, database_url, clock):
    return Keeper(tmp_path, database_url, clock)


@pytest.fixture
async def members(request, tmp_path, database_url, clock, node_settings, keeper):
    node_settings = node_settings | {"archive": keeper.settings}
    size = 2 if database_url and request.node.get_closest_marker("two_nodes") else 1
    async with cluster_at(tmp_path, database_url, size, time=clock, **node_settings) as running:
        sweeping = asyncio.create_task(keep_sweeping(running[1:]))
        keeper.nodes = [each.node for each in running]
        yield running
        sweeping.cancel()


async def keep_sweeping(members):
    """A timeout waits for the other node's heartbeat, and a clock that stands wakes no sweep."""
    while members:
        await asyncio.sleep(0.2)
        await members[0].node.deadlines.sweep()


@pytest.fixture
def member(members):
    return members[0]


@pytest.fixture
def users(members):
    def user(name, *role, **claims):
        return members[-1 if name in ON_THE_SECOND_NODE else 0].users(name, *role, **claims)

    user.nobody = members[0].users.nobody
    return user if len(members) > 1 else members[0].users


@pytest.fixture
def set_policy(shop):
    return lambda **policy: shop.SetTenantPolicy(policy=policy)
