import pytest

from tests.support.calls import Users, position
from tests.support.servers import node_at


@pytest.fixture
async def node(tmp_path, database_url):
    async with node_at(tmp_path, database_url) as running:
        yield running


@pytest.fixture
async def users(node, tmp_path):
    async with Users(node.grpc_address, tmp_path) as callers:
        yield callers


@pytest.fixture
def ann(users):
    return users("ann")


@pytest.fixture
def boris(users):
    return users("boris")


@pytest.fixture
def shop(users):
    return users("shop", "platform")


@pytest.fixture
async def table(shop, ann, boris):
    """Durak at version 3, with spades as trump and Ann to lead."""
    match = await shop.create(script=[position("7C 7D 9H", "8C 6D AH")])
    for player in (ann, boris):
        await player.JoinMatch(match_id=match.match_id)
    return match.match_id
