import asyncio
import re
import signal
from contextlib import ExitStack

import asyncpg
import pytest

from kozyr.node.process import ServerProcess
from kozyr.store.engines.postgres import Postgres
from kozyr.store.migrating.migrate import migrate
from kozyr.store.schema import newest_revision
from scripts.find_postgres import require
from tests.support.backup_locks import dump_under_way
from tests.support.calls import Users
from tests.support.cluster import (
    metrics_of,
    play_across,
    table_on,
    until,
    until_health,
    until_metric,
)
from tests.support.daemons import PgBouncer
from tests.support.postgres import PostgresServer, url_of_all
from tests.support.servers import kozyr

ANY_PORTS = "--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"


@pytest.fixture
def pooled_url(postgres):
    with PgBouncer(postgres) as bouncer:
        yield bouncer.url(postgres.new_database(empty=True))


async def test_two_nodes_play_through_transaction_pooling(tmp_path, pooled_url, nats):
    env = {"KOZYR_DATABASE_URL": pooled_url, "KOZYR_PGBOUNCER": "1", "KOZYR_NATS_URL": nats.url}
    with ServerProcess(tmp_path, env=env) as east, ServerProcess(tmp_path, env=env) as west:
        await until_metric(east.http_address, "kozyr_peers", 1)
        async with Users(east.address, tmp_path) as first, Users(west.address, tmp_path) as second:
            played = await play_across(first, second, matches=4)
            listed = await second("shop", "platform").ListMatches()

        assert {match.match_id for match in listed.matches} == set(played)
        for node in (east, west):
            assert (await metrics_of(node.http_address))["kozyr_database_outages_total"] == 0
            assert " ERROR " not in node.log.read_text()
    audit = kozyr("audit", "--data-dir", tmp_path, env=env)
    assert audit.returncode == 0, audit.stdout + audit.stderr


@pytest.mark.empty_database
async def test_two_migrators_take_turns_through_transaction_pooling(postgres, url):
    with PgBouncer(postgres, pool_size=4) as bouncer:
        databases, told = [Postgres(bouncer.url(url)) for _ in range(2)], []
        for database in databases:
            database.pgbouncer = True
        await migrate(databases[0], "0006")
        async with dump_under_way(url):
            both = asyncio.gather(*(migrate(each, tell=told.append) for each in databases))
            await until(lambda: "Waiting for another migration to finish." in told)

        assert sorted(await both) == ["0006", newest_revision()]
        await asyncio.gather(*(database.close() for database in databases))


@pytest.mark.parametrize("flag", ["--pgbouncer", "--no-pgbouncer"])
def test_pg_dump_never_gets_into_its_sessions(tmp_path, postgres, url, flag):
    assert kozyr("migrate", "--database-url", url).returncode == 0
    with PgBouncer(postgres, pool_size=1) as bouncer:
        where = "--data-dir", tmp_path, "--database-url", bouncer.url(url), flag
        done = kozyr("backup", tmp_path / "backup", *where, env={"PATH": str(require())})
    assert (done.returncode, "Give the URL of Postgres itself" in done.stderr) == (1, True)


def test_a_node_that_was_not_told_of_pgbouncer_says_what_to_do(tmp_path, pooled_url):
    done = kozyr("serve", "--data-dir", tmp_path, "--database-url", pooled_url, *ANY_PORTS)
    assert done.returncode == 1
    assert "Behind PgBouncer, give --pgbouncer" in done.stderr


