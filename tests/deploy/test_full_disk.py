"""A node stays unready until it can append again."""

import asyncio
from contextlib import ExitStack, suppress

import grpc
import pytest

from kozyr.store.write_proofs import prove_room
from tests.support.cluster import member_at, page, table_on, until_health
from tests.support.small_disk import CAN_MOUNT, PostgresOnSmallDisk, SmallDisk

pytestmark = pytest.mark.skipif(not CAN_MOUNT, reason="mounting a small disk takes root on Linux")


@pytest.mark.parametrize("kind", ["postgres", "sqlite"])
async def test_a_full_disk_is_one_outage(tmp_path, kind):
    with ExitStack() as stack:
        if kind == "postgres":
            postgres = stack.enter_context(PostgresOnSmallDisk(fsync="off"))
            disk, url = postgres.disk, postgres.new_database(empty=True)
        else:
            disk = stack.enter_context(SmallDisk(tmp_path / "disk"))
            url = f"sqlite:///{disk.path}/kozyr.db"
        async with member_at(tmp_path, url) as (node, users):
            match_id, store = await table_on(users), node.matches.store
            if kind == "postgres":  # the log has free pages, and the other tables have none
                await store.write(prove_room)
                await store.write(prove_room)
                postgres.sql("VACUUM (TRUNCATE false) entries", url.rpartition("/")[2])
            with disk.full():
                outages = await until_nothing_fits(users, store)
                for _ in range(30):
                    assert (await page(node.http_address, "/readyz")).status_code == 503
                    await asyncio.sleep(0.1)
                assert store.outages == outages

            await until_health(node.grpc_address, node.http_address, ready=True)
            assert await users("ann").move(match_id, "attack 7C") == 4


async def until_nothing_fits(users, store):
    """Reconnecting to SQLite frees its journal, so a first failure may be followed by real room."""
    while True:
        with suppress(grpc.aio.AioRpcError):
            while True:
                await users("shop", "platform").create(
                    labels={str(n): "x" * 250 for n in range(16)}
                )
        if store.database.shared:
            return 1
        await asyncio.sleep(1)
        if not store.available:
            return store.outages
