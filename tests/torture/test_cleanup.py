"""However a run ends, its processes and files go with it."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.cluster import until

# It starts what a run does: a child process, and a Postgres that leaves the process group.
RUN = """
import os, subprocess, sys, time
from tests.support.postgres import PostgresServer
from tests.torture.cleanup import supervised

def work():
    postgres = PostgresServer().__enter__()
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    print(os.getpid(), postgres.port, postgres.folder.parent, flush=True)
    time.sleep(600)

sys.exit(supervised(work, seconds=600))
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize(
    ("victim", "how"),
    [("parent", signal.SIGTERM), ("parent", signal.SIGKILL), ("child", signal.SIGKILL)],
)
async def test_nothing_is_left_behind(victim, how):
    port, folder, status = run_until_killed(victim, how)
    assert status != 0
    assert not folder.exists()
    await until(lambda: not is_listening(port))


def run_until_killed(victim, how):
    command, root = [sys.executable, "-c", RUN], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as run:
        child, port, folder = run.stdout.readline().rstrip().split(maxsplit=2)
        assert is_listening(int(port))
        os.kill(run.pid if victim == "parent" else int(child), how)
        run.stdout.read()  # the pipe closes only when the sleeping process is gone too
    return int(port), Path(folder), run.returncode
