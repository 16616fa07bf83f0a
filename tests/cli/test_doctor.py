"""`kozyr doctor`, on real nodes, and on a real Postgres with a real standby."""

import asyncio
import re
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

import pytest

from kozyr.match.times import SECOND
from kozyr.node.keyring import Keyring
from kozyr.runtime.deployment.release import Release
from tests.support.cluster import member_at, table_on
from tests.support.command_line import operate, run
from tests.support.platform_calls import platform_at
from tests.support.postgres import PostgresServer, free_port
from tests.support.restored import copy_of
from tests.support.servers import ManualTime, eventually, kozyr
from tests.support.stuck_feed import stuck_feed

GRANTS = Path(__file__).parents[2] / "deploy/grants.sql"
# The tests' shared Postgres is unsafe in these ways.
SHARED_POSTGRES = ("durability", "standby", "log")


class Report(NamedTuple):
    status: int
    text: str

    def _with(self, verdict):
        found = {}
        for check, text in re.findall(rf"^{verdict} +(\w+) +(.*)", self.text, re.MULTILINE):
            found[check] = f"{found.get(check, '')} {text}".strip()
        return found

    ok = property(lambda self: self._with("ok"))
    unsafe = property(lambda self: self._with("UNSAFE"))
    unchecked = property(lambda self: self._with("unchecked"))

    def only_unsafe(self, check):
        assert (self.status, list(self.unsafe)) == (1, [check]), self.text
        return self.unsafe[check]