@pytest.mark.parametrize("query", ["options=-csearch_path%3Dcards", "search_path=cards"])
@pytest.mark.parametrize("setting", ["", "ignore_startup_parameters = options, search_path"])
async def test_the_advice_on_a_search_path_works(tmp_path, postgres, query, setting):
    direct = await asyncpg.connect(url := postgres.new_database(empty=True))
    await direct.execute("CREATE SCHEMA cards")

    async def schemas_in_use():
        rows = await direct.fetch("SELECT schemaname FROM pg_tables WHERE tablename = 'entries'")
        return [schema for (schema,) in rows]

    with PgBouncer(postgres, more_settings=setting) as bouncer:
        migrate = "migrate", "--data-dir", tmp_path, "--pgbouncer", "--database-url"
        refused = kozyr(*migrate, f"{bouncer.url(url)}?{query}")
        assert (refused.returncode, await schemas_in_use()) == (1, [])
        assert "--pgbouncer" not in refused.stderr

        advice = re.search("ALTER ROLE .*", refused.stderr)[0].replace("SCHEMA", "cards")
        name = await direct.fetchval("SELECT current_database()")
        await direct.execute(advice.replace("NAME", name))
        bouncer.stop()
        bouncer.start()

        assert kozyr(*migrate, bouncer.url(url)).returncode == 0
        assert await schemas_in_use() == ["cards"]
        if setting:  # the URL now asks for what it gets
            assert kozyr(*migrate, f"{bouncer.url(url)}?{query}").returncode == 0
    await direct.close()


async def test_a_node_behind_pgbouncer_recovers_from_a_restart_of_postgres(tmp_path, nats):
    with PostgresServer(fsync="off") as postgres, PgBouncer(postgres) as bouncer:
        flags = "--database-url", bouncer.url(postgres.new_database()), "--nats-url", nats.url
        with ServerProcess(tmp_path, *flags, "--pgbouncer") as node:
            async with Users(node.address, tmp_path) as users:
                match_id = await table_on(users)

                postgres.stop()
                await until_health(node.address, node.http_address, ready=False)
                postgres.start()

                await until_health(node.address, node.http_address, ready=True)
                assert await users("ann").move(match_id, "attack 7C") == 4
        assert " ERROR " not in node.log.read_text()


async def test_a_promoted_standby_is_found_behind_a_pgbouncer_that_knew_it_before():
    with ExitStack() as stack:
        primary = stack.enter_context(PostgresServer(fsync="off"))
        standby = stack.enter_context(PostgresServer(standby_of=primary, fsync="off"))
        poolers = [stack.enter_context(PgBouncer(server)) for server in (standby, primary)]
        database = Postgres(url_of_all(poolers, "postgres"))
        database.pgbouncer = True

        async def port_in_use():
            connection = await database.connect()
            port = await connection.fetchval("SELECT inet_server_port()")
            await connection.close()
            return port

        assert await port_in_use() == primary.port
        poolers[1].stop()
        standby.promote()
        assert await port_in_use() == standby.port


async def test_a_switchover_that_pgbouncer_hides_holds_no_match_at_the_next_start(tmp_path, nats):
    with ExitStack() as stack:
        primary = stack.enter_context(PostgresServer(fsync="off"))
        standby = stack.enter_context(PostgresServer(standby_of=primary, fsync="off"))
        primary.wait_for_standby()
        bouncer = stack.enter_context(PgBouncer(primary))
        env = {"KOZYR_DATABASE_URL": bouncer.url(primary.url()), "KOZYR_NATS_URL": nats.url}
        node = stack.enter_context(ServerProcess(tmp_path, "--pgbouncer", env=env))
        async with Users(node.address, tmp_path) as users:
            match_id = await table_on(users)

            bouncer.process.send_signal(signal.SIGUSR1)  # pause
            clients = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
            await until(lambda: primary.sql(clients) == "1")
            primary.stop("fast")
            standby.promote()
            config = bouncer.folder / "pgbouncer.ini"
            config.write_text(config.read_text().replace(f"={primary.port}", f"={standby.port}"))
            for reload_and_resume in (signal.SIGHUP, signal.SIGUSR2):
                bouncer.process.send_signal(reload_and_resume)

            identity = "SELECT value FROM facts WHERE name = 'database_identity'"
            await until(lambda: standby.sql(identity).endswith("/00000002"))
            node.stop()
            node.start()
            assert await users("ann").move(match_id, "attack 7C") == 4
