"""Postgres restarts, goes silent, loses its standby and fails over, under a running node."""

import asyncio
from unittest import mock

import pytest

from kozyr.store.engines.database import StoreUnavailable
from kozyr.store.engines.from_url import database_at
from kozyr.store.migrating.migrate import migrate
from kozyr.store.shared_values import public_keys
from tests.support.calls import details_of, refused
from tests.support.cluster import (
    locked_log,
    member_at,
    metrics_of,
    page,
    table_on,
    until,
    until_health,
)
from tests.support.postgres import PostgresServer, url_of_all

IMPATIENT = {"database_timeout_seconds": 6}


@pytest.fixture(scope="module")
def fragile():
    with PostgresServer(fsync="off") as server:
        yield server


def until_ready(node, ready=True):
    return until_health(node.grpc_address, node.http_address, ready)


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_a_node_refuses_as_retryable_during_a_restart_and_recovers(tmp_path, fragile, mode):
    async with member_at(tmp_path, fragile.new_database(empty=True)) as (node, users):
        ann, match_id = users("ann"), await table_on(users)
        watching = users("boris").updates(match_id)
        await anext(watching)

        fragile.stop(mode)

        with refused("STORE_UNAVAILABLE", "UNAVAILABLE"):
            await anext(watching)
        assert await until_ready(node, False) == "the database is away"
        assert (await page(node.http_address, "/healthz")).status_code == 200
        assert (await metrics_of(node.http_address))["kozyr_database_up"] == 0
        for call in (ann.move(match_id, "attack 7C"), ann.look(match_id), ann.create()):
            with refused("STORE_UNAVAILABLE", "UNAVAILABLE") as caught:
                await call
            assert details_of(caught.value)[1] is not None

        fragile.start()

        await until_ready(node)
        assert await ann.move(match_id, "attack 7C") == 4
        assert (await anext(users("boris").updates(match_id, after_version=3))).version == 4


async def test_p1_a_read_that_began_before_an_outage_is_not_believed_after_it(
    tmp_path, fragile, monkeypatch
):
    """A restarted primary shows commits that the standby lacks, so that read is not passed on."""
    async with member_at(tmp_path, fragile.new_database(empty=True)) as (node, _):
        store, let_go = node.matches.store, asyncio.Event()
        read = store.database.read

        async def held_up(query):
            await let_go.wait()
            return await read(query)

        with monkeypatch.context() as patch:
            patch.setattr(store.database, "read", held_up)
            straggler = asyncio.create_task(store.read(public_keys))
            await asyncio.sleep(0)
        fragile.stop()
        await until_ready(node, False)
        fragile.start()
        await until_ready(node)
        let_go.set()

        with pytest.raises(StoreUnavailable):
            await straggler


async def test_p1_a_restart_is_noticed_by_a_node_that_saw_no_connection_fail(tmp_path, fragile):
    database = database_at(fragile.new_database(empty=True), tmp_path)
    await migrate(database)
    fragile.stop()
    fragile.start()

    with pytest.raises(StoreUnavailable, match="restarted"):
        await database.read(public_keys)  # the first read, and so on a new connection

    await database.reconnect()
    assert await database.read(public_keys) == {}
    await database.close()


async def test_a_silent_database_counts_as_away_and_the_move_is_made_once(tmp_path, fragile):
    url = fragile.new_database(empty=True) + "?connect_timeout=600"
    async with member_at(tmp_path, url) as (node, users):
        ann, match_id = users("ann"), await table_on(users)
        database = node.matches.store.database

        with fragile.frozen(), mock.patch.object(database, "patience", 0.5):
            with refused("STORE_UNAVAILABLE"):
                await ann.move(match_id, "attack 7C", request_id="once")
            await until_ready(node, False)
            with refused("STORE_UNAVAILABLE"):
                await ann.look(match_id, timeout=60)

        await until_ready(node)
        assert await ann.move(match_id, "attack 7C", request_id="once") == 4
        assert (await ann.look(match_id)).version == 4


async def test_a_move_that_waits_on_a_lock_is_refused_without_an_outage(tmp_path, url):
    async with member_at(tmp_path, url, server=IMPATIENT) as (node, users):
        ann, match_id = users("ann"), await table_on(users)
        async with locked_log(url):
            with refused("OVERLOADED", "UNAVAILABLE"):
                await ann.move(match_id, "attack 7C")

        assert await ann.move(match_id, "attack 7C") == 4
        assert node.matches.store.outages == 0


async def test_p1_nothing_is_shown_that_the_standby_lacks_and_it_can_take_over(tmp_path):
    with PostgresServer(fsync="off") as primary:
        database = primary.new_database(empty=True).rpartition("/")[2]
        with PostgresServer(standby_of=primary, fsync="off") as standby:
            primary.wait_for_standby()
            url = url_of_all([standby, primary], database) + "?connect_timeout=2"
            async with member_at(tmp_path, url, server=IMPATIENT) as (node, users):
                ann, match_id = users("ann"), await table_on(users)

                standby.stop()
                with refused("STORE_UNAVAILABLE"):
                    await ann.move(match_id, "attack 7C", request_id="first")
                await until_ready(node, False)
                assert primary.sql("SELECT max(version) FROM entries", database) == "3"

                standby.start()
                await until_ready(node)
                assert await ann.move(match_id, "attack 7C", request_id="first") == 4

                store = node.matches.store
                outages = store.outages
                with primary.frozen():
                    await asyncio.to_thread(standby.promote)
                    await until(lambda: store.outages > outages)
                    await until_ready(node)
                    assert await users("boris").move(match_id, "take") == 5
                    assert await ann.move(match_id, "attack 7C", request_id="first") == 4
                assert standby.sql("SELECT max(version) FROM entries", database) == "5"
