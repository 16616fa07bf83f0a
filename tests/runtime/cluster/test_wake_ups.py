import asyncio
import json
from functools import partial

from kozyr.store.shared_values import shared_value
from kozyr.v1.match_service_pb2 import SessionRequest
from tests.support.calls import move
from tests.support.cluster import cluster_at, member_at, play_across, table_on, until


async def test_a_move_on_one_node_wakes_a_watcher_on_another(no_polling, pair):
    east, west = pair
    match_id = await table_on(east.users)
    watching = west.users("boris").updates(match_id)
    assert (await anext(watching)).version == 3
    await until(lambda: west.node.matches.cache.get(match_id).watchers)

    await east.users("ann").move(match_id, "attack 7C")

    assert (await anext(watching)).version == 4


async def test_a_lost_wake_up_only_delays_an_update(pair):
    east, west = pair
    match_id = await table_on(east.users)
    watching = west.users("boris").updates(match_id)
    await anext(watching)
    east.node.matches.commands.on_commit.clear()

    await east.users("ann").move(match_id, "attack 7C")
    await east.users("boris").move(match_id, "take")

    assert [(await anext(watching)).version for _ in range(2)] == [4, 5]


async def test_wake_ups_come_back_after_their_connection_is_cut(
    no_polling, pair, postgres, url, caplog
):
    caplog.set_level("INFO", "kozyr")
    east, west = pair
    match_id = await table_on(east.users)
    watching = west.users("boris").updates(match_id)
    await anext(watching)
    cut = postgres.sql(
        "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity "
        f"WHERE datname = '{url.rpartition('/')[2]}' AND query LIKE 'SELECT pg_notify%'"
    )
    assert cut == "2"
    await until(lambda: caplog.text.count("Wake-ups through LISTEN/NOTIFY are back") >= 2)

    await east.users("ann").move(match_id, "attack 7C")

    assert (await anext(watching)).version == 4
    assert east.node.matches.store.outages == 0


async def test_a_node_that_is_alone_sends_nothing_but_beats(tmp_path, url):
    async with member_at(tmp_path, url) as (node, users):
        kinds = []
        topic = await topic_of(node)
        async with node.peers.bus.connect(topic, lambda text: kinds.append(text.split()[2])):
            await play_across(users, users)
            heard = len(kinds)
            await until(lambda: len(kinds) > heard)

    assert set(kinds) == {"beat"}


async def test_wake_ups_that_come_together_share_a_message(pair):
    east, west = pair
    tables = [await table_on(east.users) for _ in range(10)]
    watches = [west.users("boris").updates(table) for table in tables]
    await asyncio.gather(*map(anext, watches))
    await until(lambda: all(east.node.presence.connected(table) for table in tables))
    batches = []

    def overhear(text):
        _, _, kind, content = text.split(" ", 3)
        if kind == "entries":
            batches.append(json.loads(content))

    async with east.node.peers.bus.connect(
        await topic_of(east.node), overhear, west.node.peers.node
    ):
        ann = east.users("ann")
        session = ann.Session()
        plays = [{"play": {"match_id": table, "move": move("attack 7C")}} for table in tables]
        await session.write(SessionRequest(commands=plays))
        await until(lambda: {table for batch in batches for table in batch} >= set(tables))
        session.cancel()

    assert len(batches) < len(tables)


async def test_wake_ups_reach_only_the_nodes_that_watch(no_polling, tmp_path, url):
    async with cluster_at(tmp_path, url, size=3) as (east, west, idle):
        match_id, topic, heard = await table_on(east.users), await topic_of(east.node), []

        def beats_of_east():
            return sum(f"{east.node.peers.node} " in text and " beat " in text for text in heard)

        async with idle.node.peers.bus.connect(topic, heard.append, idle.node.peers.node):
            await until(lambda: beats_of_east() > 2)  # by now all have answered the roll calls
            heard.clear()
            spectating = west.users("vera").updates(match_id)
            await anext(spectating)

            await east.users("ann").move(match_id, "attack 7C")
            await east.users("boris").move(match_id, "take")

            assert [(await anext(spectating)).version for _ in range(2)] == [4, 5]
            beats = beats_of_east()
            await until(lambda: beats_of_east() > beats)
        assert not [text for text in heard if " moved " in text or " entries " in text]


async def test_nonsense_on_the_bus_does_no_harm(no_polling, pair, caplog):
    east, west = pair
    match_id = await table_on(east.users)
    watching = west.users("boris").updates(match_id)
    await anext(watching)
    await until(lambda: west.node.matches.cache.get(match_id).watchers)

    async with east.node.peers.bus.connect(await topic_of(east.node), lambda _: None) as send:
        for text in ("", "hello", "a b c d", "x 1 moved [", "x 2 moved 7", "x 3 newer-kind {}"):
            await send(text)
        await send(f'x 4 moved {{"{match_id}": 999}}')
        for entry in (7, [4], ["4", "", "", ""], [4, [], "", ""], [4, "", "a", "é"]):
            await send(
                f"x 0 entries {json.dumps({match_id: [entry], 'x': entry})}", west.node.peers.node
            )
    await east.users("ann").move(match_id, "attack 7C")

    assert (await anext(watching)).version == 4
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def topic_of(node):
    return "kozyr." + await node.matches.store.read(partial(shared_value, name="cluster_id"))
