"""The code and the commands of the guide to tournaments."""

import re
import sys
from asyncio import create_subprocess_exec, to_thread
from types import SimpleNamespace

import pytest

from kozyr.client import AsyncClient, Client
from kozyr.v1.match_pb2 import ENDING_PLAYED_OUT
from tests.docs.examples import ROOT, blocks, run
from tests.support.client_play import DURAK, play_out
from tests.support.servers import eventually, token
from tests.support.tournaments import ARENA, Organiser

GUIDE = ROOT / "docs/guides/tournaments.md"
CREATING, PLAYING = blocks(GUIDE, "py")


@pytest.fixture
def database_url():
    return


@pytest.fixture
def clock(manual_clock):
    return manual_clock


def test_the_platform_creates_a_weekly_arena(server):
    with Client(server.address, token(server.data_dir, "shop", "platform", "weekly")) as platform:
        exec(CREATING, names := {"platform": platform})
    assert names["tournament"].series_id == names["tournament"].tournament_id != ""


async def test_the_players_app_plays_the_table_that_comes(node, users, clock, tmp_path):
    organiser, server = Organiser(users, [node], clock), str(node.grpc_address)
    await organiser.create(ARENA, in_seconds=10, **DURAK)
    given = (
        "from kozyr.client import Client\n"
        f"client = Client({server!r}, {token(tmp_path, 'ann')!r})\n"
        f"tournament_id = {organiser.id!r}\n"
    )
    # It follows the inbox for ever, so it needs a process that can be ended.
    app = await create_subprocess_exec(sys.executable, "-c", given + PLAYING)
    try:
        await eventually(lambda: organiser.state_of("ann"))
        await organiser.enter("boris")
        await organiser.pass_time(10)
        match_id = (await eventually(organiser.tables)).popitem()[1]
        async with AsyncClient(server, token(tmp_path, "boris")) as boris:
            await play_out(table := await boris.join(match_id))
        assert table.match.result.ending == ENDING_PLAYED_OUT
    finally:
        app.kill()
        await app.wait()


async def test_the_commands(node, tmp_path):
    (script,) = blocks(GUIDE, "sh")
    server = SimpleNamespace(address=str(node.grpc_address), data_dir=tmp_path)
    shown = await to_thread(run, ["sh", "-ec", script], server)
    assert re.search(r"(?s)You are in\..*ann +in .*weekly Durak arena", shown)
