"""`kozyr backup` and `kozyr restore`."""

import asyncio
import os
import secrets
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from kozyr.node.keyring import Keyring
from kozyr.store.schema import newest_revision
from scripts.find_postgres import require
from tests.compatibility.make_sample import STORED
from tests.support.calls import refused
from tests.support.cluster import member_at, play_across, table_on
from tests.support.command_line import run
from tests.support.platform_calls import on_postgres, on_sqlite
from tests.support.postgres import PostgresServer
from tests.support.servers import token

KEY_FILES = {"token.key", "signing.keys"}


@pytest.fixture(autouse=True)
def postgres_programs(monkeypatch):
    monkeypatch.setenv("PATH", f"{require()}:{os.environ['PATH']}")


@pytest.fixture
def new_url(database_url, request):
    return database_url and request.getfixturevalue("postgres").new_database(empty=True)


@pytest.fixture
def old(tmp_path, database_url):
    return settings_of(tmp_path / "old", database_url)


@pytest.fixture
def new(tmp_path, new_url):
    return settings_of(tmp_path / "new", new_url)


@pytest.fixture
async def served(tmp_path, database_url):
    """A database with one match under way, whose node has stopped."""
    async with member_at(tmp_path / "old", database_url) as (_, users):
        return await table_on(users)


@pytest.fixture
async def backup(served, tmp_path, old):
    await succeeds("backup", tmp_path / "backup", *old)
    return tmp_path / "backup"


def settings_of(folder, url):
    return "--data-dir", folder, *(("--database-url", url) if url else ())


async def succeeds(*arguments):
    done = await asyncio.to_thread(run, *arguments)
    assert done.exit_code == 0, done.output
    return done.output


async def fails(*arguments):
    done = await asyncio.to_thread(run, *arguments)
    assert done.exit_code != 0, done.output
    return done.output


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*")}


def name_of(url):
    return url.rpartition("/")[2]


def program(name, *arguments):
    return subprocess.check_output([name, *arguments], text=True)


def replace_program(name, script, folder, monkeypatch):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o700)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")


async def test_a_match_that_ended_after_the_backup_is_held_and_all_else_is_served(
    tmp_path, database_url, new_url, old, new
):
    backup = tmp_path / "backups/monday"
    async with member_at(tmp_path / "old", database_url) as (_, users):
        (finished,) = await play_across(users, users)
        record, under_way = await users("ann").export(finished), await table_on(users)
        await succeeds("backup", backup, *old)
        await users("ann").move(under_way, "resign")
    assert files_in(backup).keys() == {*KEY_FILES, "kozyr.dump" if database_url else "kozyr.db"}
    before = files_in(backup)

    said = await succeeds("restore", backup, *new)

    assert "Matches held: 1. To abort or release them, see: kozyr held" in said
    assert files_in(backup) == before
    for path in (backup, *backup.iterdir(), *(tmp_path / "new" / name for name in KEY_FILES)):
        assert path.stat().st_mode & 0o077 == 0
    async with member_at(tmp_path / "new", new_url) as (_, users):
        assert await users.nobody(token(tmp_path / "old", "ann")).export(finished) == record
        with refused("MATCH_HELD"):
            await users("ann").move(under_way, "attack 7C")
        await play_across(users, users)
    await succeeds("audit", *new)


