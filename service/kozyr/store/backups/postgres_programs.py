"""Running pg_dump and pg_restore."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO

from kozyr.store.engines.database import StoreError

MOST_ERROR_BYTES = 2000
NOT_POOLED = (
    "pg_dump would leave its settings in PgBouncer's sessions, and so break the nodes. "
    "Give the URL of Postgres itself."
)
_ADVICE = {
    "server version mismatch": "Install a pg_dump that is at least as new as the server.",
    "unsupported version": "Install a pg_restore that is at least as new as the backup's pg_dump.",
    "permission denied for": "Run this release's deploy/grants.sql, or back up as the owner.",
    "unsupported startup parameter": NOT_POOLED,
}


@contextmanager
def output_of(
    name: str, *arguments: str, env: Mapping[str, str] | None = None
) -> Iterator[IO[bytes]]:
    """At the end, it waits for the program and raises if that has failed."""
    if (program := shutil.which(name)) is None:
        advice = "Install Postgres's client programs, at least as new as the server."
        raise StoreError(f"This needs {name}, which is not on the PATH. {advice}")
    environment = {**os.environ, "LC_ALL": "C", **(env or {})}
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [program, *arguments], stdout=subprocess.PIPE, stderr=errors, env=environment
        ) as process,
    ):
        assert process.stdout is not None
        try:
            yield process.stdout
            process.communicate()
        except BaseException:
            process.kill()
            raise
        if process.returncode:
            errors.seek(0)
            said = " ".join(errors.read(MOST_ERROR_BYTES).decode(errors="replace").split())
            advice = next((advice for sign, advice in _ADVICE.items() if sign in said), "")
            said = said or f"{name} ended with the status {process.returncode}"
            raise StoreError(f"{said.rstrip('.')}. {advice}".strip())
