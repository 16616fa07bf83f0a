"""Holding up a node's commits."""

import asyncio

from kozyr.store.engines.database import StoreUnavailable
from tests.support.cluster import until


class HeldCommits:
    """The real database, with its appends held up until the test lets them go."""

    def __init__(self, node, monkeypatch):
        self.begun, self.let_go, self.batches = asyncio.Event(), asyncio.Event(), []
        self.lose_answer = False
        self._commits = node.matches.store.commits
        database = node.matches.store.database
        self._append = database.append
        monkeypatch.setattr(database, "append", self.append)

    async def until_waiting(self, count):
        """Wait until so many changes have queued up behind the commit that is held."""
        await until(lambda: len(self._commits) == count)

    async def let_one_go(self):
        """Let the commit that is held finish, and wait until the next is held."""
        await self.begun.wait()
        self.begun.clear()
        self.let_go.set()
        self.let_go.clear()
        await self.begun.wait()

    async def append(self, changes):
        self.batches.append(len(changes))
        self.begun.set()
        await self.let_go.wait()
        winners = await self._append(changes)
        if self.lose_answer:
            self.lose_answer = False
            raise StoreUnavailable("the answer was lost")
        return winners
