"""Running the client commands."""

import asyncio
import os
import subprocess
import sys

from click.testing import CliRunner

from kozyr.cli.main import main


def run(*arguments, typed=None):
    """In this process, which is quicker. Anything that would show as a traceback is raised."""
    unset = dict.fromkeys(name for name in os.environ if name.startswith("KOZYR_"))
    words = list(map(str, arguments))
    return CliRunner().invoke(main, words, input=typed, env=unset, catch_exceptions=False)


async def operate(data_dir, database_url, *arguments, typed=None):
    """A command on a database. In a thread, so that a node in this event loop goes on."""
    where = ["--data-dir", data_dir, *(["--database-url", database_url] if database_url else [])]
    return await asyncio.to_thread(run, *arguments, *where, typed=typed)


def spawn(*arguments, env=None, **streams):
    """As a process that the test talks to while it runs."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("KOZYR_")}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "kozyr.cli", *map(str, arguments)]
    return subprocess.Popen(command, env=clean | (env or {}), text=True, **pipes | streams)


def flags_for(server, tenant="default"):
    return "--server", server.address, "--data-dir", server.data_dir, "--tenant", tenant
