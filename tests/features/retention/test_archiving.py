"""An archived match reads as it did, and a run can die anywhere."""

import asyncio
import json
import lzma

import pytest
from sqlalchemy.exc import DBAPIError

from kozyr.match.times import DAY
from kozyr.runtime.matches.stored_logs import rows_after
from kozyr.runtime.scans import archiving
from kozyr.store.archive import catalogue
from kozyr.store.archive.places import Folder
from kozyr.store.archive.reading import ArchiveDamaged
from kozyr.v1.archive_pb2 import ArchiveBlock
from tests.support.calls import position, refused
from tests.support.platform_calls import beat, feed_of, on_postgres, on_sqlite, resign, seated
from tests.support.servers import eventually

pytestmark = pytest.mark.two_nodes
ASKED = {
    "request_id": "order-1",
    "settings": {"rules": {"durak": {"deck": 24}}},
    "labels": {"a": "b"},
}


async def played_out(shop, ann, boris):
    match_id = (await shop.CreateMatch(**ASKED)).match.match_id
    for player in (ann, boris):
        await player.JoinMatch(match_id=match_id, request_id="sit", seed=bytes(32))
    with refused("CARD_NOT_HELD", None):
        mover = (ann, boris)[(await ann.look(match_id)).waiting_on[0]]
        other = boris if mover is ann else ann
        card = (await other.look(match_id)).view.hand[0]
        await mover.Play(match_id=match_id, move={"durak": {"attack": {"cards": [card]}}})
    await asyncio.gather(ann.play_out(match_id), boris.play_out(match_id))
    return match_id


async def everything_about(match_id, shop, ann):
    place = {"match_id": match_id}
    return {
        "export": await shop.export(match_id),
        "player's export": await ann.export(match_id),
        "entries": await shop.ListEntries(**place),
        "a page": await ann.ListEntries(**place, page_size=7),
        "replay": [
            (u.version, u.hash, u.view) async for u in ann.updates(match_id, after_version=0)
        ],
        "a version": (await ann.look(match_id, version=9)).view,
        "match": (await ann.GetMatch(**place)).match,
        "receipt": await ann.GetReceipt(**place),
        "history": await ann.ListHistory(),
        "list": await shop.ListMatches(labels={"a": "b"}),
        "refusals": [i for i in (await shop.ListIncidents(**place)).incidents if i.move],
        "logs": await shop.ListMatchLogs(match_ids=[match_id]),
        "creation": await shop.CreateMatch(**ASKED),
        "join": await ann.JoinMatch(**place, request_id="sit", seed=bytes(32)),
        "feed": await feed_of(shop),
    }


async def test_readers_who_come_together_fetch_a_block_once(ann, boris, shop, keeper, monkeypatch):
    match_id = await played_out(shop, ann, boris)
    await keeper.run()
    keeper.forget_matches()
    store, fetched, get = keeper.nodes[0].matches.store, [], Folder.get
    monkeypatch.setattr(Folder, "get", lambda *asked: fetched.append(asked) or get(*asked))

    logs = await asyncio.gather(*(rows_after(store, match_id, 0, 5) for _ in range(10)))

    assert ([len(log) for log in logs], len(fetched)) == ([5] * 10, 1)


async def test_nothing_changes_for_readers(ann, boris, shop, keeper):
    match_id = await played_out(shop, ann, boris)
    for node in keeper.nodes:  # the refusal may be the other node's, which writes once a second
        await node.journal.write()
    before = await everything_about(match_id, shop, ann)
    assert before["refusals"]

    assert await keeper.run() == {"archived": 1}

    assert await keeper.count("entries") == 0
    assert await everything_about(match_id, shop, ann) == before
    keeper.forget_matches()
    assert await everything_about(match_id, shop, ann) == before
    assert await keeper.count("entries") == 0
    audit = await keeper.command("audit", "--json")
    assert json.loads(audit.stdout)["entries"] == len(before["entries"].entries)
    assert not await keeper.run()


