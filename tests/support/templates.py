"""Migrated databases for tests to copy, because migrating is most of the cost of starting a node.

No node has served on a template, so it has no keys, identity or history, and a copy of it does not
look like a restore. It is migrated by another process, which no test's patches reach.
"""

import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path


def migrate_template(url):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("KOZYR_")}
    command = [sys.executable, "-m", "kozyr.cli", "migrate", "--database-url", url]
    subprocess.run(command, env=clean, check=True, stdout=subprocess.DEVNULL)


@cache
def _sqlite_template():
    with tempfile.TemporaryDirectory() as folder:
        migrate_template(f"sqlite:///{folder}/kozyr.db")
        return Path(folder, "kozyr.db").read_bytes()


def copy_sqlite_template(file):
    file.touch(mode=0o600, exist_ok=False)
    file.write_bytes(_sqlite_template())
