"""One node of the previous release beside one of this, as docs/guides/upgrading.md describes."""

import asyncio
from typing import NamedTuple

import click
import pytest

from kozyr.node.process import ServerProcess
from kozyr.v1.match_pb2 import ENDING_FORFEITED
from tests.support.calls import Users, refused
from tests.support.cluster import play_across, table_on
from tests.support.servers import eventually, kozyr
from tests.upgrade.release import QUICK_BOTS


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


async def test_the_old_node_drops_a_new_setting_without_a_word(mixed):
    match = await mixed.old("ann").create("durak", {"no_draws": True}, unrated=True)
    assert not match.settings.rules.durak.no_draws
    assert not match.settings.unrated


async def test_the_old_node_refuses_a_match_with_a_new_house_rule(mixed):
    match = await mixed.new("ann").create("durak", {"no_draws": True})
    with refused("RULES_TOO_NEW"):
        await mixed.old("ann").JoinMatch(match_id=match.match_id)
    await mixed.new("ann").JoinMatch(match_id=match.match_id)


async def test_the_old_node_misjudges_a_match_with_another_new_setting(mixed):
    """It knows the rules version and not the setting. The manual warns of this."""
    match_id = (await mixed.new("ann").create(unrated=True)).match_id
    for name in ("ann", "boris"):
        await mixed.old(name).JoinMatch(match_id=match_id)

    assert (await mixed.new("ann").GetMatch(match_id=match_id)).match.rated
    assert f"{match_id} damaged" in kozyr("audit", *mixed.where).stdout


async def test_the_old_node_cannot_read_a_sealed_match(mixed):
    assert kozyr("sealing", "on", *mixed.where).returncode == 0

    async def a_sealed_match():
        match = await mixed.new("ann").create()
        return "Under way, sealed" in kozyr("sealing", "status", *mixed.where).stdout and match

    match = await eventually(a_sealed_match)
    with refused("MATCH_DAMAGED"):
        await mixed.old("ann").JoinMatch(match_id=match.match_id)
    await mixed.new("ann").JoinMatch(match_id=match.match_id)


async def test_the_old_node_cannot_start_again(mixed):
    assert mixed.old_process.stop() == 0
    with pytest.raises(click.ClickException, match="schema"):
        mixed.old_process.start()
    assert await mixed.new("ann").move(mixed.begun_on_old, "attack 7C") == 4
