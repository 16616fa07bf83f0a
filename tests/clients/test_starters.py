"""The one-file players for Flutter and Unity teams. `make test-starters` runs this."""

import pytest

from tests.clients.conformance import GAMES, check_conformance


@pytest.mark.timeout(900)  # the first may have to build the players
@pytest.mark.parametrize("game", GAMES)
def test_each_player_sees_every_version_exactly_once(game, tmp_path):
    check_conformance(["python", "typescript", "csharp", "dart"], game, True, tmp_path)
