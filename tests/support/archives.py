"""Archiving under a node that keeps its own time."""

from contextlib import asynccontextmanager

from kozyr.match.times import DAY
from kozyr.node.archiving.run import archive_and_expire
from kozyr.node.archiving.settings import ArchiveSettings
from kozyr.store.archive.places import Folder
from kozyr.store.engines.from_url import database_at
from tests.support.cluster import heartbeat
from tests.support.command_line import operate


class Keeper:
    """The operator of a deployment whose archive is in its data folder."""

    def __init__(self, folder, url, clock):
        self.folder, self.url, self.clock = folder, url, clock
        self.path = folder / "archive"
        self.settings = ArchiveSettings(str(self.path))
        self.complaints = []
        self.nodes = []

    @asynccontextmanager
    async def database(self):
        database = database_at(self.url, self.folder)
        try:
            yield database
        finally:
            await database.close()

    async def days_pass(self, days):
        self.clock.advance(round(days * DAY), wake=False)
        for node in self.nodes:
            await heartbeat(node)

    async def run(self, older_than=0):
        """With None, it only carries out retention."""
        self.clock.advance(1, wake=False)
        async with self.database() as database:
            now, complain = self.clock.now(), self.complaints.append
            return await archive_and_expire(database, Folder(self.path), older_than, now, complain)

    async def sql(self, statement):
        def execute(connection):
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

        async with self.database() as database:
            return await database.write(execute)

    async def count(self, table):
        return (await self.sql(f"SELECT count(*) FROM {table}"))[0][0]

    def files(self):
        return sorted(self.path.glob("*/*/*.xz"))

    def command(self, *arguments):
        return operate(self.folder, self.url, *arguments, "--archive-url", self.path)

    def forget_matches(self):
        for node in self.nodes:
            node.matches.store.archive._blocks.clear()
            for live in node.matches.cache:
                live.forget()
