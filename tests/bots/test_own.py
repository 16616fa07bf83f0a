"""Users' own bots, in the arena and on a server."""

import json
import re
from contextlib import closing
from pathlib import Path

import click
import pytest

from kozyr.audit.verify import verify
from kozyr.bots.pool import BotPool
from kozyr.games import DURAK
from kozyr.node.server_settings import ServerSettings
from tests.bots.tables import position
from tests.support.calls import Users
from tests.support.command_line import run
from tests.support.servers import node_at

SAMPLES = "tests.bots.samples"
LONG = 60_000  # milliseconds, which no test waits out
TABLE = position(DURAK, ["6C JC TD JD AD", "KC"], "8D")


@pytest.fixture(autouse=True)
def samples_for_workers(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


def arena(bot):
    return run("arena", "--game", "durak", "--bots", f"{bot},easy", "--matches", 4, "--json")


def test_the_arena_takes_a_bot_by_its_module_or_its_entry_point(tmp_path, monkeypatch):
    (info := tmp_path / "mine-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[kozyr.bots]\ntaker = {SAMPLES}:last\n")
    monkeypatch.syspath_prepend(tmp_path)
    for name in (f"{SAMPLES}:last", "taker"):
        assert json.loads(arena(name).stdout)["losses"] == [4, 0]  # it takes whatever is led


@pytest.mark.parametrize(
    ("name", "code", "complaint"),
    [
        (f"{SAMPLES}:cheats", 1, "verb='resign', cards=()), which is not a legal move"),
        (f"{SAMPLES}:forgets", 1, "returned None"),
        (f"{SAMPLES}:raises", 1, "raise KeyError(sight.view.hand)"),
        (f"{SAMPLES}:exits", 1, "raised SystemExit"),
        (f"{SAMPLES}:os", 2, "is not callable"),
        (f"{SAMPLES}:absent", 2, "has no attribute 'absent'"),
        ("absent:bot", 2, "No module named 'absent'"),
    ],
)
def test_the_arena_names_what_is_wrong_with_a_bot(name, code, complaint):
    ran = arena(name)
    assert (ran.exit_code, ran.stdout) == (code, "")
    assert complaint in ran.stderr


@pytest.mark.parametrize("bot", ["cheats", "raises", "dies"])
async def test_a_bot_that_fails_is_replaced_by_its_level_for_that_move(bot, caplog):
    with closing(BotPool(1, LONG, {"easy": f"{SAMPLES}:{bot}"})) as pool:
        assert await pool.choose(TABLE.sight(), "easy") == TABLE.choice("easy")
    assert +pool.fallbacks == {"failure": 1}
    assert "6C" not in caplog.text


async def test_a_bot_that_hangs_is_not_waited_for_and_holds_up_no_other_level(monkeypatch):
    monkeypatch.setattr("kozyr.bots.worker.STUCK_SECONDS", 3600)
    with closing(BotPool(1, 0, {"easy": f"{SAMPLES}:hangs"})) as pool:
        await pool.load_own_bots()
        assert await pool.choose(TABLE.sight(), "easy") == TABLE.choice("easy")
        pool._think = LONG / 1000
        assert str(await pool.choose(TABLE.sight(), "hard")) == "0 attack TD"
    assert +pool.fallbacks == {"overrun": 1}


async def test_a_server_offers_a_bot_as_a_level(tmp_path):
    server = {"bot_workers": 1, "bot_think_ms": LONG, "own_bots": f"easy={SAMPLES}:last"}
    async with (
        node_at(tmp_path, server=server) as node,
        Users(node.grpc_address, tmp_path) as users,
    ):
        ann = users("ann")
        match_id = (await ann.create("durak", seats=[{"bot": "BOT_LEVEL_EASY"}])).match_id
        await ann.JoinMatch(match_id=match_id)
        await ann.play_out(match_id)
        record = await ann.export(match_id)
    assert verify(record).verified
    assert re.search(r"\d take", record)
    assert "0 beat" not in record  # as `easy` would


async def test_a_server_does_not_start_with_a_bot_that_cannot_be_loaded(tmp_path):
    with pytest.raises(click.ClickException, match=r"--own-bots: .*No module named 'absent'"):
        async with node_at(tmp_path, server={"bot_workers": 1, "own_bots": "hard=absent:bot"}):
            pass


@pytest.mark.parametrize(
    ("text", "workers", "complaint"),
    [
        ("brutal=a:b", 1, "the level is easy, normal, hard or expert"),
        ("easy", 1, "is not LEVEL=BOT"),
        ("easy=a:b,easy=a:c", 1, "names easy twice"),
        ("easy=a:b", 0, "needs --bot-workers"),
    ],
)
def test_a_bad_setting_is_named(text, workers, complaint):
    with pytest.raises(click.UsageError, match=complaint):
        ServerSettings(own_bots=text, bot_workers=workers).own_bots_by_level()