async def doctor(data_dir, url=None, *flags, skip=()):
    """In a thread, so that a node in this event loop goes on running."""
    flags = [*flags, *(["--database-url", url] if url else []), *(f"--skip={c}" for c in skip)]
    done = await asyncio.to_thread(run, "doctor", "--data-dir", data_dir, *flags)
    return Report(done.exit_code, done.output)


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def ten_minutes_ago():
    return ManualTime(time.time_ns() // 1_000_000 - 600 * SECOND)


def test_a_server_with_the_default_settings_is_safe(server):
    done = kozyr("doctor", "--data-dir", server.data_dir)
    report = Report(done.returncode, done.stdout)
    assert (report.status, report.unsafe, report.unchecked) == (0, {}, {}), done
    assert {"files", "keys", "sealing", "nodes", "releases", "held", "feed"} < report.ok.keys()
    assert report.text.endswith("\nNothing unsafe was found.\n")


@pytest.mark.parametrize("folder", [".", "absent"])
async def test_it_creates_no_folder_key_or_database(tmp_path, folder):
    report = await doctor(tmp_path / folder)
    assert "kozyr.db: No such file" in report.only_unsafe("database")
    assert not files_in(tmp_path)


@pytest.mark.parametrize(
    ("content", "check", "cause"),
    [(b"", "schema", "is empty"), (b"junk" * 1000, "schema", "not a database")],
    ids=["empty", "junk"],
)
async def test_it_leaves_a_file_that_is_no_database_as_it_is(tmp_path, content, check, cause):
    (file := tmp_path / "kozyr.db").touch(mode=0o600)
    file.write_bytes(content)
    assert cause in (await doctor(tmp_path)).only_unsafe(check)
    assert files_in(tmp_path) == {file: content}


async def test_a_stopped_server_is_told_of_and_left_as_it_is(tmp_path):
    async with member_at(tmp_path, None) as (_, users):
        await table_on(users)
    before = files_in(tmp_path)

    report = await doctor(tmp_path, skip=["feed"])

    assert report.only_unsafe("nodes").startswith("No node is serving.")
    assert files_in(tmp_path) == before


@pytest.mark.empty_database
async def test_an_empty_postgres_is_not_set_up(tmp_path, postgres, url):
    report = await doctor(tmp_path / "absent", url, skip=SHARED_POSTGRES)
    assert "Run: kozyr migrate" in report.only_unsafe("schema")
    assert postgres.sql("SELECT count(*) FROM pg_stat_user_tables", url.rpartition("/")[2]) == "0"
    assert not files_in(tmp_path)


async def test_a_schema_that_is_behind_is_not_migrated(tmp_path, postgres, url):
    async with member_at(tmp_path, url):
        name = url.rpartition("/")[2]
    postgres.sql("UPDATE alembic_version SET version_num = '0006'", name)
    report = await doctor(tmp_path, url, skip=SHARED_POSTGRES)
    assert "has schema 0006" in report.only_unsafe("schema")
    assert postgres.sql("TABLE alembic_version", name) == "0006"


async def test_a_database_that_does_not_answer_is_named_without_its_password(tmp_path):
    report = await doctor(tmp_path, f"postgresql://kozyr:hunter2@127.0.0.1:{free_port()}/kozyr")
    assert report.only_unsafe("database").startswith("Cannot reach Postgres at 127.0.0.1")
    assert "hunter2" not in report.text


@pytest.mark.parametrize("name", ["token.key", "signing.keys", "kozyr.db"])
async def test_a_file_that_others_can_read(tmp_path, name):
    async with member_at(tmp_path, None):
        (tmp_path / name).chmod(0o644)
        assert f"chmod 600 {tmp_path / name}" in (await doctor(tmp_path)).only_unsafe("files")
        assert (await doctor(tmp_path, skip=["files"])).status == 0


async def test_keys_that_the_database_needs_and_are_not_here(tmp_path, url):
    own, elsewhere = tmp_path / "own", tmp_path / "elsewhere"
    async with member_at(own, url) as (_, users):
        await table_on(users)
        lacking = (await doctor(elsewhere, url, skip=SHARED_POSTGRES)).only_unsafe("keys")
        garbled = await doctor(own, url, "--signing-keys", "zz", skip=SHARED_POSTGRES)
        flags = ["--signing-keys", (own / "signing.keys").read_text()]
        flags += ["--token-key", (own / "token.key").read_text()]
        from_settings = await doctor(elsewhere, url, *flags, skip=SHARED_POSTGRES)

    assert f"the signing key {Keyring(own).signers()[0].key_id}, which seals 1" in lacking
    assert "the token key" in lacking
    assert "KOZYR_SIGNING_KEYS must hold" in garbled.only_unsafe("keys")
    assert from_settings.status == 0
    assert not elsewhere.exists()


async def test_sealing_that_is_off(tmp_path):
    async with member_at(tmp_path, None):
        await asyncio.to_thread(run, "sealing", "off", "--data-dir", tmp_path)
        assert "Run: kozyr sealing on" in (await doctor(tmp_path)).only_unsafe("sealing")


async def test_mixed_releases_and_then_a_level_that_has_not_risen(tmp_path, url, monkeypatch):
    monkeypatch.setattr("kozyr.runtime.deployment.rollouts.ABSENCE", 3600 * SECOND)
    present = Release()
    later = Release("99.0.0", level=present.level + 1)
    async with AsyncExitStack() as longer:
        async with member_at(tmp_path, url):
            await longer.enter_async_context(member_at(tmp_path, url, release=later))
            mixed = await doctor(tmp_path, url, skip=SHARED_POSTGRES)
        waiting = await doctor(tmp_path, url, skip=SHARED_POSTGRES)

    assert re.search(rf"{present.version} on .*, 99.0.0 on ", mixed.only_unsafe("releases"))
    assert f"still at {present.level}" in waiting.only_unsafe("releases")


async def test_held_matches(tmp_path, postgres, url):
    async with member_at(tmp_path, url) as (_, users):
        await table_on(users)
    async with member_at(tmp_path, copy := copy_of(postgres, url)):
        report = await doctor(tmp_path, copy, skip=SHARED_POSTGRES)
    assert "holds 1 of the matches" in report.only_unsafe("held")


@pytest.mark.parametrize(
    ("status", "cause"), [(500, "1 time in a row (HTTP status 500)"), (410, "answered 410")]
)
async def test_a_stuck_webhook_is_named_without_its_url(tmp_path, listener, status, cause):
    listener.answer_with(status)
    async with platform_at(tmp_path, None, ten_minutes_ago(), webhook_hosts="127.0.0.1") as member:
        shop = member.users("shop", "platform")
        made = await shop.CreateWebhook(url=f"{listener.url}?key=private")
        await member.users("ann").create()

        async def has_failed():
            return (await shop.ListWebhooks()).webhooks[0].failures

        await eventually(has_failed)
        found = (await doctor(tmp_path, skip=["nodes"])).only_unsafe("webhooks")

    assert f'{made.webhook.webhook_id} of the tenant "default" is 1 event and' in found
    assert cause in found
    assert "private" not in found


async def test_a_webhook_that_no_node_may_deliver_to(tmp_path, listener):
    clock = ten_minutes_ago()
    async with platform_at(tmp_path, None, clock, webhook_hosts="127.0.0.1") as (_, users):
        await users("shop", "platform").CreateWebhook(url=listener.url)
    async with platform_at(tmp_path, None, clock) as (_, users):
        await users("ann").create()
        await users("shop", "platform").ListWebhooks()  # it waits for the feed
        report = await doctor(tmp_path, skip=["nodes"])
    assert "--webhook-hosts" in report.only_unsafe("webhooks")


async def test_a_webhook_whose_secret_was_lost_with_a_key(tmp_path, listener):
    async with platform_at(tmp_path, None, None, webhook_hosts="127.0.0.1") as (_, users):
        await users("shop", "platform").CreateWebhook(url=listener.url)
    (lost,) = Keyring(tmp_path).signers()
    (tmp_path / "signing.keys").unlink()
    assert (await operate(tmp_path, None, "keys", "forget", lost.key_id, "--yes")).exit_code == 0
    assert "lost its secret" in (await doctor(tmp_path, skip=["nodes"])).only_unsafe("webhooks")


async def test_a_feed_that_is_behind(tmp_path, url):
    async with member_at(tmp_path, url, time=ten_minutes_ago()) as (_, users), stuck_feed(url):
        await users("ann").create()
        report = await doctor(tmp_path, url, skip=[*SHARED_POSTGRES, "nodes"])
    assert re.match(r"The feed is \d+ seconds and at least 1 event", report.only_unsafe("feed"))


class Cluster(NamedTuple):
    """A primary that is set up as the manual says, but has no standby yet."""

    primary: PostgresServer
    url: str
    folder: Path

    def sql(self, statement):
        return self.primary.sql(statement, "kozyr")

    async def doctor(self, skip=("nodes", "releases")):
        return await doctor(self.folder, self.url, skip=skip)

    async def until(self, query, answer):
        async def answered():
            return await asyncio.to_thread(self.sql, query) == answer

        await eventually(answered)

    async def set(self, name, value):
        self.sql(f"ALTER SYSTEM SET {name} = '{value}'")
        self.sql("SELECT pg_reload_conf()")
        await self.until(f"SHOW {name}", value)

    async def until_standbys(self, states):
        in_order = "string_agg(sync_state, ' ' ORDER BY sync_state)"
        query = f"SELECT {in_order} FROM pg_stat_replication WHERE state = 'streaming'"
        await self.until(query, states)


@pytest.fixture
async def cluster(tmp_path):
    with PostgresServer() as primary:
        primary.sql("CREATE ROLE kozyr_owner LOGIN; CREATE ROLE kozyr_node LOGIN")
        primary.sql("CREATE DATABASE kozyr OWNER kozyr_owner")
        owner, url = (primary.url("kozyr").replace("@", f"_{role}@") for role in ("owner", "node"))
        migrated = await asyncio.to_thread(run, "migrate", "--database-url", owner)
        assert migrated.exit_code == 0
        primary.run("psql", "-d", owner, "-v", "ON_ERROR_STOP=1", "-c", GRANTS.read_text())
        yield Cluster(primary, url, tmp_path)


async def test_only_a_synchronous_standby_is_safe(cluster):
    cluster.sql("GRANT pg_read_all_stats TO kozyr_node")
    assert "Postgres has no standby" in (await cluster.doctor()).only_unsafe("standby")

    with PostgresServer(standby_of=cluster.primary, cluster_name="second") as standby:
        await cluster.until_standbys("async")
        found = (await cluster.doctor()).only_unsafe("standby")
        assert 'No standby is synchronous, so promoting "second at 127.0.0.1" can lose' in found

        for names in ("third", "ANY 2 (second, third)"):
            await cluster.set("synchronous_standby_names", names)
            assert "cannot finish" in (await cluster.doctor()).only_unsafe("standby")

        await cluster.set("synchronous_standby_names", "second")
        await cluster.until_standbys("sync")
        async with member_at(cluster.folder, cluster.url) as (_, users):
            await table_on(users)
            report = await cluster.doctor(skip=())
        assert (report.status, report.unsafe, report.unchecked) == (0, {}, {}), report.text
        assert report.ok["standby"] == "Commits wait for 1 synchronous standby."

        with PostgresServer(standby_of=cluster.primary, cluster_name="third"):
            await cluster.until_standbys("async sync")
            assert 'Do not promote "third' in (await cluster.doctor()).ok["standby"]

        on_standby = await doctor(cluster.folder, standby.url("kozyr"))
        assert "This server is a standby" in on_standby.unsafe["standby"]

    await cluster.until_standbys("")
    assert "cannot finish" in (await cluster.doctor()).unsafe["standby"]


async def test_what_its_role_may_not_see_is_neither_safe_nor_unsafe(cluster):
    with PostgresServer(standby_of=cluster.primary):
        cluster.sql("REVOKE SELECT ON webhooks FROM kozyr_node")
        await cluster.set("synchronous_standby_names", "*")
        await cluster.until_standbys("sync")
        report = await cluster.doctor()

    assert (report.status, report.unsafe) == (2, {}), report.text
    assert "Grant it pg_read_all_stats" in report.unchecked["standby"]
    assert "permission denied for table webhooks" in report.unchecked["webhooks"]
    assert "feed" in report.ok


async def test_settings_under_which_a_commit_can_be_lost(cluster):
    skip = ("nodes", "releases", "standby")
    for name in ("fsync", "full_page_writes"):
        await cluster.set(name, "off")
        assert f"has {name} off" in (await cluster.doctor(skip)).only_unsafe("durability")
        await cluster.set(name, "on")

    cluster.sql("ALTER ROLE kozyr_node SET synchronous_commit = local")
    assert "wait for no standby" in (await cluster.doctor(skip)).only_unsafe("durability")
    cluster.sql("ALTER ROLE kozyr_node SET synchronous_commit = off")
    assert "nodes turn it on" in (await cluster.doctor(skip)).ok["durability"]


async def test_each_way_in_which_the_serving_role_could_alter_the_log(cluster):
    skip = ("nodes", "releases", "standby")
    role, trigger = "ALTER ROLE kozyr_node", "TRIGGER entries_no_change"
    for change, undo, cause in [
        (f"{role} SUPERUSER", f"{role} NOSUPERUSER", "is a superuser"),
        (
            f"{role} NOINHERIT; GRANT kozyr_owner TO kozyr_node",
            f"{role} INHERIT; REVOKE kozyr_owner FROM kozyr_node",
            "owns the tables",
        ),
        (
            "GRANT UPDATE (body) ON entries TO kozyr_node",
            "REVOKE UPDATE (body) ON entries FROM kozyr_node",
            "may do more",
        ),
        ("GRANT TRUNCATE ON feed TO PUBLIC", "REVOKE TRUNCATE ON feed FROM PUBLIC", "may do more"),
        (f"ALTER TABLE entries DISABLE {trigger}", f"ALTER TABLE entries ENABLE {trigger}", "gone"),
    ]:
        cluster.sql(change)
        assert cause in (await cluster.doctor(skip)).only_unsafe("log")
        cluster.sql(undo)
    assert (await cluster.doctor(skip)).status == 0
