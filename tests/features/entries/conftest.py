import pytest

from tests.support.stakes import Cashier


@pytest.fixture
def shop(users):
    return users("shop", "backend")


@pytest.fixture
def cashier(shop, clock):
    return Cashier(shop, clock)
