"""The nodes that were serving say whether a promoted standby has all that they wrote."""

import asyncio
from contextlib import ExitStack

import pytest

from kozyr.node.joining import restores
from tests.support.calls import refused
from tests.support.cluster import cluster_at, member_at, table_on, until
from tests.support.command_line import operate
from tests.support.platform_calls import feed_of, kinds
from tests.support.postgres import PostgresServer, url_of_all


@pytest.fixture
def servers():
    with ExitStack() as stack:
        primary = stack.enter_context(PostgresServer(fsync="off"))
        standby = stack.enter_context(PostgresServer(standby_of=primary, fsync="off"))
        yield primary, standby, url_of_all([primary, standby], "postgres")


async def fail_over(primary, standby):
    await asyncio.to_thread(primary.stop)
    if not (standby.data / "postmaster.pid").exists():
        await asyncio.to_thread(standby.start)
    await asyncio.to_thread(standby.promote)


async def fall_behind(primary, standby):
    """The standby has all that is committed by now, and nothing later."""
    for wait in (True, False):
        await asyncio.to_thread(primary.wait_for_standby, wait)
        await asyncio.to_thread(primary.sql, f"CREATE TABLE other_{wait} ()")
    await asyncio.to_thread(standby.stop, "fast")


async def until_back(*nodes):
    await until(lambda: all(n.matches.store.outages and n.matches.store.available for n in nodes))


async def test_a_synchronous_standby_takes_over_with_no_match_held(tmp_path, servers):
    primary, standby, url = servers
    primary.wait_for_standby()
    async with cluster_at(tmp_path, url) as (first, second):
        match_id = await table_on(first.users)
        await fail_over(primary, standby)
        await until_back(first.node, second.node)
        assert await second.users("ann").move(match_id, "attack 7C") == 4
    async with member_at(tmp_path, url) as (_, users):
        assert await users("boris").move(match_id, "take") == 5
        assert "restored" not in kinds(await feed_of(users("shop", "platform")))


async def test_a_standby_that_was_behind_is_found_out_by_every_node(tmp_path, servers):
    primary, standby, url = servers
    async with cluster_at(tmp_path, url) as members:
        match_id = await table_on(members[0].users)
        await fall_behind(primary, standby)
        await members[1].users("ann").move(match_id, "attack 7C")
        await fail_over(primary, standby)
        await until_back(*(member.node for member in members))

        for _, users in members:
            with refused("MATCH_HELD"):
                await users("ann").move(match_id, "attack 7D")
        assert kinds(await feed_of(users("shop", "platform"))).count("restored") == 1
        assert (await operate(tmp_path, url, "held", "release", "--yes")).exit_code == 1


async def test_a_promotion_that_no_node_has_seen_holds_the_matches(tmp_path, servers, monkeypatch):
    monkeypatch.setattr(restores, "WAIT_FOR_ANY_SECONDS", 1)
    primary, standby, url = servers
    async with member_at(tmp_path, url) as (_, users):
        match_id = await table_on(users)
        await fall_behind(primary, standby)
        await users("ann").move(match_id, "resign")
    for file in tmp_path.glob("last-writes-*"):  # as in a container without a data folder
        file.unlink()
    await fail_over(primary, standby)

    async with member_at(tmp_path, url) as (_, users):
        with refused("MATCH_HELD"):
            await users("boris").move(match_id, "resign")


async def test_a_lost_heartbeat_is_noticed_though_no_connection_fails(tmp_path, url, postgres):
    """That is all that a node sees of a failover behind a pooler."""
    async with member_at(tmp_path, url) as (node, users):
        match_id = await table_on(users)
        while not node.matches.store.outages:  # a heartbeat under way may undo it
            await asyncio.to_thread(postgres.sql, "DELETE FROM uptime", url.rpartition("/")[2])
            await asyncio.sleep(0.6)
        await until_back(node)
        with refused("MATCH_HELD"):
            await users("ann").move(match_id, "attack 7C")
