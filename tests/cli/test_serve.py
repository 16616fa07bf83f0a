import asyncio
import signal
import socket
import sqlite3
import ssl
import stat

import grpc
import httpx
import pytest

from kozyr.audit.verify import verify
from kozyr.node.process import ServerProcess
from tests.support.calls import User, Users, refused
from tests.support.certificates import self_signed
from tests.support.postgres import free_port
from tests.support.servers import kozyr

ANY_PORTS = ("--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0")


async def test_a_match_goes_on_after_kill_9_and_a_new_signing_key(tmp_path, database_url):
    env = (
        {"KOZYR_DATABASE_URL": database_url.replace("postgresql", "postgres") + "?sslmode=prefer"}
        if database_url
        else {}
    )
    with ServerProcess(tmp_path, env=env) as server:
        async with Users(server.address, tmp_path) as users:
            ann, boris = users("ann"), users("boris")
            match_id = (await ann.create("kozel")).match_id
            for player in (ann, boris):
                await player.JoinMatch(match_id=match_id)
            before, _ = await asyncio.gather(
                *(p.play_out(match_id, until=20) for p in (ann, boris))
            )

        server.kill()
        keys = kozyr("keys", "--rotate", "--data-dir", tmp_path).stdout.split()[1::2]
        server.start()

        async with Users(server.address, tmp_path) as users:
            ann.channel = boris.channel = users.channel  # their old tokens still hold
            after, _ = await asyncio.gather(ann.play_out(match_id), boris.play_out(match_id))
            record = await ann.export(match_id)
            published = (await ann.ListSigningKeys()).keys
    assert after[:20] == before
    assert [(key.public_key.hex(), key.current) for key in published] == [
        (keys[0], False),
        (keys[1], True),
    ]
    assert verify(record, keys=[bytes.fromhex(key) for key in keys]).verified


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_it_stops_cleanly_and_tells_its_streams_to_resume(tmp_path, how):
    with ServerProcess(tmp_path) as server:
        async with Users(server.address, tmp_path) as users:
            stream = users("ann").updates((await users("ann").create()).match_id)
            await anext(stream)
            assert await asyncio.to_thread(server.stop, how) == 0
            with refused("SHUTTING_DOWN", "UNAVAILABLE"):
                await anext(stream)
    assert "Traceback" not in server.log.read_text()


def test_the_keys_and_the_log_are_for_their_owner_alone(server):
    for name in ("token.key", "signing.keys", "kozyr.db", "kozyr.db-wal"):
        assert stat.S_IMODE((server.data_dir / name).stat().st_mode) == 0o600


async def test_a_printed_token_opens_the_server(server):
    printed = kozyr(
        "token",
        "--role",
        "player",
        "--subject",
        "Аня",
        env={"KOZYR_DATA_DIR": str(server.data_dir)},
    )
    async with Users(server.address, server.data_dir) as users:
        assert (await users.nobody(printed.stdout.strip()).create()).creator.subject == "Аня"


def test_mistakes_get_a_sentence_and_no_traceback(server, tmp_path):
    (tmp_path / "file").write_text("not a database, a folder or a certificate" * 50)
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/token.key").write_text("oops")
    file, nowhere = tmp_path / "file", f"postgresql://ann:hunter2@127.0.0.1:{free_port()}/kozyr"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = f"127.0.0.1:{taken.getsockname()[1]}"
        for flags, says in [
            (["--listen", server.address], "Address already in use"),
            (["--http-listen", busy], "Address already in use"),
            (["--listen", "50051"], "HOST:PORT"),
            (["--data-dir", server.data_dir], "Another server is using"),
            (["--data-dir", file], "Cannot use the data folder"),
            (["--data-dir", tmp_path / "broken"], "64 hex digits"),
            (["--database-url", nowhere], "Cannot reach Postgres"),
            (["--database-url", "mysql://localhost/kozyr"], "must be postgresql://"),
            (["--database-url", f"sqlite:///{file}"], "not a database"),
            (["--tls-cert", file, "--tls-key", file], "not a PEM certificate"),
        ]:
            done = kozyr("serve", "--data-dir", tmp_path, *ANY_PORTS, *flags, timeout=120)
            assert done.returncode in (1, 2)
            assert says in done.stderr
            assert "Traceback" not in done.stderr
            assert "hunter2" not in done.stderr


def test_migrate_says_what_it_did(tmp_path, postgres):
    flags = ("migrate", "--data-dir", tmp_path, "--database-url", postgres.new_database(empty=True))
    assert "Migrated from an empty database" in kozyr(*flags).stdout
    assert "already" in kozyr(*flags).stdout


def test_version():
    assert kozyr("--version").stdout.startswith("kozyr 0.")


async def test_a_damaged_match_refuses_play_and_the_others_go_on(tmp_path):
    with ServerProcess(tmp_path) as server:
        async with Users(server.address, tmp_path) as users:
            damaged, sound = [(await users("ann").create()).match_id for _ in range(2)]
            await users("ann").JoinMatch(match_id=damaged)
    with sqlite3.connect(tmp_path / "kozyr.db") as raw:
        raw.execute("DROP TRIGGER entries_no_update")
        raw.execute("UPDATE entries SET body = zeroblob(length(body)) WHERE version = 2")
    raw.close()

    with ServerProcess(tmp_path) as server:
        async with Users(server.address, tmp_path) as users:
            for _ in range(2):
                with refused("MATCH_DAMAGED", "DATA_LOSS"):
                    await users("boris").JoinMatch(match_id=damaged)
            await users("boris").JoinMatch(match_id=sound)


async def test_tls_covers_both_ports(tmp_path):
    certificate, key = self_signed(tmp_path)
    trust = grpc.ssl_channel_credentials(certificate.read_bytes())
    with ServerProcess(tmp_path, "--tls-cert", str(certificate), "--tls-key", str(key)) as server:
        async with grpc.aio.secure_channel(server.address, trust) as channel:
            assert (await User(channel, None).SignInAsGuest()).credentials.access_token
        async with Users(server.address, tmp_path) as in_the_clear:
            with pytest.raises(grpc.aio.AioRpcError):
                await in_the_clear("ann").ListMatches()
        context = ssl.create_default_context(cafile=certificate)
        async with httpx.AsyncClient(verify=context, trust_env=False, timeout=60) as web:
            assert (await web.get(f"https://{server.http_address}/")).status_code == 200
