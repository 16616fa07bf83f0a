"""A migration holds nobody up, can be run again, and knows who else may be on the database."""

import asyncio
from functools import partial

import asyncpg
import pytest
from sqlalchemy import text

from kozyr.store import schema
from kozyr.store.engines.database import StoreError
from kozyr.store.engines.from_url import database_at
from kozyr.store.levels import FEATURE_LEVEL, LEVEL
from kozyr.store.migrating import old_nodes
from kozyr.store.migrating.migrate import migrate, prepare_to_serve
from kozyr.store.shared_values import set_shared_value
from tests.support.backup_locks import dump_under_way
from tests.support.cluster import member_at, play_across, until
from tests.support.command_line import spawn
from tests.support.platform_calls import on_postgres, on_sqlite
from tests.support.servers import eventually, kozyr

pytestmark = pytest.mark.empty_database

HEARTBEAT = (
    "INSERT INTO uptime (period_id, began_at, ended_at)"
    " VALUES ('node', 0, extract(epoch FROM now()) * 1000)"
    " ON CONFLICT (period_id) DO UPDATE SET ended_at = excluded.ended_at"
)
INDEX_ID = "SELECT 'uptime_by_end'::regclass::oid"
INDEX_IS_VALID = "SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass('uptime_by_end')"


@pytest.fixture
async def database(database_url, tmp_path):
    opened = database_at(database_url, tmp_path)
    yield opened
    await opened.close()


@pytest.fixture
async def other(database_url):
    connection = await asyncpg.connect(database_url)
    yield connection
    connection.terminate()


async def execute(database, statement):
    await database.write(lambda connection: connection.execute(text(statement)))


async def is_current(database):
    return await database.read(schema.current_revision) == schema.newest_revision()


@on_postgres
@pytest.mark.parametrize("revision", ["0006", "0007"], ids=["a table's lock", "an index build"])
async def test_it_waits_for_a_backup_and_nobody_waits_behind_it(
    database, database_url, other, revision
):
    await migrate(database, revision)
    told = []
    async with dump_under_way(database_url) as dump:
        migrating = asyncio.create_task(migrate(database, tell=told.append))
        async with asyncio.timeout(60):
            while not told:
                await other.execute(HEARTBEAT)
                await asyncio.sleep(0.02)
        assert f"pg_dump, which is Postgres's process {dump.get_server_pid()}." in told[0]
        assert not migrating.done()

    assert await migrating == revision
    assert await is_current(database)


@on_postgres
@pytest.mark.parametrize("postgres_builds_on", [False, True])
async def test_one_that_was_killed_while_building_an_index_is_run_again(
    database, database_url, other, postgres_builds_on
):
    await migrate(database, "0007")
    builder = "FROM pg_stat_progress_create_index WHERE datname = current_database()"
    async with dump_under_way(database_url):
        with spawn("migrate", "--database-url", database_url) as process:
            try:
                await eventually(lambda: other.fetchval("SELECT to_regclass('uptime_by_end')"))
            finally:
                process.kill()
        if not postgres_builds_on:
            assert await other.fetchval(f"SELECT pg_terminate_backend(pid, 60000) {builder}")
        assert await other.fetchval(INDEX_IS_VALID) is False
        begun, told = await other.fetchval(INDEX_ID), []
        again = asyncio.create_task(migrate(database, tell=told.append))
        await until(lambda: any("pg_dump" in sentence for sentence in told))

    await again

    assert await other.fetchval(INDEX_IS_VALID)
    assert (await other.fetchval(INDEX_ID) == begun) is postgres_builds_on


@on_postgres
async def test_a_second_migrator_waits_for_the_first(database, database_url):
    await migrate(database, "0006")
    second, told = database_at(database_url, None), []
    async with dump_under_way(database_url):
        both = asyncio.gather(*(migrate(each, tell=told.append) for each in (database, second)))
        await until(lambda: "Waiting for another migration to finish." in told)

    assert sorted(await both) == ["0006", schema.newest_revision()]
    await second.close()