@pytest.mark.parametrize("sample", sorted(STORED.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize("by_hand", [False, True], ids=["by command", "as the old manual said"])
@pytest.mark.empty_database
async def test_a_backup_of_an_earlier_release_is_restored_and_migrated(
    sample, by_hand, tmp_path, database_url, old, new
):
    shutil.copytree(sample, tmp_path / "old")
    backup = tmp_path / "backup"
    if database_url:
        program("psql", "-Xv", "ON_ERROR_STOP=1", "-d", database_url, "-f", sample / "postgres.sql")
    has_archive = (sample / "archive").exists()
    old_archive, new_archive = (
        ["--archive-url", tmp_path / side / "archive"] if has_archive else []
        for side in ("old", "new")
    )
    if not by_hand:
        await succeeds("backup", backup, *old, *old_archive)
    else:
        backup.mkdir()
        for name in KEY_FILES:
            shutil.copy(sample / name, backup)
        if has_archive:
            shutil.copytree(sample / "archive", backup / "archive")
        if database_url:
            program("pg_dump", "--format", "custom", "--file", backup / "kozyr.dump", database_url)
        else:
            with closing(sqlite3.connect(tmp_path / "old/kozyr.db")) as file:
                file.execute("VACUUM INTO ?", [str(backup / "kozyr.db")])
    if f"\n{newest_revision()}\n" not in (sample / "postgres.sql").read_text():
        assert "Run: kozyr migrate" in await fails("audit", *old)

    said = await succeeds("restore", backup, *new, *new_archive)

    assert "kozyr held" in said
    assert "No node can start" not in said
    assert f"already at {newest_revision()}" in await succeeds("migrate", *new)
    await succeeds("audit", *new, *new_archive)


async def test_neither_overwrites_anything(backup, tmp_path, old):
    before = files_in(backup), Keyring(tmp_path / "old").existing_keys()
    assert "never overwritten" in await fails("backup", backup, *old)
    assert "never overwritten" in await fails("restore", backup, *old)
    assert (files_in(backup), Keyring(tmp_path / "old").existing_keys()) == before


@on_sqlite
async def test_a_write_ahead_log_that_is_left_over_is_refused(backup, tmp_path, new):
    (tmp_path / "new").mkdir()
    (tmp_path / "new/kozyr.db-wal").write_bytes(b"of another database")
    assert "kozyr.db-wal exists already" in await fails("restore", backup, *new)
    assert not files_in(tmp_path / "new").keys() & {"kozyr.db", *KEY_FILES}


@on_sqlite
async def test_keys_from_settings_are_saved_and_may_be_kept_apart(served, tmp_path, new):
    keys = {name: (tmp_path / "old" / name).read_bytes() for name in KEY_FILES}
    for name in KEY_FILES:
        (tmp_path / "old" / name).unlink()
    old = "--data-dir", tmp_path / "old", "--token-key", keys["token.key"].decode()
    old += "--signing-keys", keys["signing.keys"].decode()
    apart = "--keys-folder", tmp_path / "safe"
    for day in ("monday", "tuesday"):
        await succeeds("backup", tmp_path / day, *apart, *old)
    assert (set(files_in(tmp_path / "monday")), files_in(tmp_path / "safe")) == ({"kozyr.db"}, keys)

    assert "No node" not in await succeeds("restore", tmp_path / "monday", *apart, *new)
    without = await fails("restore", tmp_path / "monday", "--data-dir", tmp_path / "keyless")
    assert "No node can start yet" in without
    assert not Keyring(tmp_path / "keyless").existing_keys()

    Keyring(tmp_path / "safe").rotate()
    assert "holds other keys" in await fails("backup", tmp_path / "friday", *apart, *old)


async def test_a_key_file_that_is_there_stays_and_what_it_lacks_is_named(backup, tmp_path, new):
    (other,), (needed,) = Keyring(tmp_path / "new").signers(), Keyring(backup).signers()

    said = await fails("restore", backup, *new)

    assert f"the signing key {needed.key_id}, which seals 1 of the matches" in said
    assert [signer.key_id for signer in Keyring(tmp_path / "new").signers()] == [other.key_id]
    assert Keyring(tmp_path / "new").token_keys() == Keyring(backup).token_keys()


@pytest.mark.parametrize("key", ["missing", "wrong"])
async def test_there_is_no_backup_without_the_right_keys(served, tmp_path, old, key):
    (file := tmp_path / "old/signing.keys").unlink()
    if key == "wrong":
        file.write_text(secrets.token_hex(32))
    assert "needs keys that are not here" in await fails("backup", tmp_path / "backup", *old)
    assert not (tmp_path / "backup").exists()
    assert file.exists() == (key == "wrong")


@pytest.mark.empty_database
async def test_there_is_no_backup_of_nothing(tmp_path, old):
    said = await fails("backup", tmp_path / "backup", *old)
    assert "no database at" in said or "holds no Kozyr database" in said
    await fails("restore", "--external", *old)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    "command",
    ["audit", "backup b", "held", "keys --rotate", "keys forget 00", "rebuild", "sealing status"],
)
async def test_a_mistyped_folder_is_named_and_nothing_is_made(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    said = await fails(*command.split(), "--data-dir", "dta")
    assert "There is no " in said
    assert "Give the server's --data-dir" in said
    assert not list(tmp_path.iterdir())


async def test_an_earlier_releases_database_that_was_put_back_is_migrated_and_held(tmp_path):
    data = "--data-dir", shutil.copytree(STORED / "0.2.0", tmp_path / "data")
    assert "kozyr held" in await succeeds("restore", "--external", *data)
    await succeeds("audit", *data)


@pytest.mark.parametrize("share", [0, 0.5, 0.97])
async def test_a_backup_that_is_cut_short_leaves_the_target_empty(backup, tmp_path, new, share):
    (file,) = backup.glob("kozyr.*")
    whole = file.read_bytes()
    file.write_bytes(whole[: int(len(whole) * share)])
    await fails("restore", backup, *new)
    assert not Keyring(tmp_path / "new").existing_keys()

    file.write_bytes(whole)
    assert "Matches held: 1." in await succeeds("restore", backup, *new)


async def test_a_folder_of_the_wrong_kind_is_named(backup, tmp_path, database_url, postgres, new):
    assert "is no backup" in await fails("restore", tmp_path, *new)
    other = settings_of(
        tmp_path / "new", None if database_url else postgres.new_database(empty=True)
    )
    kind = "Postgres" if database_url else "SQLite"
    assert f"is a backup of {kind}" in await fails("restore", backup, *other)
    for arguments in ((), (backup, "--external")):
        assert "Give either" in await fails("restore", *arguments, *new)


async def test_a_restore_by_other_means_can_be_recorded(served, tmp_path, database_url, old):
    assert "Matches held: 1." in await succeeds("restore", "--external", *old)
    async with member_at(tmp_path / "old", database_url) as (_, users):
        with refused("MATCH_HELD"):
            await users("ann").move(served, "attack 7C")


@on_postgres
async def test_postgres_gets_the_same_guards_and_can_be_restored_twice(
    backup, postgres, new_url, new, tmp_path
):
    await succeeds("restore", backup, *new)
    with pytest.raises(RuntimeError, match="append-only"):
        postgres.sql("DELETE FROM entries", name_of(new_url))
    await succeeds("backup", tmp_path / "again", *new)

    by_hand, dump = postgres.new_database(empty=True), tmp_path / "again/kozyr.dump"
    program("pg_restore", "--single-transaction", "--dbname", by_hand, dump)
    assert postgres.sql("SELECT count(*) FROM entries", name_of(by_hand)) == "3"


@pytest.mark.parametrize(("source", "target"), [("public", "cards"), ("cards", "public")])
async def test_only_kozyrs_part_of_a_shared_database_is_taken(tmp_path, postgres, source, target):
    urls = postgres.new_database(empty=True), postgres.new_database(empty=True)
    for url in urls:
        postgres.sql(
            'CREATE SCHEMA cards; CREATE SCHEMA "Shop"; CREATE TABLE "Shop".stock (id serial);'
            'CREATE TABLE "Big orders" (id serial); CREATE TABLE cards.orders (id int);'
            "CREATE TABLE alembic_version AS SELECT 'ae1027a6acf' AS version_num",
            name_of(url),
        )
    old_url, new_url = f"{urls[0]}?search_path={source}", f"{urls[1]}?search_path={target}"
    async with member_at(tmp_path / "old", old_url) as (_, users):
        await table_on(users)

    await succeeds("backup", tmp_path / "backup", *settings_of(tmp_path / "old", old_url))

    dumped = program("pg_restore", "--file=-", tmp_path / "backup/kozyr.dump")
    assert not [word for word in ("orders", "Shop", "ae1027a6acf") if word in dumped]
    new = settings_of(tmp_path / "new", new_url)
    assert "Matches held: 1." in await succeeds("restore", tmp_path / "backup", *new)
    assert postgres.sql(f"SELECT count(*) FROM {target}.entries", name_of(urls[1])) == "3"
    assert postgres.sql("SELECT * FROM alembic_version", name_of(urls[1])) == "ae1027a6acf"


async def test_the_nodes_role_can_back_up_and_its_password_is_on_no_command_line(
    tmp_path, monkeypatch
):
    with PostgresServer(fsync="off") as postgres:
        url = postgres.new_database(empty=True)
        async with member_at(tmp_path, url):
            pass
        postgres.sql("CREATE ROLE kozyr_node LOGIN PASSWORD 'horse/@ +1'")
        program("psql", "-X", "-d", url, "-f", STORED.parents[2] / "deploy/grants.sql")
        (postgres.data / "pg_hba.conf").write_text("host all all all scram-sha-256")
        postgres.stop()
        postgres.start()
        script = f'echo "$@" >> {tmp_path}/lines; exec {require()}/pg_dump "$@"'
        replace_program("pg_dump", script, tmp_path, monkeypatch)

        password, as_node = "horse%2F%40%20%2B1", url.replace("kozyr@", "kozyr_node@")
        in_front = as_node.replace("@", f":{password}@")
        as_option = f"{as_node}?password={password}&options=-c%20work_mem%3D7MB"
        for number, each in enumerate((in_front, as_option)):
            await succeeds("backup", tmp_path / str(number), *settings_of(tmp_path, each))

    lines = (tmp_path / "lines").read_text()
    assert (lines.count("kozyr_node@"), "horse" in lines) == (2, False)


@on_postgres
async def test_a_missing_or_old_pg_dump_is_named_and_leaves_nothing(
    served, tmp_path, old, monkeypatch
):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs pg_dump, which is not on the PATH" in await fails("backup", tmp_path / "b", *old)

    complaint = "echo 'pg_dump: error: aborting because of server version mismatch' >&2"
    script = f'echo PGDMP > "${{2#--file=}}"; {complaint}; exit 1'
    replace_program("pg_dump", script, tmp_path, monkeypatch)
    assert "at least as new as the server" in await fails("backup", tmp_path / "b", *old)
    assert not list((tmp_path / "b").iterdir())


@on_sqlite
async def test_a_later_releases_schema_is_neither_saved_nor_restored(backup, tmp_path, old, new):
    for folder in (tmp_path / "old", backup):
        with closing(sqlite3.connect(folder / "kozyr.db")) as file, file:
            file.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "of a later release" in await fails("backup", tmp_path / "later", *old)
    assert "of a later release" in await fails("restore", backup, *new)
    assert not (tmp_path / "new/kozyr.db").exists()
