"""examples/tournament: a knockout of 16, whose organiser is killed in the middle."""

import asyncio
import os
import runpy
import sys
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from kozyr.client import AsyncClient
from tests.support.calls import Users, position
from tests.support.servers import token

EXAMPLE = Path(__file__).parents[2] / "examples/tournament"
PLAYERS = [f"p{rank}" for rank in range(1, 17)]
ABSENT = {"p1", "p4", "p13"}  # the last two would have met in the first round


@asynccontextmanager
async def organiser(server):
    env = {
        "KOZYR_SERVER": server.address,
        "KOZYR_TOKEN": token(server.data_dir, "club", "backend", "cup"),
        "BREAK_SECONDS": "0.5",
        "LATENESS_SECONDS": "8",
    }
    command = sys.executable, EXAMPLE / "organiser.py", "Cup", *PLAYERS
    process = await asyncio.create_subprocess_exec(*command, stdout=-1, env=os.environ | env)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def test_a_knockout_has_walkovers_and_a_draw_and_survives_its_organiser(server):
    take_part = runpy.run_path(EXAMPLE / "entrant.py")["take_part"]
    async with AsyncExitStack() as stack:
        users = await stack.enter_async_context(Users(server.address, server.data_dir))
        club = users("club", "platform", tenant="cup")
        drawn = await club.create(  # as if an earlier run had made it: the one line is a draw
            seats=[{"player_id": "p2"}, {"player_id": "p15"}],
            script=[position("7C", "8C")],
            public_labels={"tournament": "Cup", "stage": "Last 16", "game": "1"},
        )
        for name in ("p2", "p15"):
            await club.JoinMatch(match_id=drawn.match_id, player_id=name)
        await club.move(drawn.match_id, "attack 7C", player_id="p2")
        await club.move(drawn.match_id, "beat 7C 8C", player_id="p15")
        tokens = [token(server.data_dir, name, tenant="cup") for name in set(PLAYERS) - ABSENT]
        apps = [await stack.enter_async_context(AsyncClient(server.address, t)) for t in tokens]
        entrants = await stack.enter_async_context(asyncio.TaskGroup())
        for app in apps:
            stack.callback(entrants.create_task(take_part(app)).cancel)

        async with organiser(server) as first:
            before = [(await first.stdout.readline()).decode().strip() for _ in range(4)]
        async with organiser(server) as second:
            *lines, champion = (await second.stdout.read()).decode().splitlines()
        matches = (await users("fan", tenant="cup").ListMatches(page_size=200)).matches

    assert set(before) <= set(lines)
    assert len(matches) == len(lines), "no match was made twice"
    assert "Last 16, p2 v p15: a draw, so they play again" in lines
    assert "Last 16, p1 v p16: p16 goes on by walkover" in lines
    assert "Last 16, p4 v p13: nobody goes on by walkover" in lines
    stages = Counter(line.split(",")[0] for line in lines if "a draw" not in line)
    assert stages == {"Last 16": 8, "Last 8": 3, "Last 4": 2, "Last 2": 1}
    assert champion == f"The champion is {lines[-1].split()[-2]}."
