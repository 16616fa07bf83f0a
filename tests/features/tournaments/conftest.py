import pytest

from tests.support.tournaments import Organiser


@pytest.fixture
def organiser(users, members, clock):
    return Organiser(users, [member.node for member in members], clock)
