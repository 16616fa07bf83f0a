"""deploy/haproxy.cfg in the real HAProxy, in front of two nodes."""

import asyncio
import random
import signal
from contextlib import AsyncExitStack, ExitStack, aclosing
from functools import partial

import httpx
import pytest

from kozyr.client import AsyncClient, legal_moves
from kozyr.node.process import ServerProcess
from kozyr.v1.match_pb2 import ENDING_PLAYED_OUT
from tests.support.calls import Users
from tests.support.cluster import metrics_of, page, play_across, table_on
from tests.support.daemons import HaProxy
from tests.support.servers import eventually, token
from tests.support.sessions import PATH, OverWebSocket, websocket_to


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    flags = "--database-url", postgres.new_database(), "--drain-seconds", "3", "--bot-workers", "0"
    with ExitStack() as stack:
        nodes = [stack.enter_context(ServerProcess(folder, *flags)) for _ in range(2)]
        yield stack.enter_context(HaProxy(nodes)), nodes


@pytest.fixture
async def users(site):
    proxy, nodes = site
    async with Users(proxy.address, nodes[0].data_dir) as callers:
        yield callers


async def reads_served(nodes):
    counts = [await metrics_of(node.http_address) for node in nodes]
    return [count.get("kozyr_calls_total{GetMatch,OK}", 0) for count in counts]


async def test_a_match_stays_on_one_node_by_either_protocol_and_matches_are_spread(site, users):
    proxy, nodes = site
    homes = set()
    bearer = f"Bearer {token(nodes[0].data_dir, 'ann')}"
    async with httpx.AsyncClient(trust_env=False, timeout=60) as web:
        while len(homes) < 2:
            match_id, ann = await table_on(users), users("ann")
            ann.metadata.append(("kozyr-match-id", match_id))
            before = await reads_served(nodes)
            for _ in range(4):
                await ann.look(match_id)
                await web.post(
                    f"http://{proxy.http_address}/kozyr.v1.MatchService/GetMatch",
                    json={"matchId": match_id},
                    headers={"authorization": bearer, "kozyr-match-id": match_id},
                )
            served = [
                now - then for now, then in zip(await reads_served(nodes), before, strict=True)
            ]
            assert sorted(served) == [0, 8]
            homes.add(served.index(8))


async def test_a_tables_websockets_meet_on_one_node(site, users):
    proxy, nodes = site
    match_id, bearer = await table_on(users), token(nodes[0].data_dir, "ann")
    async with AsyncExitStack() as stack:
        for _ in range(6):
            opening = websocket_to(
                proxy.http_address, bearer=bearer, path=f"{PATH}?match={match_id}"
            )
            session = OverWebSocket(await stack.enter_async_context(opening))
            await session.send({"watch": {"match_id": match_id}})
            await session.reply("update")
        streams = [(await metrics_of(node.http_address))["kozyr_streams"] for node in nodes]
    assert sorted(streams) == [0, 12]


async def test_whole_matches_play_through_it_without_the_header(users):
    assert len(await play_across(users, users, matches=2)) == 2


async def test_it_serves_the_web_table_and_hides_the_metrics(site):
    proxy, _ = site
    assert "<html" in (await page(proxy.http_address, "/")).text
    for path in ("/metrics", "/%6detrics"):
        assert (await page(proxy.http_address, path)).status_code == 404


async def test_a_rolling_restart_shows_players_no_error_and_no_gap(site):
    proxy, nodes = site
    restarted = asyncio.Event()

    async def play(table, choose):
        versions = []
        async for update in table.watch(after_version=0):
            versions.append(update.version)
            if table.is_turn(update):
                await table.try_play(choose.choice(legal_moves(update.legal)))
                await asyncio.sleep(0 if restarted.is_set() else 0.1)  # the match outlasts a node
        assert versions == list(range(1, len(versions) + 1))
        assert table.match.result.ending == ENDING_PLAYED_OUT

    async def keep_playing(seed):
        ann, boris = (token(nodes[0].data_dir, name) for name in ("ann", "boris"))
        async with (
            AsyncClient(proxy.address, ann) as hers,
            AsyncClient(proxy.address, boris, session=True) as his,
        ):
            while not restarted.is_set():
                match = await hers.create({"rules": {"durak": {}}})
                tables = [await client.join(match.match_id) for client in (hers, his)]
                await asyncio.gather(*(play(table, random.Random(seed)) for table in tables))

    async def has_moves(node):
        return (await metrics_of(node.http_address)).get("kozyr_entries_total{play}")

    async with asyncio.TaskGroup() as players:
        for seed in range(6):
            players.create_task(keep_playing(seed))
        for node in nodes:
            await eventually(partial(has_moves, node))
            assert await asyncio.to_thread(node.stop) == 0
            await asyncio.to_thread(node.start)
        await eventually(partial(has_moves, nodes[-1]))
        restarted.set()

    assert not any(" ERROR " in node.log.read_text() for node in nodes)


@pytest.mark.parametrize("session", [False, True], ids=["calls", "session"])
async def test_watches_leave_a_frozen_node_though_the_proxy_stays_alive(site, session):
    proxy, nodes = site
    bearer = token(nodes[0].data_dir, "ann")

    async def streams_on(node):
        return (await metrics_of(node.http_address))["kozyr_streams"]

    async def is_idle():
        return not any([await streams_on(node) for node in nodes])

    await eventually(is_idle)
    async with AsyncClient(proxy.address, bearer, session=session) as ann:
        match_id = (await ann.create({"rules": {"durak": {}}})).match_id
        async with aclosing(ann.table(match_id).watch()) as updates:
            await anext(updates)
            frozen, other = nodes if await streams_on(nodes[0]) else nodes[::-1]
            frozen.process.send_signal(signal.SIGSTOP)
            try:
                async with AsyncClient(other.address, bearer) as direct, asyncio.timeout(60):
                    await direct.matches.add_bot(match_id=match_id)
                    assert (await anext(updates)).version == 2
            finally:
                frozen.process.send_signal(signal.SIGCONT)


async def test_a_node_that_drains_gets_no_new_calls_and_keeps_its_open_ones(site):
    proxy, nodes = site
    bearer = token(nodes[0].data_dir, "ann")
    async with websocket_to(proxy.http_address, bearer=bearer) as socket:
        await socket.recv()
        stopping = asyncio.gather(*(asyncio.to_thread(node.stop) for node in nodes))
        try:

            async def is_turned_away():
                return (await page(proxy.http_address, "/healthz")).status_code == 503

            await eventually(is_turned_away)
            await socket.wait_closed()
            assert socket.close_code == 1012  # the node's own goodbye
        finally:
            await stopping
            for node in nodes:
                await asyncio.to_thread(node.start)
