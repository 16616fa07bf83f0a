import pytest


@pytest.fixture
def clock(manual_clock):
    return manual_clock
