"""Signals, sent to real processes."""

import asyncio
import signal

from kozyr.node.process import ServerProcess
from tests.support.calls import Users, details_of, refused
from tests.support.cluster import locked_log, member_at, page, table_on, until, until_health

LIGHT = "--bot-workers", "0"


async def test_sigterm_makes_a_node_unready_while_it_serves_and_a_second_stops_it(tmp_path):
    with ServerProcess(tmp_path, *LIGHT, "--drain-seconds", "600") as server:
        assert await until_health(server.address, server.http_address, ready=True) == "ready"

        server.process.send_signal(signal.SIGTERM)

        assert await until_health(server.address, server.http_address, ready=False) == "stopping"
        assert (await page(server.http_address, "/healthz")).status_code == 200
        async with Users(server.address, tmp_path) as users:
            assert await users("ann").move(await table_on(users), "attack 7C") == 4
        assert server.stop() == 128 + signal.SIGTERM


async def test_sigterm_ends_streams_and_finishes_the_commit_under_way(tmp_path, url):
    patient = "--database-timeout-seconds", "0"
    with ServerProcess(tmp_path, *LIGHT, *patient, "--database-url", url) as server:
        async with Users(server.address, tmp_path) as users:
            match_id = await table_on(users)
            watching = users("boris").updates(match_id)
            await anext(watching)
            async with locked_log(url) as an_append_waits:
                moving = asyncio.create_task(users("ann").move(match_id, "attack 7C"))
                await an_append_waits()

                server.process.send_signal(signal.SIGTERM)

                with refused("SHUTTING_DOWN", "UNAVAILABLE") as caught:
                    await anext(watching)
                assert details_of(caught.value)[1] is not None
            assert await moving == 4
        assert server.process.wait(60) == 0
    assert " ERROR " not in server.log.read_text()


async def test_the_players_of_a_killed_node_stop_counting_as_connected(tmp_path, url):
    async with member_at(tmp_path, url) as (survivor, _):
        with ServerProcess(tmp_path, *LIGHT, "--database-url", url) as doomed:
            async with Users(doomed.address, tmp_path) as users:
                match_id = await table_on(users)
                hers = users("ann").Watch(match_id=match_id)
                await until(lambda: survivor.presence.connected(match_id) == ["ann"])

                doomed.kill()

                await until(lambda: survivor.presence.connected(match_id) == [])
                assert len(survivor.peers) == 0
                hers.cancel()
