import pytest

from tests.support.daemons import Nats


@pytest.fixture
def nats():
    with Nats() as server:
        yield server
