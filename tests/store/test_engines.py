"""Ways of reaching Postgres, and what the store does about a row or a node that misbehaves."""

import asyncio
import datetime
import os
import time

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.util import await_

from kozyr.store.engines.database import StoreError, StoreUnavailable
from kozyr.store.engines.from_url import database_at
from kozyr.store.engines.watchdog import Watchdog
from kozyr.store.log.changes import Change
from kozyr.store.log.entries import LogRow
from kozyr.store.migrating.migrate import migrate
from kozyr.store.store import Store
from tests.support.postgres import PostgresServer, free_port
from tests.support.proxy import Proxy

ENCRYPTED = text("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")


async def is_encrypted(url):
    database = database_at(url, None)
    try:
        return await database.read(lambda connection: connection.scalar(ENCRYPTED))
    finally:
        await database.close()


def write_certificate(folder, name):
    """A self-signed one for localhost."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject, day = x509.Name.from_rfc4514_string("CN=localhost"), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, folder / name
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    path.chmod(0o600)
    os.chown(path, folder.stat().st_uid, -1)
    return path


async def test_sslmode_is_obeyed(postgres, monkeypatch):
    secure = PostgresServer(fsync="off", ssl="on")
    own, other = (write_certificate(secure.folder, name) for name in ("own.pem", "other.pem"))
    secure.settings |= {"ssl_cert_file": own, "ssl_key_file": own}
    by_name = secure.url().replace("127.0.0.1", "localhost")
    with secure:
        assert await is_encrypted(f"{by_name}?sslmode=verify-full&sslrootcert={own}")
        assert not await is_encrypted(f"{by_name}?sslmode=disable")
        monkeypatch.setenv("SSL_CERT_FILE", str(own))
        assert await is_encrypted(f"{by_name}?sslrootcert=system")
        for url, cause in (
            (f"{secure.url()}?sslrootcert=system", "mismatch"),
            (f"{by_name}?sslmode=verify-full&sslrootcert={other}", "certificate verify failed"),
            (f"{secure.url()}?sslmode=verify-full&sslrootcert={own}", "mismatch"),
            (f"{postgres.url()}?sslmode=require", "rejected SSL"),
            (f"{postgres.url()}?sslmode=surely", "sslmode"),
        ):
            with pytest.raises(StoreUnavailable, match=cause):
                await is_encrypted(url)


async def test_a_host_that_is_down_is_passed_over(postgres):
    url = postgres.url().replace("@", f"@127.0.0.1:{free_port()},")
    assert await is_encrypted(url) is False


@pytest.mark.parametrize(
    "rest",
    [
        "ann:horse/battery@127.0.0.1/kozyr",
        "ann:horse?battery@127.0.0.1/kozyr",
        "ann:horse#battery@127.0.0.1/kozyr",
        "ann:horse",
        "ann:horse@127.0.0.1:99999/kozyr",
        "ann:horse@127.0.0.1/kozyr?connect_timeout=soon",
    ],
)
def test_a_malformed_url_is_refused_without_showing_its_password(rest):
    with pytest.raises(
        StoreError,
        match=r"^The database URL is malformed\. In a password, percent-encode @ / \? and #$",
    ):
        database_at(f"postgresql://{rest}", None)


async def test_no_error_shows_the_password():
    with pytest.raises(StoreUnavailable) as caught:
        await is_encrypted(f"postgresql://ann:horse%2F@127.0.0.1:{free_port()}/kozyr")
    assert "horse" not in str(caught.value)


async def test_p8_a_row_that_postgres_refuses_fails_no_other_in_its_batch(url):
    store = Store(database_at(url, None))
    rows = [LogRow(1, b"", b"", key_id="\0" if number == 3 else "") for number in range(8)]

    appends = [store.append(Change(f"{n:032x}", row)) for n, row in enumerate(rows)]
    results = await asyncio.gather(*appends, return_exceptions=True)

    await store.close()
    assert isinstance(results.pop(3), DBAPIError)
    assert results == [True] * 7


async def test_the_locks_of_a_frozen_node_are_released_for_the_others(postgres, url):
    locked, thawed = asyncio.Event(), asyncio.Event()
    lock = text("SELECT pg_advisory_xact_lock(1)")

    def freeze(connection):
        connection.execute(lock)
        locked.set()
        await_(thawed.wait())

    with Proxy(address := f"127.0.0.1:{postgres.port}") as proxy:
        frozen = database_at(url.replace(address, proxy.address), None)
        frozen.patience, other = 3, database_at(url, None)
        stuck = asyncio.create_task(frozen.write(freeze))
        await locked.wait()

        with proxy.dropping_packets():  # a frozen process would not hang up either
            await other.write(lambda connection: connection.execute(lock))

        thawed.set()
        with pytest.raises(StoreUnavailable):
            await stuck
        await asyncio.gather(frozen.close(), other.close())


async def test_a_pause_of_this_process_is_not_taken_for_the_databases_silence():
    barked = asyncio.Event()
    Watchdog(0.1, barked.set)

    time.sleep(0.2)  # noqa: ASYNC251
    await asyncio.sleep(0.001)

    assert not barked.is_set()
    await barked.wait()


@pytest.mark.parametrize(
    ("configured", "used"), [("off", "on"), ("local", "local"), ("remote_apply", "remote_apply")]
)
async def test_commits_are_durable_whatever_the_database_is_set_to(postgres, configured, used):
    url = postgres.new_database()
    postgres.sql(f"ALTER DATABASE {url.rpartition('/')[2]} SET synchronous_commit = {configured}")
    database, setting = database_at(url, None), text("SHOW synchronous_commit")
    for run in (database.read, database.write, database.write):
        assert await run(lambda connection: connection.scalar(setting)) == used
    await database.close()


async def test_behind_pgbouncer_commits_that_are_not_durable_are_refused(postgres):
    url = postgres.new_database(empty=True)
    postgres.sql(f"ALTER DATABASE {url.rpartition('/')[2]} SET synchronous_commit = off")
    database = database_at(url, None)
    database.pgbouncer = True
    with pytest.raises(StoreError, match="synchronous_commit off"):
        await migrate(database)
    await database.close()


async def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    postgres.sql("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'")
    database = database_at(postgres.url("latin"), None)
    with pytest.raises(StoreError, match="encoding LATIN1"):
        await migrate(database)
    await database.close()


def test_an_old_sqlite_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.34.1")
    with pytest.raises(StoreError, match=r"SQLite 3\.34\.1, and Kozyr needs 3\.35"):
        database_at(None, tmp_path)


async def test_a_read_whose_caller_leaves_before_it_has_a_connection_is_not_run(url):
    database, ran = database_at(url, None), []
    read = asyncio.create_task(database.read(ran.append))
    await asyncio.sleep(0)
    read.cancel()
    await database.close()
    assert ran == []
