"""libpq's options, and a database that Kozyr shares with others."""

import subprocess
from pathlib import Path

import pytest
from sqlalchemy import text

from kozyr.store.engines.database import StoreError
from kozyr.store.engines.from_url import database_at
from kozyr.store.migrating.migrate import migrate, prepare_to_serve
from scripts.find_postgres import require
from tests.support.cluster import member_at, play_across

pytestmark = pytest.mark.empty_database

GRANTS = Path(__file__).parents[2] / "deploy/grants.sql"


async def run(url, work):
    database = database_at(url, None)
    try:
        return await work(database)
    finally:
        await database.close()


async def setting(url, name):
    show = text(f"SHOW {name}")
    return await run(url, lambda database: database.write(lambda each: each.scalar(show)))


@pytest.mark.parametrize(
    "options",
    [
        "keepalives=1&keepalives_idle=30&keepalives_interval=5&keepalives_count=3",
        "tcp_user_timeout=1000&load_balance_hosts=random&sslcompression=0&gssdelegation=0",
        "gssencmode=disable&channel_binding=prefer&sslsni=1&sslcertmode=allow&requiressl=0",
        "min_protocol_version=3.0&max_protocol_version=latest&replication=false",
        "connect_timeout=0&client_encoding=LATIN1&target_session_attrs=read-write",
        "connect_timeout=-1&sslnegotiation=postgres&krbsrvname=postgres&require_auth=",
    ],
)
async def test_a_harmless_option_connects(postgres, options):
    assert await setting(f"{postgres.url()}?{options}", "client_encoding") == "UTF8"


@pytest.mark.parametrize(
    ("options", "name", "value"),
    [
        ("fallback_application_name=cards", "application_name", "cards"),
        ("application_name=mine&fallback_application_name=cards", "application_name", "mine"),
        ("options=-c%20work_mem%3D7MB", "work_mem", "7MB"),
    ],
)
async def test_an_option_is_honoured(postgres, options, name, value):
    assert await setting(f"{postgres.url()}?{options}", name) == value


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("sslmode=require&channel_binding=require", "channel_binding .* sslmode=verify-full"),
        ("gssencmode=require", "gssencmode"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("requirepeer=postgres", "requirepeer"),
        ("sslcertmode=require", "sslcertmode"),
        ("sslcrldir=/lists", "sslcrldir .* sslcrl"),
        ("hostaddr=127.0.0.1", "hostaddr"),
        ("oauth_client_secret=horse", "oauth_client_secret is not"),
        ("sslmode=require&sslrootcert=system", "needs sslmode=verify-full"),
        ("requiressl=1", "rejected SSL"),
        ("ssl=true", "rejected SSL"),
        ("keep_alives=1", '"keep_alives". An option in the URL must be'),
    ],
)
async def test_an_option_that_cannot_be_honoured_is_never_dropped(postgres, options, words):
    with pytest.raises(StoreError, match=words):
        await setting(f"{postgres.url()}?{options}", "ssl")


def test_nor_is_one_from_the_environment(postgres, monkeypatch):
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    with pytest.raises(StoreError, match="PGCHANNELBINDING"):
        database_at(postgres.url(), None)


@pytest.mark.parametrize("search_path", ["public", "cards", "cards,public"])
async def test_a_node_with_few_rights_beside_another_application(
    tmp_path, postgres, url, search_path, caplog
):
    name, role = url.rpartition("/")[2], f"node_{tmp_path.name[-1]}"
    postgres.sql(
        f"CREATE ROLE {role} LOGIN; CREATE SCHEMA cards; CREATE TABLE orders (id int);"
        "CREATE TABLE alembic_version AS SELECT 'ae1027a6acf' AS version_num",
        name,
    )
    url += f"?options=-csearch_path%3D{search_path}"
    await run(url, migrate)
    grants = GRANTS.read_text().replace("kozyr_node", role)
    psql(url, grants)

    async with member_at(tmp_path, url.replace("kozyr@", f"{role}@")) as (_, users):
        await play_across(users, users)

    assert not caplog.records
    assert postgres.sql("SELECT * FROM alembic_version", name) == "ae1027a6acf"
    for table in ("orders", "alembic_version"):
        assert (
            postgres.sql(f"SELECT has_table_privilege('{role}', '{table}', 'SELECT')", name) == "f"
        )


def psql(url, script):
    command = [require() / "psql", "-X", "--set", "ON_ERROR_STOP=1", url]
    subprocess.run(command, input=script, text=True, check=True)


async def test_a_missing_schema_and_a_taken_table_are_named(postgres, url):
    with pytest.raises(StoreError, match="search_path is cards, and this role can use no such"):
        await run(f"{url}?search_path=cards", prepare_to_serve)
    postgres.sql("CREATE TABLE players (id int)", url.rpartition("/")[2])
    with pytest.raises(StoreError, match="Kozyr's names: players"):
        await run(url, prepare_to_serve)
