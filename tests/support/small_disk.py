"""A real file system that a test can make full. Mounting one takes root, on Linux."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from tests.support.postgres import PostgresServer

CAN_MOUNT = sys.platform == "linux" and os.geteuid() == 0
SIZE = "8G"  # of memory, and only as far as it is used


class SmallDisk:
    def __init__(self, path):
        self.path = path

    def __enter__(self):
        self.path.mkdir(exist_ok=True)
        owner = self.path.parent.stat()
        options = f"size={SIZE},mode=700,uid={owner.st_uid},gid={owner.st_gid}"
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", self.path], check=True)
        return self

    def __exit__(self, *error):
        subprocess.run(["umount", "--lazy", self.path], check=True)

    @contextmanager
    def full(self):
        while not self._resize(shutil.disk_usage(self.path).used):
            pass  # it has grown meanwhile
        try:
            yield
        finally:
            assert self._resize(SIZE)

    def _resize(self, size):
        command = ["mount", "-o", f"remount,size={size}", self.path]
        return subprocess.run(command, capture_output=True).returncode == 0


class PostgresOnSmallDisk(PostgresServer):
    """Its write-ahead log lies elsewhere, since Postgres stops altogether when that is full."""

    def initialise(self):
        shutil.rmtree(self.folder / "wal", ignore_errors=True)
        super().initialise("--waldir", self.folder / "wal")

    def __enter__(self):
        self.disk = SmallDisk(self.data)
        if CAN_MOUNT:
            self.disk.__enter__()
        return super().__enter__()

    def __exit__(self, *error):
        if (self.data / "postmaster.pid").exists():
            self.stop()
        if CAN_MOUNT:
            self.disk.__exit__()
        super().__exit__(*error)
