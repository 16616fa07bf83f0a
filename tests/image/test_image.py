"""The image, as it starts when it is given nothing."""

import json
import os
import re
import shlex
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

from tests.support.cluster import member_at, play_across
from tests.support.daemons import program

pytestmark = pytest.mark.timeout(1800)

COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "deploy/compose.yaml").read_text())
USER = 10001


@contextmanager
def serving(container):
    """In a network of its own, where the usual ports are free. It gives the server's process id."""
    loopback = f'{shlex.quote(program("ip", "iproute2"))} link set lo up && exec "$@"'
    start = *container.config["Entrypoint"], *container.config["Cmd"]
    inside = container.command("sh", "-c", 'echo $$ && exec "$@"', "sh", *start)
    command = ["unshare", "--net", "sh", "-c", loopback, "sh", *inside]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        server = int(process.stdout.readline())
        try:
            assert process.stdout.readline() == "Kozyr is ready.\n"
            yield server
        finally:
            if process.poll() is None:
                os.kill(server, signal.SIGTERM)
            process.communicate()
    assert process.returncode == 0


def test_a_match_is_played_and_after_a_restart_is_exported_and_verified(container):
    with serving(container) as server:
        assert Path(f"/proc/{server}").stat().st_uid == USER
        demo = "kozyr", "demo", "--server", "127.0.0.1:50051", "--json"
        match_id = json.loads(container.run(*demo, network_of=server))["match_id"]

    with serving(container) as server:
        container.run("kozyr", "export", match_id, "--out", "/data/records", network_of=server)

    report = container.run("kozyr", "verify", "--json", f"/data/records/{match_id}.toml")
    assert json.loads(report).items() >= {"verified": True, "match_id": match_id}.items()
    owned = ["find", container.root, "-uid", str(USER), "-printf", "%P\n"]
    assert subprocess.check_output(owned, text=True).split() == ["data"]  # the volume, as it was


def test_the_health_check_passes_only_while_a_server_is_ready(container):
    kind, *check = container.config["Healthcheck"]["Test"]
    assert kind == "CMD"
    with serving(container) as server:
        container.run(*check, network_of=server)

    alone = subprocess.run(["unshare", "--net", *container.command(*check)], capture_output=True)
    assert alone.returncode == 1
    assert b"URLError" in alone.stderr


@pytest.mark.parametrize("tool", ["pg_dump", "pg_restore"])
def test_the_backup_tools_are_those_of_the_postgres_in_the_compose_file(container, tool):
    major = re.search(r"\(PostgreSQL\) (\d+)", container.run(tool, "--version"))[1]
    assert COMPOSE["services"]["postgres"]["image"] == f"postgres:{major}"


async def test_it_backs_up_and_restores_a_postgres(container, postgres, url, tmp_path):
    async with member_at(tmp_path, url) as (_, users):
        await play_across(users, users)
    keys = ["--token-key", (tmp_path / "token.key").read_text()]
    keys += ["--signing-keys", (tmp_path / "signing.keys").read_text()]
    copy = "--database-url", postgres.new_database(empty=True), "--data-dir", "/data/copy"

    container.run("kozyr", "backup", "/data/backup", "--database-url", url, *keys)
    container.run("kozyr", "restore", "/data/backup", *copy)

    totals = json.loads(container.run("kozyr", "audit", "--json", *copy))
    assert (totals["matches"], totals["damaged"]) == (1, 0)
