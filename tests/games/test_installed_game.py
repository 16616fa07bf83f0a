"""The game in examples/high-card, installed beside Kozyr as its own package."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest

from kozyr.node.process import ServerProcess
from tests.support.calls import Users, refused
from tests.support.servers import kozyr

EXAMPLE = Path(__file__).parents[2] / "examples" / "high-card"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment of a program that finds the package."""
    folder = tmp_path_factory.mktemp("site")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder, EXAMPLE], check=True)
    return {"PYTHONPATH": str(folder)}


async def play_with_no_rules(user, match_id):
    async for update in user.updates(match_id, list_moves=True):
        if update.moves:
            await user.Play(match_id=match_id, move=update.moves[-1])


async def test_it_is_served_played_by_a_generic_client_and_verified(installed, tmp_path):
    with ServerProcess(tmp_path, "--bot-pause-ms", "0", env=installed) as server:
        async with Users(server.address, tmp_path) as users:
            ann, boris = users("ann"), users("boris")
            rules = {"name": "high_card", "options": [{"name": "lowest_rank", "value": "7"}]}
            with refused("INVALID_SETTINGS"):
                await ann.create("plain", rules)
            rules["options"][0]["value"] = "6"
            seats = [{"player_id": "ann"}, {"player_id": "boris"}, {"bot": "BOT_LEVEL_HARD"}]
            match_id = (await ann.create("plain", rules, seats=seats)).match_id
            for user in (ann, boris):
                await user.JoinMatch(match_id=match_id)
            await asyncio.gather(*(play_with_no_rules(user, match_id) for user in (ann, boris)))
            (record := tmp_path / "match.toml").write_text(await ann.export(match_id))

    verified = kozyr("verify", record, env=installed)
    assert verified.returncode == 0, verified.stdout + verified.stderr
    *_, last = kozyr("replay", record, "--json", env=installed).stdout.splitlines()
    assert json.loads(last)["move"] == 3
    assert "shows" in kozyr("replay", record, env=installed).stdout
    stranger = kozyr("replay", record)
    assert 'no game "high_card"' in stranger.stdout + stranger.stderr