def tables_worked_through(connection, change):
    """Those whose rows it read or wrote, and so whose size decides how long it holds its locks."""
    work = text(
        "SELECT relname, seq_scan + n_tup_ins + n_tup_upd + n_tup_del + coalesce(idx_scan, 0)"
        " FROM pg_stat_xact_user_tables"
    )
    before = dict(connection.execute(work).all())
    change(connection)
    after = dict(connection.execute(work).all())
    small = {"facts", "signing_keys", schema.VERSION_TABLE}
    return {name for name in before.keys() - small if after.get(name, 0) > before[name]}


@on_postgres
async def test_no_revision_works_through_a_table_while_it_holds_its_locks(database, monkeypatch):
    """No node can serve beside the revisions up to 0006."""
    await migrate(database, "0006")
    apply_revisions, found = schema.apply_revisions, {}

    def watched(connection, target):
        found[target] = tables_worked_through(connection, partial(apply_revisions, target=target))

    monkeypatch.setattr(schema, "apply_revisions", watched)
    await migrate(database)

    assert found == {revision: set() for revision in schema.revisions_after("0006")}


@on_postgres
@pytest.mark.parametrize(
    "statement",
    [
        "CREATE INDEX slow ON players (display_name)",
        "UPDATE players SET erased = false",
        "ALTER TABLE players ALTER display_name SET NOT NULL",
        "ALTER TABLE players ADD luck float DEFAULT random()",
    ],
)
async def test_that_check_finds_what_would_hold_up_the_nodes(database, statement):
    await migrate(database)
    check = partial(tables_worked_through, change=lambda each: each.execute(text(statement)))
    assert await database.write(check) == {"players"}


async def test_an_older_schema_is_migrated_unasked_only_when_embedded(database):
    await migrate(database, "0001")
    if database.shared:
        with pytest.raises(StoreError, match="Run: kozyr migrate"):
            await prepare_to_serve(database)
        await migrate(database)
    await prepare_to_serve(database)
    assert await is_current(database)


async def test_a_node_starts_on_the_next_releases_schema_until_the_level_rises(
    database, database_url, tmp_path
):
    await migrate(database)
    await execute(database, "UPDATE alembic_version SET version_num = '9999'")
    await execute(database, "ALTER TABLE players ADD mood text")

    assert await migrate(database) == "9999"
    async with member_at(tmp_path, database_url) as (_, users):
        await play_across(users, users)

    await database.write(partial(set_shared_value, name=FEATURE_LEVEL, value=str(LEVEL + 1)))
    for step in (prepare_to_serve, migrate):
        with pytest.raises(StoreError, match=f"feature level {LEVEL + 1}, .* Upgrade Kozyr"):
            await step(database)


@on_postgres
async def test_a_rolling_upgrade_cannot_skip_a_release(database, other, monkeypatch):
    await migrate(database, "0007")
    monkeypatch.setattr(old_nodes, "LEVEL", 4)
    await other.execute(HEARTBEAT)
    await other.execute("UPDATE uptime SET ended_at = ended_at + 600000")  # it goes on serving
    with pytest.raises(StoreError, match=r"serving at feature level 2, .* Stop them"):
        await migrate(database)

    await other.execute(HEARTBEAT)  # its last
    await migrate(database)
    assert await is_current(database)


@on_sqlite
async def test_sqlite_is_not_migrated_under_a_server(database, tmp_path):
    await migrate(database, "0007")
    with database.only_server():  # which a server holds for as long as it runs
        done = kozyr("migrate", "--data-dir", tmp_path)
    assert (done.returncode, "Another server is using" in done.stderr) == (1, True)
    assert "Migrated from 0007" in kozyr("migrate", "--data-dir", tmp_path).stdout


@on_postgres
async def test_a_node_that_lacks_a_grant_says_what_to_run(database, database_url, other):
    await migrate(database)
    await other.execute("CREATE ROLE ungranted LOGIN")
    restricted = database_at(database_url.replace("kozyr@", "ungranted@"), None)
    with pytest.raises(StoreError, match=r"Run deploy/grants\.sql"):
        await prepare_to_serve(restricted)

    await other.execute("GRANT SELECT, INSERT ON ALL TABLES IN SCHEMA public TO ungranted")
    await other.execute("REVOKE ALL ON match_reviews FROM ungranted")
    with pytest.raises(StoreError, match=r"tables match_reviews\. Run .* deploy/grants\.sql"):
        await prepare_to_serve(restricted)
    await restricted.close()
