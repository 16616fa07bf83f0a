"""A database that a node finds to be a copy."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

from kozyr.match.times import SECOND
from tests.support.command_line import operate
from tests.support.platform_calls import platform_at


def copy_of(postgres, database_url):
    """No node may be running on the original."""
    copy = postgres.new_database(empty=True)
    dump = postgres.folder / "copy.dump"
    postgres.run("pg_dump", "--format", "custom", "--file", dump, database_url)
    postgres.run("pg_restore", "--dbname", copy, dump)
    return copy


class Site:
    """A database and its data folder, which are backed up and restored without Kozyr's commands."""

    def __init__(self, root, url, postgres, clock):
        self.root, self.folder, self.url, self.postgres = root, root / "data", url, postgres
        self.clock = clock

    def serving(self):
        return platform_at(self.folder, self.url, self.clock, webhook_hosts="127.0.0.1")

    def operator(self, *arguments, typed=None):
        return operate(self.folder, self.url, *arguments, typed=typed)

    async def back_up(self):
        if self.url:
            self.copy = self.postgres.folder / f"{self.url.rpartition('/')[2]}.dump"
            await asyncio.to_thread(self.postgres.run, "pg_dump", "-Fc", "-f", self.copy, self.url)
        else:
            self.copy = self.root / "backup.db"
            with closing(sqlite3.connect(self.folder / "kozyr.db")) as database:
                database.execute("VACUUM INTO ?", [str(self.copy)])

    def restore(self, same_folder=False):
        if not same_folder:
            old = self.folder.rename(self.root / "old")
            self.folder.mkdir()
            for name in ("token.key", "signing.keys"):
                shutil.copy(old / name, self.folder)
            shutil.rmtree(old)
        if self.url:
            self.url = self.postgres.new_database(empty=True)
            self.postgres.run("pg_restore", "--single-transaction", "-d", self.url, self.copy)
        else:
            shutil.copyfile(self.copy, self.folder / "kozyr.db")
        self.clock.advance(60 * SECOND)