async def test_only_matches_that_ended_long_enough_ago_go(ann, boris, shop, users, keeper):
    old, slow = (
        await beat(ann, boris),
        await seated(ann, ann, boris, abandon_after={"seconds": 2_000_000}),
    )
    elsewhere = await beat(users("ann", tenant="other"), users("boris", tenant="other"))
    await keeper.days_pass(3)
    await resign(ann, slow)
    running = await seated(ann, ann, boris)

    assert await keeper.run(older_than=2 * DAY) == {"archived": 2}

    left = {key.hex() for (key,) in await keeper.sql("SELECT match_id FROM entries")}
    assert left == {slow, running}
    in_files = [
        ArchiveBlock.FromString(lzma.decompress(f.read_bytes())).logs for f in keeper.files()
    ]
    assert sorted([log.match_id for log in logs] for logs in in_files) == sorted(
        [[old], [elsewhere]]
    )
    await keeper.days_pass(3)
    assert (await keeper.run(older_than=2 * DAY))["archived"] >= 1
    assert slow not in {key.hex() for (key,) in await keeper.sql("SELECT match_id FROM entries")}


@pytest.mark.parametrize("is_cached", [True, False])
async def test_a_void_still_works(ann, boris, shop, keeper, is_cached):
    match_id = await beat(ann, boris, shop)
    await keeper.run()
    if not is_cached:
        keeper.forget_matches()

    await shop.VoidMatch(match_id=match_id, reason="Collusion")

    keeper.forget_matches()
    assert "voided = true" in await ann.export(match_id)
    assert not (await ann.GetPlayer()).player.stats
    assert (await keeper.command("audit")).exit_code == 0


@on_postgres
async def test_a_node_with_a_stale_cache_cannot_play_on_in_an_archived_match(members, keeper):
    here, there = (member.users for member in members)
    match_id = await seated(
        here("shop", "platform"), here("ann"), here("boris"), script=[position("7C 7D", "8C 8D")]
    )
    await there("boris").move(match_id, "resign")
    await keeper.run()

    with refused("MATCH_OVER"):
        await here("ann").move(match_id, "attack 7C")

    assert await keeper.count("entries") == 0


@on_postgres
async def test_rows_stay_until_the_appends_that_may_not_know_of_their_pointer_have_ended(
    ann, boris, keeper
):
    await beat(ann, boris)
    async with keeper.database() as database:
        appender = await database.connect()
        await appender.execute("BEGIN; LOCK entries IN ROW EXCLUSIVE MODE")
        running = asyncio.create_task(keeper.run())
        await eventually(lambda: keeper.count("archived_matches"))
        await asyncio.wait([running], timeout=0.5)
        assert await keeper.count("entries") == 4
        await appender.close()
    await running
    assert await keeper.count("entries") == 0


async def test_only_rows_that_have_a_copy_can_be_deleted(ann, boris, shop, keeper):
    match_id = await beat(ann, boris, shop)
    await keeper.run()
    await shop.VoidMatch(match_id=match_id, reason="Collusion")
    await feed_of(shop)
    for table in ("entries", "feed"):
        with pytest.raises(DBAPIError, match="append-only"):
            await keeper.sql(f"DELETE FROM {table}")


class Died(Exception):
    pass


STEPS = [
    (catalogue, "add_file"),
    (Folder, "put"),
    (catalogue, "point_to"),
    (catalogue, "drop_rows"),
    (catalogue, "move_on"),
]


@pytest.mark.parametrize(("owner", "step"), STEPS)
async def test_a_run_that_dies_at_any_step_loses_nothing_and_leaves_nothing(
    ann, boris, keeper, monkeypatch, owner, step
):
    monkeypatch.setattr(archiving, "MATCHES_IN_A_FILE", 2)
    exports = {
        match_id: await ann.export(match_id)
        for match_id in [await beat(ann, boris) for _ in range(5)]
    }
    real, calls = getattr(owner, step), []

    def die_the_second_time(*arguments, **named):
        calls.append(step)
        if len(calls) == 2:
            raise Died
        return real(*arguments, **named)

    monkeypatch.setattr(owner, step, die_the_second_time)
    with pytest.raises(Died):
        await keeper.run()
    for _ in range(2):
        keeper.forget_matches()
        assert {match_id: await ann.export(match_id) for match_id in exports} == exports
        await keeper.run()

    assert await keeper.count("entries") == 0
    assert len(keeper.files()) == await keeper.count("archive_files") == 3


