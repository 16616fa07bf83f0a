"""The database gives away no card of a match under way, and a lost key costs only such matches."""

import asyncio
import json
import shutil
from functools import partial

import pytest
from sqlalchemy import select

from kozyr.node.keyring import Keyring
from kozyr.store.engines.from_url import database_at
from kozyr.store.log.tables import metadata
from kozyr.store.migrating.migrate import migrate
from kozyr.store.shared_values import add_public_keys
from kozyr.v1.log_pb2 import EntryBody
from kozyr.v1.match_pb2 import STATUS_ABORTED
from tests.support.calls import refused
from tests.support.cluster import member_at, table_on
from tests.support.command_line import run
from tests.support.log_builder import PUBLIC_KEYS


@pytest.fixture
def kozyr(tmp_path, database_url):
    async def command(*arguments):
        where = [
            "--data-dir",
            tmp_path,
            *(["--database-url", database_url] if database_url else []),
        ]
        return await asyncio.to_thread(run, *arguments, *where)

    return command


def dump(connection):
    rows = (row for table in metadata.tables.values() for row in connection.execute(select(table)))
    return b"".join(v if isinstance(v, bytes) else str(v).encode() for row in rows for v in row)


async def totals(kozyr, *command):
    result = await kozyr(*command, "--json")
    assert result.exit_code == 0, result.output
    found = json.loads(result.stdout.splitlines()[-1])
    return found["matches"], found.get("sealed", 0)


@pytest.mark.parametrize("sealing", ["on", "off"])
async def test_a_dump_of_live_matches_has_no_seed_and_no_hand(
    node, ann, boris, shop, kozyr, tmp_path, sealing
):
    """With sealing off, the same search finds every one."""
    assert (await kozyr("sealing", sealing)).exit_code == 0
    await node.sealing.refresh()
    matches = [(await shop.create(game)).match_id for game in ("durak", "kozel")]
    for match_id in matches:
        await ann.JoinMatch(match_id=match_id, seed=b"a" * 32)
        await boris.JoinMatch(match_id=match_id, seed=b"b" * 32)
    with refused("MALFORMED_MOVE"):
        await ann.move(matches[0], "lead AS", "kozel")
    with pytest.raises(Exception, match=r"not your turn|cannot beat"):
        await ann.move(matches[0], "beat AS KS")
    await node.journal.write()
    stored = await node.matches.store.read(dump)
    stored += b"".join(file.read_bytes() for file in tmp_path.glob("kozyr.db*"))

    secrets = [b"a" * 32, b"b" * 32, b"beat AS KS"]
    for match_id in matches:
        await shop.AbortMatch(match_id=match_id, reason="To see the cards")
        entries = (await shop.ListEntries(match_id=match_id)).entries
        events = [event for entry in entries for event in EntryBody.FromString(entry.body).events]
        (deal,) = (event.game.dealt.deal for event in events if event.game.HasField("dealt"))
        secrets += [events[0].created.server_seed, bytes(deal.stock[:8])]
        secrets += [hand.SerializeToString() for hand in deal.hands]
    assert {secret in stored for secret in secrets} == {sealing == "off"}


