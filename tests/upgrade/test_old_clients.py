"""Programs that were written against the previous release work with this server."""

import re

import pytest

from kozyr.client import AsyncClient
from tests.clients.conformance import GAMES, check_conformance
from tests.support.client_play import play_out
from tests.support.servers import token


@pytest.mark.timeout(600)
@pytest.mark.parametrize("game", GAMES)
def test_all_four_libraries_pass_the_conformance_suite(previous, game, tmp_path):
    """The Durak of that suite has a house rule that they do not know."""
    names = ["python", "typescript", "go", "kotlin"]
    check_conformance(names, game, False, tmp_path, previous.checkout)


def test_the_bot_of_the_old_readme_plays_and_verifies(previous, server):
    readme = (previous.checkout / "README.md").read_text()
    (script,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    done = previous.python("-c", script.replace("127.0.0.1:50051", server.address))
    assert re.fullmatch(r"Place [12], verified: True\n", done.stdout), done.stderr


@pytest.mark.parametrize(
    ("settings", "verifies"),
    [
        ({}, True),
        ({"rules": {"durak": {"no_draws": True}}}, False),
        ({"unrated": True}, False),
        ({"seats": [{}, {"bot": "BOT_LEVEL_EXPERT"}]}, False),
        ({"clock": {"move_time": {"seconds": 600}, "grace": {"seconds": 1}}}, False),
    ],
    ids=["classic", "house rule", "unrated", "expert", "grace"],
)
async def test_the_old_verifier_accepts_a_match_unless_it_uses_something_new(
    previous, server, tmp_path, settings, verifies
):
    async with AsyncClient(server.address, token(server.data_dir, "ann")) as ann:
        against_a_bot = {"rules": {"durak": {}}, "seats": [{}, {"bot": "BOT_LEVEL_EASY"}]}
        table = await ann.join((await ann.create(against_a_bot | settings)).match_id)
        await play_out(table)
        (tmp_path / "match.toml").write_text(await table.export())
        assert (await table.verify()).verified

    done = previous.kozyr("verify", tmp_path / "match.toml")

    assert (done.returncode == 0) == verifies, done.stdout
    assert "Traceback" not in done.stderr
