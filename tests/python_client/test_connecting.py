"""The blocking face, TLS, and what a client may be given."""

import inspect
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kozyr.client import (
    AsyncClient,
    AsyncTable,
    Client,
    Reason,
    Refused,
    Table,
    Unreachable,
    legal_moves,
)
from tests.support.certificates import self_signed
from tests.support.client_play import DURAK
from tests.support.servers import node_at, token

CLIENT = Path(__file__).parents[2] / "clients" / "python"


def test_the_readmes_bot_plays_a_match(server):
    (shown,) = re.findall(r"```python\n(.*?)```", (CLIENT / "README.md").read_text(), re.DOTALL)
    assert shown == (CLIENT / "examples" / "bot.py").read_text()
    assert len(shown.splitlines()) <= 15

    env = os.environ | {"KOZYR_SERVER": server.address}
    done = subprocess.run([sys.executable, "-c", shown], env=env, capture_output=True, text=True)

    assert (done.returncode, done.stderr) == (0, "")
    assert re.fullmatch(r"Place: [12]\n", done.stdout)


async def test_the_blocking_client_has_all_that_the_async_one_has():
    def public(thing):
        return {name for name in dir(thing) if not name.startswith("_")}

    async with AsyncClient() as awaited:
        with Client() as blocking:
            assert public(blocking) == public(awaited)
            assert public(blocking.table("0" * 32)) == public(awaited.table("0" * 32))
    assert inspect.signature(Client) == inspect.signature(AsyncClient)
    assert inspect.signature(Table.watch) == inspect.signature(AsyncTable.watch)


def test_blocking_tables_of_one_client_are_played_from_several_threads(server, session):
    def play(table):
        for update in table.turns():
            table.play(legal_moves(update.legal)[0])
        return table.verify()

    signed = token(server.data_dir, "shop", "platform", tenant=f"threads-{session}")
    with Client(server.address, lambda: signed, session=session) as shop:
        match = shop.create(DURAK)
        tables = [shop.join(match.match_id, player_id=name) for name in ("ann", "boris")]
        with ThreadPoolExecutor() as threads:
            assert all(report.verified for report in threads.map(play, tables))

        assert [each.match_id for each in shop.matches.all_matches()] == [match.match_id]
        with pytest.raises(Refused) as caught:
            shop.matches.start_match(match_id=match.match_id)
        assert caught.value.reason == Reason.MATCH_OVER
    with pytest.raises(RuntimeError, match="closed"):
        tables[0].look()


@pytest.mark.parametrize("ending", ["pass", "signal.raise_signal(signal.SIGINT)"])
def test_a_program_that_leaves_a_watch_open_still_ends_quietly(server, ending):
    program = f"""
import signal
from kozyr.client import Client
client = Client({server.address!r})
client.sign_in_as_guest()
updates = client.table(client.create({DURAK}).match_id).watch()
try:
    print(next(updates).version)
    {ending}
except KeyboardInterrupt:
    client.close()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "1\n", "")


async def test_tls_is_used_for_an_https_address_and_the_certificate_is_checked(tmp_path):
    certificate, key = self_signed(tmp_path)
    async with node_at(tmp_path, server={"tls_cert": certificate, "tls_key": key}) as node:
        secure = f"https://{node.grpc_address}"
        for ca in (certificate, certificate.read_bytes()):
            async with AsyncClient(secure, ca=ca) as client:
                assert (await client.sign_in_as_guest()).player_id

        for address, cause in ((secure, "(?i)certificate"), (str(node.grpc_address), "No answer")):
            async with AsyncClient(address, patience=0) as client:
                with pytest.raises(Unreachable, match=cause):
                    await client.sign_in_as_guest()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"server": ""}, "is not an address"),
        ({"server": "127.0.0.1:1,"}, "is not an address"),
        ({"server": "127.0.0.1:70000"}, "is not an address"),
        ({"server": "https://127.0.0.1/path"}, "is not an address"),
        ({"server": "ftp://127.0.0.1:1"}, "is not an address"),
        ({"server": "https://127.0.0.1:1", "ca": b"junk"}, "not a PEM certificate"),
        ({"token": "two\nlines"}, "one line"),
        ({"token": "a", "refresh_token": "b"}, "not both"),
        ({"keys": []}, "32 bytes"),
        ({"keys": [b"short"]}, "32 bytes"),
        ({"timeout": 0}, "timeout"),
        ({"patience": float("nan")}, "patience"),
    ],
)
def test_a_bad_argument_is_named_before_any_call(options, cause):
    with pytest.raises(ValueError, match=cause):
        Client(**options)


def test_a_ca_is_never_silently_left_unused(tmp_path):
    with pytest.raises(ValueError, match="only for an https:// address"):
        Client("127.0.0.1:1", ca=self_signed(tmp_path)[0])