async def test_a_lost_key_costs_only_the_matches_under_way(tmp_path, database_url, kozyr):
    async with member_at(tmp_path, database_url) as (_, users):
        over, stuck = await table_on(users), await table_on(users, labels={"stake": "5"})
        await users("ann").move(over, "resign")
        record = await users("ann").export(over)
    assert await totals(kozyr, "audit") == (2, 0)
    (lost,) = (signer.key_id for signer in Keyring(tmp_path).signers())
    assert "is not lost" in (await kozyr("sealing", "close", lost)).output

    (tmp_path / "signing.keys").unlink()
    assert await totals(kozyr, "audit") == await totals(kozyr, "rebuild") == (1, 1)
    assert await totals(kozyr, "audit", "--before", "2020-01-01") == (0, 1)
    assert not (tmp_path / "signing.keys").exists()

    async with member_at(tmp_path, database_url) as (_, users):
        ann, shop = users("ann"), users("shop", "platform")
        assert await ann.export(over) == record
        with refused("MATCH_KEY_MISSING", "FAILED_PRECONDITION") as caught:
            await ann.move(stuck, "attack 7C")
        assert lost in caught.value.details()
        fresh = await table_on(users)
        assert await ann.move(fresh, "attack 7C") == 4
        waiting = (await users("boris").ListWaitingMatches()).matches
        assert [match.match_id for match in waiting] == [fresh]
        status = (await kozyr("sealing", "status")).output
        assert f"Under way, sealed with the key {lost}, which is not here: 1" in status

        assert "No node has had" in (await kozyr("sealing", "close", "0" * 16)).output
        assert (await kozyr("sealing", "close", lost)).stdout == f"{stuck}\n"
        assert (await kozyr("sealing", "close", lost)).stdout == ""
        feed = [event async for part in shop.Subscribe(stop_at_end=True) for event in part.events]
        (aborted,) = (event for event in feed if event.type == "kozyr.match.aborted")
        assert (aborted.match.match_id, aborted.match.labels) == (stuck, {"stake": "5"})
        listed = (await shop.ListMatches(statuses=[STATUS_ABORTED])).matches
        assert [match.match_id for match in listed] == [stuck]
        with refused("MATCH_KEY_LOST", "DATA_LOSS"):
            await ann.look(stuck)
    assert await totals(kozyr, "audit") == await totals(kozyr, "rebuild") == (2, 1)


async def test_a_node_that_still_has_the_key_cannot_end_a_closed_match_again(tmp_path, url):
    async with member_at(tmp_path, url) as (_, users):
        match_id = await table_on(users)
        (signer,) = Keyring(tmp_path).signers()
        elsewhere = "--data-dir", tmp_path / "none", "--database-url", url
        closing = await asyncio.to_thread(run, "sealing", "close", signer.key_id, *elsewhere)
        assert closing.stdout == f"{match_id}\n"
        with refused("MATCH_KEY_LOST"):
            await users("ann").move(match_id, "resign")


async def test_a_rotated_key_seals_only_once_the_operator_says_so(tmp_path, url):
    old, new = tmp_path / "old", tmp_path / "new"
    sealing_on = partial(run, "sealing", "on", "--data-dir", new, "--database-url", url)
    async with member_at(old, url) as (_, on_old):
        shutil.copytree(old, new)
        Keyring(new).rotate()
        assert "Restart them all" in (await asyncio.to_thread(sealing_on)).output
        async with member_at(new, url) as (node, on_new):
            assert await on_old("ann").move(await table_on(on_new), "attack 7C") == 4
            assert (await asyncio.to_thread(sealing_on)).exit_code == 0
            await node.sealing.refresh()
            with refused("MATCH_KEY_MISSING"):
                await on_old("ann").look(await table_on(on_new))


async def test_an_upgraded_cluster_waits_for_the_operator_and_sqlite_does_not(
    tmp_path, database_url, kozyr
):
    database = database_at(database_url, tmp_path)
    await migrate(database, "0002")
    await database.write(partial(add_public_keys, keys=PUBLIC_KEYS, now=0))
    await migrate(database)
    await database.close()
    async with member_at(tmp_path, database_url) as (node, users):
        before = await table_on(users)
        status = (await kozyr("sealing", "status")).output
        assert ("Under way, not sealed: 1" in status) == bool(database_url)
        await kozyr("sealing", "on")
        await node.sealing.refresh()
        for match_id in (before, await table_on(users)):
            assert await users("ann").move(match_id, "attack 7C") == 4
        assert "Under way, sealed with the key" in (await kozyr("sealing", "status")).output
    assert await totals(kozyr, "audit") == (2, 0)
