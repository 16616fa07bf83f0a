"""One reader, from first to last, while everything around it is slow, dies or is restored."""

import asyncio
from collections import defaultdict

import asyncpg

from kozyr.client import AsyncClient
from kozyr.node.process import ServerProcess
from kozyr.store.locks import Lock
from tests.support.cluster import until
from tests.support.platform_calls import kinds
from tests.support.postgres import PostgresServer
from tests.support.servers import eventually, kozyr, token

WRITERS = 8
STORY = ["created", "seat_taken", "seat_taken", "started", "finished"]

# It runs after the rows have their ids, so that other nodes' later ids commit first.
SLOW_COMMITS = """
    CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN PERFORM pg_sleep(0.1); RETURN NULL; END $$;
    CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON outbox INITIALLY DEFERRED
    FOR EACH ROW WHEN (NEW.id % 11 = 0) EXECUTE FUNCTION dawdle()
"""


async def test_a_reader_gets_every_event_once_and_in_order(tmp_path):
    played, events, stopping = [], [], False

    def client(first):
        order = nodes[first:] + nodes[:first]
        addresses = ",".join(node.address for node in order)
        return AsyncClient(addresses, token(tmp_path, "shop", "platform"), patience=150)

    async def write(number):
        async with client(number % 2) as shop:
            while not stopping:
                match_id = (await shop.create({"rules": {"durak": {}}})).match_id
                for player in ("ann", "boris"):
                    await shop.matches.join_match(match_id=match_id, player_id=player)
                await shop.table(match_id, player_id="boris").resign()
                played.append(match_id)

    async def read():
        async with client(0) as shop:
            async for event in shop.feed.subscribe():
                events.append(event)

    async def goes_on():
        enough = len(events) + WRITERS * len(STORY)
        await until(lambda: len(events) >= enough)

    async def both(action):
        await asyncio.gather(*(asyncio.to_thread(action, node) for node in nodes))

    def crash_postgres():
        postgres.stop("immediate")
        postgres.start()

    def dump_and_restore():
        dump = postgres.folder / "dump"
        postgres.run("pg_dump", "-Fc", "-f", dump, url)
        postgres.sql(f"DROP DATABASE {name} WITH (FORCE)")
        postgres.sql(f"CREATE DATABASE {name}")
        postgres.run("pg_restore", "-d", url, dump)

    with PostgresServer(fsync="off") as postgres:
        url = postgres.new_database()
        name = url.rpartition("/")[2]
        nodes = [ServerProcess(tmp_path, "--database-url", url, "--bot-workers", "0") for _ in "ab"]
        with nodes[0], nodes[1]:
            postgres.sql(SLOW_COMMITS, name)
            idle = await asyncpg.connect(url)
            await idle.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT txid_current()")
            async with asyncio.TaskGroup() as tasks:
                reader = tasks.create_task(read())
                writers = [tasks.create_task(write(number)) for number in range(WRITERS)]
                await goes_on()

                nodes[0].kill()
                await goes_on()
                await asyncio.to_thread(nodes[0].start)
                idle.terminate()
                await asyncio.to_thread(crash_postgres)
                await goes_on()

                # The dump is made with events that have not been numbered yet.
                blocker = await asyncpg.connect(url)
                await blocker.execute(
                    "SELECT pg_advisory_lock($1, $2)", int.from_bytes(b"kozy"), Lock.FEED
                )
                await eventually(lambda: blocker.fetchval("SELECT count(*) FROM outbox"))
                await both(ServerProcess.kill)
                await asyncio.to_thread(dump_and_restore)
                blocker.terminate()
                assert int(postgres.sql("SELECT count(*) FROM outbox", name))
                release = "held", "release", "--yes", "--database-url", url, "--data-dir", tmp_path
                assert (await asyncio.to_thread(kozyr, *release)).returncode == 0
                await both(ServerProcess.start)
                await goes_on()

                stopping = True
                await asyncio.gather(*writers)
                await until(lambda: len(events) >= len(played) * len(STORY) + 1)
                reader.cancel()
            async with client(1) as shop:
                stored = [event async for event in shop.feed.subscribe(stop_at_end=True)]
                (stats,) = (await shop.players.get_player(player_id="ann")).player.stats

    assert events == stored
    at = kinds(events).index("restored")
    cursors = [int(event.cursor) for event in events]
    assert cursors == [*range(1, at + 1), *range(cursors[at], cursors[at] + len(events) - at)]
    del events[at]
    by_match = defaultdict(list)
    for event in events:
        by_match[event.match.match_id] += kinds([event])
    assert by_match == dict.fromkeys(played, STORY)
    assert stats.won == len(played)
