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
    names = ["python", "typescript", "go", "kotlin"]
    check_conformance(names, game, False, tmp_path, previous.checkout)


def test_the_bot_of_the_old_readme_plays_and_verifies(previous, server):
    readme = (previous.checkout / "README.md").read_text()
    (script,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    done = previous.python("-c", script.replace("127.0.0.1:50051", server.address))
    assert re.fullmatch(r"Place [12], verified: True\n", done.stdout), done.stderr


async def test_the_old_verifier_accepts_a_match_of_this_release(previous, server, tmp_path):
    settings = {
        "rules": {"durak": {"no_draws": True}},
        "seats": [{}, {"bot": "BOT_LEVEL_EASY"}],
        "clock": {"move_time": {"seconds": 600}, "grace": {"seconds": 1}},
        "unrated": True,
    }
    async with AsyncClient(server.address, token(server.data_dir, "ann")) as ann:
        table = await ann.join((await ann.create(settings)).match_id)
        await play_out(table)
        (tmp_path / "match.toml").write_text(await table.export())
        assert (await table.verify()).verified

    done = previous.kozyr("verify", tmp_path / "match.toml")

    assert done.returncode == 0, done.stdout + done.stderr
