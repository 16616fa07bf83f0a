"""One node of the previous release beside one of this, as docs/guides/upgrading.md describes."""

import asyncio
import re
import signal
from pathlib import Path
from typing import NamedTuple

import click
import pytest

from kozyr.node.process import ServerProcess
from kozyr.store.levels import LEVEL
from kozyr.v1.match_pb2 import CAUSE_HOST_LEFT, ENDING_FORFEITED
from kozyr.v1.signal_pb2 import EMOTE_HELLO
from tests.support.backup_locks import dump_under_way
from tests.support.calls import Users, refused
from tests.support.cluster import member_at, play_across, table_on, until
from tests.support.command_line import spawn
from tests.support.servers import eventually, kozyr
from tests.upgrade.release import QUICK_BOTS
from tests.upgrade.roles import Roles

pytestmark = pytest.mark.empty_database


class Cluster(NamedTuple):
    old: Users
    new: Users
    old_process: ServerProcess
    begun_on_old: str  # a match from before the migration
    where: tuple


@pytest.fixture
async def mixed(previous, tmp_path, url):
    database = "--database-url", url
    with previous.server(tmp_path, *database) as old_process:
        async with Users(old_process.address, tmp_path) as old:
            begun, where = await table_on(old), ("--data-dir", tmp_path, *database)
            assert kozyr("migrate", *where).returncode == 0
            with ServerProcess(tmp_path, *QUICK_BOTS, *database) as new_process:
                async with Users(new_process.address, tmp_path) as new:
                    yield Cluster(old, new, old_process, begun, where)
    assert "ERROR" not in new_process.log.read_text().upper()


async def feed_of(users):
    batches = users("shop", "platform").Subscribe(stop_at_end=True)
    return [(e.cursor, e.type, e.match.match_id) async for batch in batches for e in batch.events]


async def ratings_of(users):
    board = await users("ann").ListLeaderboard(game="durak")
    return [(each.player_id, each.stats.rating, each.stats.played) for each in board.entries]


async def test_both_serve_the_same_matches_feed_and_ratings(mixed):
    old, new = mixed.old, mixed.new
    assert await new("ann").move(mixed.begun_on_old, "attack 7C", request_id="r") == 4
    assert await old("ann").move(mixed.begun_on_old, "attack 7C", request_id="r") == 4
    assert await old("boris").move(mixed.begun_on_old, "beat 7C 8C") == 5
    played = [*await play_across(old, new, 2), *await play_across(new, old, 2)]

    feed, ratings = await feed_of(new), await ratings_of(new)
    assert sorted(match for _, kind, match in feed if kind.endswith("finished")) == sorted(played)
    assert len(ratings) == 2
    assert (await feed_of(old), await ratings_of(old)) == (feed, ratings)
    assert kozyr("audit", *mixed.where).returncode == 0
    assert kozyr("rebuild", *mixed.where).returncode == 0
    assert await ratings_of(new) == ratings
    assert "ERROR" not in mixed.old_process.log.read_text().upper()


async def test_wake_ups_and_signals_pass_between_them(no_polling, previous, tmp_path, url):
    with previous.server(tmp_path, "--database-url", url) as process:
        assert kozyr("migrate", "--data-dir", tmp_path, "--database-url", url).returncode == 0
        async with Users(process.address, tmp_path) as old, member_at(tmp_path, url) as (_, new):
            match_id = await table_on(old)
            watches = [
                each.Watch(match_id=match_id, signals=True) for each in (old("ann"), new("boris"))
            ]

            async def both_get(is_it):
                for watch in watches:
                    while not is_it(await watch.read()):
                        pass

            await both_get(lambda response: len(response.presence.player_ids) == 2)
            await old("ann").SendSignal(match_id=match_id, emote=EMOTE_HELLO)
            await both_get(lambda response: response.signal.player_id == "ann")
            await new("boris").SendSignal(match_id=match_id, emote=EMOTE_HELLO)
            await both_get(lambda response: response.signal.player_id == "boris")
            await old("ann").move(match_id, "attack 7C")
            await both_get(lambda response: response.update.version == 4)
            await new("boris").move(match_id, "take")
            await both_get(lambda response: response.update.version == 5)


