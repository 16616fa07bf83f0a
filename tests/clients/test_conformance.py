import pytest

from tests.clients.conformance import GAMES, check_conformance


@pytest.mark.timeout(900)  # the first may have to build the players
@pytest.mark.parametrize("session", [False, True], ids=["calls", "session"])
@pytest.mark.parametrize("game", GAMES)
def test_each_library_sees_every_version_exactly_once(game, session, tmp_path):
    check_conformance(["python", "typescript", "go", "kotlin"], game, session, tmp_path)
