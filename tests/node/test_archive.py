"""Nodes, commands and backups around an archive."""

import asyncio
import os
import shutil
from datetime import timedelta

import pytest

from kozyr.node.archiving.settings import ArchiverSettings, ArchiveSettings
from kozyr.store.engines.database import StoreError
from kozyr.store.engines.exclusive import ARCHIVER, try_alone
from kozyr.store.engines.from_url import database_at
from scripts.find_postgres import require
from tests.docs.examples import ROOT
from tests.support.archives import Keeper
from tests.support.busy_player import lead_a_busy_life
from tests.support.cluster import member_at
from tests.support.command_line import operate
from tests.support.platform_calls import beat, on_postgres, on_sqlite
from tests.support.servers import ManualTime, eventually

NOW = "--older-than", "0s"


def seeing(place):
    return {"archive": ArchiveSettings(str(place))}


async def a_finished_match(users):
    match_id = await beat(users("ann"), users("boris"))
    await asyncio.sleep(0.01)  # a match is older than 0 seconds only after its millisecond
    return match_id, await users("ann").export(match_id)


@on_sqlite
async def test_on_sqlite_it_needs_no_setting_and_runs_beside_the_server(users, operator, tmp_path):
    match_id, export = await a_finished_match(users)

    done = await operator("archive", *NOW)

    assert done.stdout == "Archived: 1, expired matches: 0, expired events: 0\n"
    assert len(list(tmp_path.glob("archive/*/*/*.xz"))) == 1
    assert await users("ann").export(match_id) == export
    assert "such as 30d" in (await operator("archive", "--older-than", "30")).stderr


@on_postgres
async def test_every_node_has_to_see_the_same_archive(tmp_path, database_url, operator):
    shared, other = tmp_path / "shared", tmp_path / "other"
    async with member_at(tmp_path, database_url) as (blind, users):
        await a_finished_match(users)
        assert "give --archive-url" in (await operator("archive", *NOW)).stderr
        async with member_at(tmp_path, database_url, **seeing(shared)):
            with pytest.raises(StoreError, match="is not seen by the node"):
                async with member_at(tmp_path, database_url, **seeing(other)):
                    pass
            refusal = await operator("archive", *NOW, "--archive-url", shared)
            assert f"not seen by the node {blind.deployment.node_id}" in refusal.stderr
    assert "Archived: 1" in (await operator("archive", *NOW, "--archive-url", shared)).stdout

    for settings, words in (
        ({}, "Say where it is"),
        (seeing(other), "is not this database's archive"),
    ):
        with pytest.raises(StoreError, match=words):
            async with member_at(tmp_path, database_url, **settings):
                pass
    assert "Give the nodes' --archive-url" in (await operator("audit")).stderr


async def test_a_node_archives_by_itself(tmp_path, database_url):
    settings = seeing(tmp_path / "archive") | {"archiver": ArchiverSettings(timedelta(seconds=1))}
    async with member_at(tmp_path, database_url, **settings) as (node, users):
        match_id, export = await a_finished_match(users)

        async def has_no_rows():
            count = "SELECT count(*) FROM entries"
            return not await node.matches.store.read(lambda c: c.exec_driver_sql(count).scalar())

        await eventually(has_no_rows, seconds=150)
        assert await users("ann").export(match_id) == export


async def test_only_one_archiver_is_at_work(users, operator, tmp_path, database_url):
    database = database_at(database_url, tmp_path)
    async with try_alone(database, ARCHIVER):
        assert "Another archiver is at work" in (await operator("archive")).stderr
    await database.close()


async def test_archiving_a_node_s_last_writes_does_not_pass_for_a_restore(
    tmp_path, database_url, operator
):
    place = tmp_path / "archive"
    async with member_at(tmp_path, database_url, **seeing(place)) as (_, users):
        await a_finished_match(users)
    assert "Archived: 1" in (await operator("archive", *NOW, "--archive-url", place)).stdout
    async with member_at(tmp_path, database_url, **seeing(place)) as (node, _):
        assert node.deployment.restore is None


