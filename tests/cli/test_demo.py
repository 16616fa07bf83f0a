import json
import os
import signal
import socket
import subprocess

import pytest

from kozyr.audit.verify import verify
from kozyr.client import Client
from kozyr.node.process import ServerProcess
from kozyr.record.reader import parse_record
from tests.support.certificates import self_signed
from tests.support.command_line import flags_for, run, spawn
from tests.support.servers import kozyr, token


def record_of(server, demo):
    assert (demo.exit_code, demo.stderr) == (0, "")
    (line,) = demo.stdout.splitlines()
    with Client(server.address, token(server.data_dir, "audit", "auditor")) as client:
        export = client.table(**json.loads(line)).export()
    assert verify(export).verified
    return parse_record(export)


@pytest.fixture
def nobody_listens():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{bound.getsockname()[1]}"


def test_with_no_server_it_shows_a_match_on_a_temporary_one_and_leaves_nothing(tmp_path):
    env = {"TMPDIR": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), "PYTHONIOENCODING": "ascii"}

    demo = kozyr("demo", env=env)

    assert (demo.returncode, demo.stderr) == (0, "")
    for expected in ("attacks with", "Trump: ", "The match is over.", "Verified: "):
        assert expected in demo.stdout
    assert "\\u" not in demo.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("command", "status"), [("demo", 1), ("play", 128 + signal.SIGTERM)])
def test_a_closed_pipe_or_a_signal_ends_it_quietly_and_its_server_too(tmp_path, command, status):
    with spawn(command, env={"TMPDIR": str(tmp_path)}, start_new_session=True) as process:
        if command == "demo":
            process.stdout.close()
        else:
            assert process.stdout.readline().startswith("Durak, match ")
            process.send_signal(signal.SIGTERM)
        assert process.stderr.read() == ""
    assert process.returncode == status
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_json_is_one_line_and_each_player_is_a_client_of_its_own(server):
    demo = run("demo", "--game", "kozel", "--players", 3, "--json", *flags_for(server))

    record = record_of(server, demo)
    assert (record.game.name, record.match["ending"]) == ("kozel", "played_out")
    assert {move["sender"] for move in record.match["moves"]} == set(record.players)
    assert len(record.players) == 3


@pytest.mark.parametrize(
    ("role", "senders"),
    [("platform", {"platform"}), ("player", {"player", "bot"}), (None, {"player"})],
)
def test_any_token_or_none_will_do_without_a_data_folder(server, tmp_path, role, senders):
    signed = ["--token", token(server.data_dir, "somebody", role)] if role else []

    demo = run("demo", "--json", "--server", server.address, "--data-dir", tmp_path / "no", *signed)

    assert {move["role"] for move in record_of(server, demo).match["moves"]} == senders
    assert list(tmp_path.iterdir()) == []


def test_with_another_servers_key_it_plays_as_guests(server, tmp_path):
    token(tmp_path, "so that the folder has a key")
    demo = run("demo", "--json", "--server", server.address, "--data-dir", tmp_path)
    assert all(name.startswith("guest-") for name in record_of(server, demo).players)


def test_over_tls_and_without_guests_it_needs_the_ca_and_a_key(tmp_path, nobody_listens):
    certificate, key = self_signed(tmp_path)
    flags = "--tls-cert", str(certificate), "--tls-key", str(key), "--no-guests"
    with ServerProcess(tmp_path / "data", *flags, "--bot-workers", "0") as server:
        demo = "demo", "--json", "--server", f"https://{nobody_listens},https://{server.address}"
        trusting = *demo, "--tls-ca", certificate

        assert run(*trusting, "--data-dir", server.data_dir).exit_code == 0
        assert "does not allow guests" in run(*trusting, "--data-dir", tmp_path).stderr
        assert "No answer from https://" in run(*demo, "--data-dir", server.data_dir).stderr


@pytest.mark.parametrize("command", [["demo"], ["play"], ["export", "0" * 32]], ids=str)
def test_an_unreachable_server_is_a_quick_and_plain_error(command, nobody_listens):
    env = {"KOZYR_SERVER": nobody_listens, "KOZYR_TOKEN": "token"}

    done = kozyr(*command, env=env, stdin=subprocess.DEVNULL, timeout=45)

    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"Error: No answer from {nobody_listens}: Connection refused\n")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--players", 7], 2, "needs 2, 3, 4, 5 or 6 seats, not 7"),
        (["--game", "poker"], 2, "poker"),
        (["--server", "no such\x1b[2J"], 2, '"no such\\x1b[2J" is not an address'),
        (["--tls-ca", "missing.pem"], 2, "Cannot read missing.pem"),
        (["--tenant", "a b"], 2, "The tenant must be"),
        (["--token", "junk"], 1, "The token is not valid"),
        (["--token", "ключ"], 2, "ASCII"),
        (["--token-key", "junk"], 1, "64 hex digits"),
    ],
)
def test_a_mistake_is_named(server, arguments, status, cause):
    demo = run("demo", *flags_for(server), *arguments)
    assert (demo.exit_code, demo.stdout) == (status, "")
    assert cause in demo.stderr


@pytest.mark.parametrize(("game", "rule"), [("durak", "show_transfer"), ("kozel", "shokha")])
def test_a_preset_sets_its_house_rules_and_the_match_verifies(server, game, rule):
    demo = run("demo", "--game", game, "--preset", "wild", "--json", *flags_for(server))
    assert getattr(record_of(server, demo).options, rule)


def test_an_unknown_preset_is_refused_with_the_known_ones():
    assert "it has classic, transfer, teams" in run("demo", "--preset", "tame").stderr
