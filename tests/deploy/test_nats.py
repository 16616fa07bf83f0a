import asyncio
import gc
import signal
from contextlib import nullcontext

import pytest
import uvloop

from kozyr.runtime.cluster.bus import BusDown
from kozyr.runtime.cluster.nats_bus import NatsBus
from tests.support.cluster import cluster_at, member_at, play_across, table_on, until, until_health
from tests.support.daemons import Nats
from tests.support.postgres import free_port


async def hears_a_move(east, west):
    match_id = await table_on(east.users)
    watching = west.users("boris").updates(match_id)
    await anext(watching)
    await until(lambda: east.node.presence.connected(match_id) == ["boris"])
    await east.users("ann").move(match_id, "attack 7C")
    return (await anext(watching)).version == 4


async def test_wake_ups_and_presence_go_through_nats_alone(no_polling, tmp_path, postgres, nats):
    url = postgres.new_database()
    async with cluster_at(tmp_path, url, server={"nats_url": nats.url}) as pair:
        assert await hears_a_move(*pair)
        notifying = (
            "SELECT count(*) FROM pg_stat_activity WHERE query ~ '^(LISTEN|SELECT pg_notify)' "
            "AND datname = current_database()"
        )
        assert postgres.sql(notifying, url.rpartition("/")[2]) == "0"


async def test_nodes_start_and_serve_while_nats_is_down_and_find_it_later(tmp_path, postgres, nats):
    nats.stop()
    url, settings = postgres.new_database(), {"nats_url": nats.url}
    async with (
        member_at(tmp_path, url, server=settings) as east,
        member_at(tmp_path, url, server=settings) as west,
    ):
        await until_health(east.node.grpc_address, east.node.http_address, ready=True)
        match_id = await table_on(east.users)
        watching = west.users("boris").updates(match_id)
        await anext(watching)
        await east.users("ann").move(match_id, "attack 7C")
        assert (await anext(watching)).version == 4
        assert east.node.presence.connected(match_id) == []

        nats.start()

        await until(lambda: east.node.presence.connected(match_id) == ["boris"])


async def test_wake_ups_come_back_after_a_restart_of_nats(no_polling, tmp_path, postgres, nats):
    async with cluster_at(tmp_path, postgres.new_database(), server={"nats_url": nats.url}) as pair:
        nats.stop()
        await until(lambda: not any(member.node.peers.connected for member in pair))
        nats.start()
        await until(lambda: all(member.node.peers.connected for member in pair))
        assert await hears_a_move(*pair)


async def test_of_several_servers_one_that_is_up_is_used(tmp_path, postgres, nats):
    settings = {"nats_url": f"nats://127.0.0.1:{free_port()},{nats.url}"}
    async with cluster_at(tmp_path, postgres.new_database(), server=settings) as (east, west):
        assert await play_across(east.users, west.users, game="kozel")


async def test_two_deployments_on_one_nats_do_not_hear_each_other(tmp_path, postgres, nats):
    settings = {"nats_url": nats.url}
    async with (
        member_at(tmp_path, postgres.new_database(), server=settings) as (stranger, _),
        cluster_at(tmp_path, postgres.new_database(), server=settings) as pair,
    ):
        assert await hears_a_move(*pair)
        assert stranger.peers.connected
        assert stranger.peers.received == 0


async def test_a_wrong_password_is_logged_and_no_password_is(tmp_path, postgres, caplog):
    url = postgres.new_database()
    with Nats("--user", "kozyr", "--pass", "right-horse") as nats:
        right, wrong = (
            {"nats_url": nats.url.replace("//", f"//kozyr:{password}@")}
            for password in ("right-horse", "wrong-horse")
        )
        async with (
            member_at(tmp_path, url, server=right) as (admitted, _),
            member_at(tmp_path, url, server=wrong),
        ):
            await until(lambda: admitted.peers.connected and "Authorization" in caplog.text)
    assert "horse" not in caplog.text + admitted.peers.bus.name


@pytest.mark.parametrize(
    ("flags", "credentials"),
    [
        (("--user", "a@b", "--pass", "p/w,x%"), "a%40b:p%2Fw%2Cx%25"),
        (("--user", "kozyr", "--pass", "100%41"), "kozyr:100%2541"),
        (("--auth", "to/ken"), "to%2Fken"),
    ],
)
async def test_credentials_are_percent_decoded_and_a_dead_server_is_passed_over(flags, credentials):
    with Nats(*flags) as nats:
        urls = f"nats://127.0.0.1:{free_port()}," + nats.url.replace("//", f"//{credentials}@")
        heard = asyncio.Queue()
        async with NatsBus(urls).connect("topic", heard.put_nowait) as send:
            await send("hello")
            assert await heard.get() == "hello"


@pytest.mark.parametrize("run", [uvloop.run, asyncio.run], ids=["uvloop", "asyncio"])
@pytest.mark.parametrize("keeps_sending", [True, False])
def test_a_reset_with_messages_unsent_leaves_no_error_or_task_behind(nats, run, keeps_sending):
    async def send_into_a_reset():
        async with NatsBus(nats.url).connect("topic", lambda _: None) as send:
            nats.process.send_signal(signal.SIGSTOP)
            await send("unread, so that the server's end is a reset")
            await asyncio.sleep(0.05)
            nats.stop()
            await send("unsent")
            while keeps_sending:
                await asyncio.sleep(0)
                await send("unsent")

    async def main():
        errors = []
        asyncio.get_running_loop().set_exception_handler(lambda _, error: errors.append(error))
        with pytest.raises(BusDown) if keeps_sending else nullcontext():
            await send_into_a_reset()
        await until(lambda: len(asyncio.all_tasks()) == 1)
        gc.collect()
        return errors

    assert run(main()) == []
