"""One connection to Postgres dies, and the database is still there."""

from functools import partial

import asyncpg
import pytest

from kozyr.store.engines.database import ConnectionLost, StoreUnavailable
from kozyr.store.engines.postgres import Postgres
from kozyr.store.shared_values import set_shared_value, shared_value
from tests.support.cluster import member_at, table_on
from tests.support.proxy import SEALED_APPEND, Proxy


async def test_connections_that_are_ended_cut_no_stream_and_fail_no_call(tmp_path, postgres, url):
    async with member_at(tmp_path, url) as (node, users):
        ann, boris, match_id = users("ann"), users("boris"), await table_on(users)
        watching = boris.updates(match_id)
        await anext(watching)
        await ann.ListMatches()

        postgres.sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            f" WHERE datname = '{url.rpartition('/')[2]}'"
        )

        assert await ann.move(match_id, "attack 7C") == 4
        assert (await anext(watching)).version == 4
        assert len((await ann.ListMatches()).matches) == 1
        await ann.SetDisplayName(display_name="Ann")
        assert node.matches.store.outages == 0


@pytest.fixture
async def behind_proxy(tmp_path, postgres, url):
    address = f"127.0.0.1:{postgres.port}"
    with Proxy(address) as proxy:
        async with member_at(tmp_path, url.replace(address, proxy.address)) as member:
            yield proxy, *member


@pytest.mark.parametrize("cut", ["lose_request", "lose_reply"])
async def test_a_move_whose_connection_is_cut_is_committed_once_and_answered(behind_proxy, cut):
    proxy, node, users = behind_proxy
    match_id = await table_on(users)
    watching = users("boris").updates(match_id)
    await anext(watching)
    await users("ann").move(match_id, "attack 7C")
    told = []
    node.matches.commands.on_commit.append(told.append)

    getattr(proxy, cut)(SEALED_APPEND)

    assert await users("boris").move(match_id, "take", request_id="cut-here") == 5
    assert [(await anext(watching)).version for _ in range(2)] == [4, 5]
    assert (proxy.sprung, node.matches.store.outages) == (1, 0)
    assert [version.number for version in told] == [5]


async def test_a_transaction_is_repeated_only_if_it_cannot_have_been_committed(behind_proxy):
    proxy, node, _ = behind_proxy
    store, runs = node.matches.store, []

    def write(connection, cut_at_commit):
        runs.append(cut_at_commit)
        set_shared_value(connection, "marker", "cut-here")
        if cut_at_commit:
            proxy.cut()

    proxy.lose_request(b"cut-here")
    await store.write(partial(write, cut_at_commit=False))
    assert await store.read(partial(shared_value, name="marker")) == "cut-here"

    with pytest.raises(StoreUnavailable):
        await store.write(partial(write, cut_at_commit=True))
    assert (runs, store.outages) == ([False, False, True], 0)


@pytest.mark.parametrize("error", [asyncpg.InternalClientError, asyncpg.InterfaceError])
@pytest.mark.parametrize("way", ["read", "write"])
async def test_a_connection_that_is_ended_as_it_opens_counts_as_lost(url, monkeypatch, error, way):
    """The driver has read the server's last words, and has not yet seen the socket close."""

    async def refuse(*_, **__):
        raise error("cannot switch to state 12; another operation is in progress")

    monkeypatch.setattr(asyncpg.Connection, "fetchval", refuse)
    database = Postgres(url)
    with pytest.raises(ConnectionLost):
        await getattr(database, way)(partial(shared_value, name="marker"))
    await database.close()
