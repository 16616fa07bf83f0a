import pytest

from kozyr.runtime.cluster import polling
from tests.support.cluster import cluster_at


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def no_polling(monkeypatch):
    """Whatever still gets from node to node came as a wake-up."""
    monkeypatch.setattr(polling, "POLL_SECONDS", 3600)


@pytest.fixture
async def pair(tmp_path, url):
    async with cluster_at(tmp_path, url) as members:
        yield members