@on_sqlite
async def test_no_row_goes_if_its_copy_reads_back_differently(ann, boris, keeper, monkeypatch):
    await beat(ann, boris)
    real = Folder.put
    monkeypatch.setattr(Folder, "put", lambda place, name, data: real(place, name, data[:-1]))
    with pytest.raises(ArchiveDamaged):
        await keeper.run()
    assert (await keeper.count("entries"), await keeper.count("archived_matches")) == (4, 0)


@pytest.mark.parametrize("fault", ["missing", "damaged"])
async def test_a_file_that_is_lost_is_named_and_other_matches_are_served(ann, boris, keeper, fault):
    lost = await beat(ann, boris)
    await keeper.run()
    (file,), sound = keeper.files(), await beat(ann, boris)
    await keeper.run()
    content = bytearray(file.read_bytes())
    content[100] ^= 1
    file.unlink() if fault == "missing" else file.write_bytes(content)
    keeper.forget_matches()

    with refused("MATCH_DAMAGED") as caught:
        await ann.export(lost)

    named = f"{file.name}, which is {fault}"
    assert named in caught.value.details()
    assert await ann.export(sound)
    audit = await keeper.command("audit")
    assert audit.exit_code == 1
    assert f"{lost} damaged" in audit.stdout
    assert named in audit.stdout
    backup = await keeper.command("backup", keeper.folder / "backup")
    assert (backup.exit_code, f"{file.name} is {fault}" in backup.stderr) == (1, True)
    assert list(keeper.folder.glob("backup/kozyr.*"))


@on_sqlite
async def test_a_damaged_match_is_named_and_stays_in_the_database(ann, boris, keeper):
    damaged, _ = await beat(ann, boris), await beat(ann, boris)
    await keeper.sql("DROP TRIGGER entries_no_update")
    await keeper.sql(
        f"UPDATE entries SET body = body || x'00' WHERE match_id = x'{damaged}' AND version = 2"
    )
    assert await keeper.run() == {"archived": 1}
    assert [damaged in sentence for sentence in keeper.complaints] == [True]
    assert await keeper.count("entries") == 4


@on_postgres
async def test_the_lists_are_rebuilt_from_the_archive(ann, boris, shop, keeper):
    await beat(ann, boris, shop, labels={"a": "b"})
    before = (
        await shop.ListMatches(labels={"a": "b"}),
        await ann.ListHistory(),
        await ann.GetPlayer(),
    )
    await keeper.run()
    for table in ("matches", "tags", "standings"):
        await keeper.sql(f"DELETE FROM {table}")

    assert (await keeper.command("rebuild")).exit_code == 0

    assert (
        await shop.ListMatches(labels={"a": "b"}),
        await ann.ListHistory(),
        await ann.GetPlayer(),
    ) == before
    assert not (await keeper.run())["archived"]
    assert len(keeper.files()) == 1


@on_sqlite
async def test_the_reports_read_archived_matches(ann, boris, shop, keeper):
    await played_out(shop, ann, boris)

    async def luck():
        return [each async for each in shop.AnalyzeMatches(topic="TOPIC_LUCK")][-1].analysis

    before = await luck()
    await keeper.run()
    assert await luck() == before
    assert not before.matches_left_out


async def test_a_folder_that_is_not_mounted_is_no_damage(ann, boris, keeper, tmp_path):
    match_id = await beat(ann, boris)
    await keeper.run()
    keeper.forget_matches()
    keeper.path.rename(tmp_path / "away")
    with refused("OVERLOADED"):
        await ann.export(match_id)
    (tmp_path / "away").rename(keeper.path)
    assert await ann.export(match_id)