async def test_quick_match_and_clocks_work_across_them(mixed):
    async def queue(player):
        news = [each async for each in player.QuickMatch(rules={"durak": {}})]
        return news[-1].match.match_id

    hers, his = await asyncio.gather(queue(mixed.old("vera")), queue(mixed.new("gleb")))
    assert hers == his != ""

    clock = {"move_time": {"seconds": 1}, "on_timeout": "ON_TIMEOUT_FORFEIT"}
    timed = await table_on(mixed.new, clock=clock)
    seen = [update async for update in mixed.old("boris").updates(timed)]
    assert seen[-1].match.result.ending == ENDING_FORFEITED


async def test_a_decline_is_new_and_waits_for_the_level_but_the_old_node_s_is_read(mixed):
    seats = [{}, {"player_id": "boris"}]
    match_id = (await mixed.new("ann").create(seats=seats)).match_id
    with refused("UPGRADE_IN_PROGRESS"):
        await mixed.new("boris").LeaveMatch(match_id=match_id)

    await mixed.old("boris").LeaveMatch(match_id=match_id)
    await mixed.old("ann").JoinMatch(match_id=match_id)
    await mixed.old("ann").LeaveMatch(match_id=match_id)

    closed = (await mixed.new("ann").GetMatch(match_id=match_id)).match.result
    assert (closed.cause, closed.player_ids) == (CAUSE_HOST_LEFT, ["ann"])
    assert kozyr("audit", *mixed.where).returncode == 0


async def test_the_level_waits_for_the_old_node_and_then_shuts_it_out(mixed, postgres, url):
    def level():
        query = "SELECT value FROM facts WHERE name = 'feature_level'"
        return int(postgres.sql(query, url.rpartition("/")[2]))

    await play_across(mixed.old, mixed.new)
    assert level() == LEVEL - 1

    mixed.old_process.process.send_signal(signal.SIGSTOP)
    try:
        await eventually(lambda: asyncio.to_thread(lambda: level() == LEVEL))
    finally:
        mixed.old_process.process.send_signal(signal.SIGCONT)

    await until(lambda: "Upgrade this node" in mixed.old_process.log.read_text())
    with refused("STORE_UNAVAILABLE"):
        await mixed.old("ann").move(mixed.begun_on_old, "attack 7C")
    assert await mixed.new("ann").move(mixed.begun_on_old, "attack 7C") == 4


async def test_the_old_node_needs_no_new_grant(previous, postgres, tmp_path):
    roles = Roles.on_new_database(postgres)
    as_owner = "--data-dir", tmp_path, "--database-url", roles.owner_url
    as_node = "--database-url", roles.node_url
    assert previous.kozyr("migrate", *as_owner).returncode == 0
    roles.grant(previous.checkout)
    with previous.server(tmp_path, *as_node) as old_process:
        async with Users(old_process.address, tmp_path) as old:
            await play_across(old, old)
            assert kozyr("migrate", *as_owner).returncode == 0
            await play_across(old, old)

            roles.grant(Path(__file__).parents[2])
            with ServerProcess(tmp_path, *as_node) as new_process:
                async with Users(new_process.address, tmp_path) as new:
                    await play_across(old, new)
    for process in (old_process, new_process):
        assert not re.search("ERROR|denied", process.log.read_text())


async def test_the_old_node_plays_on_while_the_migration_waits_for_a_backup(
    previous, tmp_path, url
):
    with previous.server(tmp_path, "--database-url", url) as process:
        async with Users(process.address, tmp_path) as old, dump_under_way(url) as dump:
            with spawn("migrate", "--database-url", url) as migrator:
                try:
                    assert "pg_dump" in await asyncio.to_thread(migrator.stderr.readline)
                    await play_across(old, old, 2)
                    await old.nobody().SignInAsGuest()
                    assert migrator.poll() is None
                finally:
                    await dump.close()
                assert await asyncio.to_thread(migrator.wait) == 0
    assert not re.search("ERROR|WARNING", process.log.read_text())


async def test_the_old_node_cannot_start_again(mixed):
    assert mixed.old_process.stop() == 0
    with pytest.raises(click.ClickException, match="schema"):
        mixed.old_process.start()
    assert await mixed.new("ann").move(mixed.begun_on_old, "attack 7C") == 4
