"""Each test here runs on SQLite, and on Postgres with its callers spread over two nodes."""

import pytest

from kozyr.match.times import SECOND
from tests.support.cluster import cluster_at

ON_THE_SECOND_NODE = {"boris", "shop", "gleb"}


@pytest.fixture
async def members(tmp_path, database_url, clock, node_settings):
    size = 2 if database_url else 1
    async with cluster_at(tmp_path, database_url, size, time=clock, **node_settings) as running:
        yield running


@pytest.fixture
def users(members):
    def user(name, *role, **claims):
        return members[-1 if name in ON_THE_SECOND_NODE else 0].users(name, *role, **claims)

    user.nobody = members[0].users.nobody
    return user


@pytest.fixture
def set_policy(shop, clock):
    async def set_everywhere(**policy):
        await shop.SetTenantPolicy(policy=policy)
        clock.advance(SECOND)  # for which the other node remembers the old one

    return set_everywhere
