"""Nodes of 0.1.0 must be stopped for an upgrade, and what they did beside 0.2.0 is put right."""

import asyncio
import signal
from contextlib import ExitStack

import asyncpg
import click
import pytest

from kozyr.node.process import ServerProcess
from tests.support.calls import Users
from tests.support.cluster import member_at
from tests.support.daemons import Nats, PgBouncer
from tests.support.platform_calls import beat
from tests.support.servers import eventually, kozyr
from tests.upgrade.roles import Roles

REFUSAL = "Nodes of Kozyr 0.1.0 are serving"


@pytest.mark.parametrize("beside", ["nothing", "0.2.0"])
@pytest.mark.parametrize("pooled", [False, True], ids=["directly", "behind PgBouncer"])
def test_migrate_refuses_until_they_have_stopped(
    first, previous, postgres, tmp_path, beside, pooled
):
    roles = Roles.on_new_database(postgres)
    as_owner = "--data-dir", tmp_path, "--database-url", roles.owner_url
    assert first.kozyr("migrate", *as_owner).returncode == 0
    roles.grant(first.checkout)
    with ExitStack() as stack:
        as_node, migrate = ("--database-url", roles.node_url), ("migrate", *as_owner)
        if pooled:
            bouncer = stack.enter_context(PgBouncer(postgres, 10, users=[roles.owner, roles.node]))
            nats = "--nats-url", stack.enter_context(Nats()).url
            as_node = "--database-url", bouncer.url(roles.node_url), "--pgbouncer", *nats
            migrate = "migrate", "--database-url", bouncer.url(roles.owner_url), "--pgbouncer"
        oldest = stack.enter_context(first.server(tmp_path, *as_node))
        if beside == "0.2.0":
            assert previous.kozyr("migrate", *as_owner).returncode == 0
            roles.grant(previous.checkout)
            for _ in range(2):
                stack.enter_context(previous.server(tmp_path, *as_node))

        refused = kozyr(*migrate)

        assert (refused.returncode, REFUSAL in refused.stderr) == (1, True), refused.stderr
        with pytest.raises(click.ClickException, match="Run: kozyr migrate"):
            ServerProcess(tmp_path, *as_node).start()
        oldest.stop()
        done = kozyr(*migrate)
        assert "Migrated from" in done.stdout, done.stderr


def test_on_sqlite_too(first, tmp_path):
    with first.server(tmp_path):
        assert "Another server is using" in kozyr("migrate", "--data-dir", tmp_path).stderr
    assert "Migrated from 0002" in kozyr("migrate", "--data-dir", tmp_path).stdout


@pytest.mark.empty_database
async def test_the_counts_that_they_left_wrong_are_put_right(first, previous, tmp_path, url):
    async def standings():
        connection = await asyncpg.connect(url)
        try:
            return sorted(map(tuple, await connection.fetch("SELECT * FROM standings")))
        finally:
            await connection.close()

    async def wins(users):
        board = await users("ann").ListLeaderboard(game="durak", season="")
        return {each.player_id: each.stats.won for each in board.entries}

    database = "--database-url", url
    where = "--data-dir", tmp_path, *database
    with first.server(tmp_path, *database) as oldest:
        assert previous.kozyr("migrate", *where).returncode == 0
        async with Users(oldest.address, tmp_path) as users:
            ann, boris, shop = users("ann"), users("boris"), users("shop", "platform")
            won = [await beat(ann, boris, shop) for _ in range(6)]
            await users("ann").ListLeaderboard(game="durak")

            oldest.process.send_signal(signal.SIGSTOP)  # so that the other node folds these
            try:
                with previous.server(tmp_path, *database) as node:
                    async with Users(node.address, tmp_path) as on_next:
                        platform = on_next("shop", "platform")
                        await platform.VoidMatch(match_id=won[0], reason="cheating")
                        await platform.SetTenantPolicy(policy={"season": "spring"})
                        in_spring = await beat(on_next("ann"), on_next("vera"), platform)
                        await on_next("ann").ListLeaderboard(game="durak")
            finally:
                oldest.process.send_signal(signal.SIGCONT)
            await shop.VoidMatch(match_id=in_spring, reason="cheating")
            await users("ann").ListLeaderboard(game="durak")
    assert any(count < 0 for row in await standings() for count in row[-2:])

    with previous.server(tmp_path, *database) as node:
        assert (await asyncio.to_thread(kozyr, "migrate", *where)).returncode == 0
        async with Users(node.address, tmp_path) as users:
            assert await wins(users) == {"ann": 5, "boris": 0}
    async with member_at(tmp_path, url) as (_, users):  # which rates again what followed the voids

        async def is_settled():
            return not (await users("ann").ListHistory()).rerating

        await eventually(is_settled)
    migrated = await standings()
    assert kozyr("rebuild", *where).returncode == 0
    assert migrated == await standings()
