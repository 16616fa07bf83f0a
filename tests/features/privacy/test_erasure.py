"""After an erasure the id is only in the log, the feed, a sanction or a report."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from kozyr.features.privacy import erasing
from kozyr.features.ratings import rerating
from kozyr.features.ratings.folding import rebuild_standings
from kozyr.match.times import SECOND
from kozyr.match.views.pseudonyms import PSEUDONYM
from kozyr.store.engines.database import StoreBusy
from tests.support.busy_player import lead_a_busy_life
from tests.support.calls import refused
from tests.support.platform_calls import (
    beat,
    feed_of,
    ids_in,
    names_in,
    on_sqlite,
    resign,
    stats_of,
)
from tests.support.servers import eventually

pytestmark = pytest.mark.two_nodes


async def tables_naming(player, keeper, request):
    """Found by searching a dump, in which bytes are written as hex."""
    if keeper.url:
        dump = await asyncio.to_thread(
            request.getfixturevalue("postgres").run, "pg_dump", "--inserts", keeper.url
        )
    else:
        with closing(sqlite3.connect(keeper.folder / "kozyr.db")) as database:
            dump = "\n".join(database.iterdump())
    rows = dump.lower().split("insert into ")[1:]
    named = (row for row in rows if player in row or player.encode().hex() in row)
    return {row.partition(" ")[0].strip('"').removeprefix("public.") for row in named}


@pytest.mark.parametrize("is_guest", [False, True])
async def test_a_dump_has_the_id_only_where_it_must(
    users, boris, vera, shop, clock, keeper, request, is_guest
):
    player = users("zinaida")
    if is_guest:
        credentials = (await users.nobody().SignInAsGuest()).credentials
        player = users.nobody(credentials.access_token)
        player.name = credentials.player_id
        await users("gleb").BlockPlayer(blocked_player_id=player.name)
    staked, running = await lead_a_busy_life(player, boris, vera, shop, clock)
    await keeper.nodes[0].journal.write()
    derived = {
        "matches",
        "tags",
        "players",
        "standings",
        "history",
        "match_incidents",
        "granted_entries",
    }
    assert await tables_naming(player.name, keeper, request) >= derived

    await shop.ErasePlayer(player_id=player.name)
    await resign(vera, running)
    assert player.name not in str(await shop.VoidMatch(match_id=staked, reason="Collusion"))
    assert [seat.hold_id for seat in (await feed_of(shop))[-1].match.seats] == [
        "hold #0",
        "hold #1",
    ]

    soon_gone = {"player_signals", "tickets"}
    assert await tables_naming(player.name, keeper, request) <= {"entries", "feed", *soon_gone}
    await keeper.days_pass(1)

    async def are_gone():
        clock.advance(60 * SECOND)
        return not any([await keeper.count(table) for table in soon_gone])

    await eventually(are_gone)
    assert (await keeper.command("audit")).exit_code == 0
    if keeper.url:
        for table in ("matches", "tags", "history"):
            await keeper.sql(f"DELETE FROM {table}")
        assert (await keeper.command("rebuild")).exit_code == 0
    assert await tables_naming(player.name, keeper, request) <= {"entries", "feed"}

    async def all_are_over():
        await keeper.nodes[0].deadlines.sweep()
        return not (await shop.ListOpenTables()).matches and await feed_of(shop)

    await eventually(all_are_over)
    await shop.SetTenantPolicy(policy={"retention": {"matches": {"seconds": 2 * 86400}}})
    await keeper.days_pass(3)
    await keeper.run()
    assert not await tables_naming(player.name, keeper, request)
    assert not await keeper.count("erasures")


async def test_only_the_other_players_and_an_auditor_can_open_the_match(
    ann, boris, vera, shop, users, clock
):
    match_id = await beat(ann, boris, shop)
    await ann.ErasePlayer()
    clock.advance(SECOND)

    for read in (
        lambda user: user.GetMatch(match_id=match_id),
        lambda user: user.Watch(match_id=match_id).read(),
        lambda user: user.export(match_id),
        lambda user: user.ListEntries(match_id=match_id),
        lambda user: user.GetReceipt(match_id=match_id),
    ):
        for stranger in (vera, shop, ann):
            with refused("MATCH_PRIVATE"):
                await read(stranger)
        for rightful in (boris, users("inspector", "auditor")):
            await read(rightful)
    with refused("MATCH_PRIVATE"):
        await shop.ListIncidents(match_id=match_id)
    with refused("PLAYER_UNAVAILABLE"):
        await boris.Rematch(match_id=match_id)
    assert not (await shop.ListMatchLogs(match_ids=[match_id])).logs
    (item,) = (await boris.ListHistory()).matches
    pseudonym, other = names_in(item.match)
    assert (pseudonym.startswith(PSEUDONYM), other) == (True, "boris")
    with refused("TOKEN_INVALID"):
        await users(pseudonym).ListHistory()
    assert not (await vera.GetPlayer(player_id=pseudonym)).player.stats


async def test_others_keep_their_ratings_and_the_id_begins_afresh(
    ann, boris, vera, shop, keeper, clock
):
    async def ratings():
        await feed_of(shop)
        await rerating.catch_up(keeper.nodes[0].matches.store)
        return [await stats_of(player) for player in (ann, boris, vera)]

    first = await beat(vera, boris, shop)
    await beat(ann, boris, shop)
    await beat(vera, ann, shop)
    before = await ratings()
    for _ in range(2):
        await ann.ErasePlayer()
    assert await ratings() == [None, *before[1:]]
    assert [event.type for event in await feed_of(shop)].count("kozyr.player.erased") == 1

    clock.advance(SECOND)
    new = await beat(ann, boris, shop)
    await shop.VoidMatch(match_id=first, reason="Collusion")
    live = await ratings()
    async with keeper.database() as database:
        await rebuild_standings(database)

    assert await ratings() == live
    assert live[0].played == 1
    assert ids_in(await vera.ListMatches(player_ids=["ann"])) == [new]
    assert await vera.export(new)


@on_sqlite
async def test_a_suspension_outlasts_an_erasure(ann, shop):
    await shop.SuspendPlayer(player_id="ann", reason="Fraud")
    await shop.ErasePlayer(player_id="ann")
    with refused("PLAYER_SUSPENDED"):
        await ann.create()


@on_sqlite
async def test_an_erasure_that_was_cut_short_is_finished(
    users, boris, shop, clock, keeper, request, monkeypatch
):
    await beat(users("zinaida"), boris, shop)

    def fail(connection, keys):
        raise StoreBusy("No room")

    with monkeypatch.context() as patch, refused("OVERLOADED"):
        patch.setattr(erasing, "_remove_ids", fail)
        await shop.ErasePlayer(player_id="zinaida")

    async def is_done():
        clock.advance(10 * SECOND)
        return not await keeper.count("players")

    await eventually(is_done)
    await feed_of(shop)
    assert await tables_naming("zinaida", keeper, request) <= {"entries", "feed"}


async def test_only_an_auditor_s_report_finds_an_erased_player(ann, boris, shop, users):
    await beat(ann, boris, shop)
    await ann.ErasePlayer()
    for caller, found in ((shop, 0), (users("inspector", "auditor"), 1)):
        stream = caller.AnalyzeMatches(topic="TOPIC_LUCK", player_ids=["ann"])
        assert [answer async for answer in stream][-1].matches_read == found