@pytest.mark.parametrize("is_apart", [False, True])
async def test_a_backup_covers_the_archive(tmp_path, database_url, postgres, is_apart, monkeypatch):
    monkeypatch.setenv("PATH", f"{require()}:{os.environ['PATH']}")
    old, new, backup = (tmp_path / name for name in ("old", "new", "backup"))
    copy = ["--archive-copy", tmp_path / "copy"] * is_apart
    async with member_at(old, database_url, **seeing(old / "archive")) as (_, users):
        match_id, export = await a_finished_match(users)
        for command in (["archive", *NOW], ["backup", backup, *copy]):
            done = await operate(old, database_url, *command, "--archive-url", old / "archive")
            assert done.exit_code == 0, done.output
    shutil.rmtree(old)
    url = database_url and postgres.new_database(empty=True)
    if url:  # on SQLite the archive has a default place
        refusal = await operate(new, url, "restore", backup)
        assert (refusal.exit_code, "Give the --archive-url" in refusal.stderr) == (1, True)

    done = await operate(new, url, "restore", backup, "--archive-url", new / "archive")

    assert done.exit_code == 0, done.output
    assert (backup / "archive").exists() is not is_apart
    async with member_at(new, url, **seeing(new / "archive")) as (_, users):
        assert await users("ann").export(match_id) == export


@on_sqlite
async def test_the_archive_cannot_be_its_own_copy(users, operator, tmp_path):
    await a_finished_match(users)
    await operator("archive", *NOW)
    same = tmp_path / "backup/../archive"
    refusal = await operator("backup", tmp_path / "backup", "--archive-copy", same)
    assert "cannot be both the archive and its copy" in refusal.stderr

    assert (await operator("backup", tmp_path / "backup")).exit_code == 0
    inside = "--archive-url", tmp_path / "backup/archive"
    refusal = await operate(tmp_path / "new", None, "restore", tmp_path / "backup", *inside)
    assert "cannot be both the archive and its copy" in refusal.stderr
    assert not (tmp_path / "new/kozyr.db").exists()


@on_sqlite
async def test_a_damaged_file_is_named_and_all_the_rest_is_backed_up(users, operator, tmp_path):
    await a_finished_match(users)
    await operator("archive", *NOW)
    (damaged,) = tmp_path.glob("archive/*/*/*.xz")
    damaged.write_bytes(b"rot")
    match_id, export = await a_finished_match(users)
    await operator("archive", *NOW)

    saved = await operator("backup", tmp_path / "backup")
    restored = await operate(tmp_path / "new", None, "restore", tmp_path / "backup")

    for done, fault in ((saved, "damaged"), (restored, "missing")):
        assert (done.exit_code, f"{damaged.name} is {fault}" in done.stderr) == (1, True)
    async with member_at(tmp_path / "new", None) as (_, others):
        assert await others("ann").export(match_id) == export


@on_postgres
async def test_the_serving_role_cannot_archive_and_the_archiver_s_can_do_it_all(
    tmp_path, database_url, postgres
):
    name = database_url.rpartition("/")[2]
    node_role, archiver_role = (f"{role}_{name}" for role in ("node", "archiver"))
    grants = (ROOT / "deploy/grants.sql").read_text()
    postgres.sql(
        f"CREATE ROLE {node_role} LOGIN; CREATE ROLE {archiver_role} LOGIN IN ROLE {node_role}"
    )
    postgres.sql(
        grants.replace("kozyr_node", node_role).replace("kozyr_archiver", archiver_role), name
    )
    as_node, as_archiver = (
        database_url.replace("kozyr@", f"{role}@") for role in (node_role, archiver_role)
    )
    keeper, hourly = (
        Keeper(tmp_path, as_archiver, ManualTime()),
        ArchiverSettings(timedelta(days=30)),
    )
    with pytest.raises(StoreError, match="--archiver-database-url"):
        async with member_at(tmp_path, as_node, archive=keeper.settings, archiver=hourly):
            pass

    async with member_at(tmp_path, as_node, archive=keeper.settings, time=keeper.clock) as (
        node,
        users,
    ):
        keeper.nodes.append(node)
        shop = users("shop", "platform")
        await lead_a_busy_life(users("ann"), users("boris"), users("vera"), shop, keeper.clock)
        assert "may not delete" in (await operate(tmp_path, as_node, "archive", *NOW)).stderr
        assert (await keeper.run())["archived"] == 6
        await shop.ErasePlayer(player_id="ann")
        days = {"matches": {"seconds": 3 * 86400}, "journal": {"seconds": 86400}}
        await shop.SetTenantPolicy(policy={"retention": days})
        await keeper.days_pass(4)
        assert (await keeper.run())["expired_matches"] == 6
        assert not keeper.files()
