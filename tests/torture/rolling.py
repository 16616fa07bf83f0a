"""A deploy: each node gets SIGTERM in turn, while players use kozyr.client as it comes."""

import asyncio
import random
import signal
import sys
from contextlib import asynccontextmanager

from kozyr.client import AsyncClient, KozyrError, legal_moves
from tests.torture.faults import until

TENANT = "rolling"  # keeps these matches apart from those whose every attempt is recorded
TABLES = 6
MOVES_BETWEEN_RESTARTS = 30
RULES = [{"durak": {"deck": 24}}, {"kozel": {"penalty_limit": 2}}]


class RollingRestart:
    def __init__(self, rig, seed):
        self.errors = []  # whatever reached a player
        self.moves = 0
        self._rig = rig
        self._dice = random.Random(f"{seed} rolling")
        self._restarting = False

    @asynccontextmanager
    async def players(self):
        self._restarting = True
        async with asyncio.TaskGroup() as group:
            for table in range(TABLES):
                group.create_task(self._keep_table(table))
            await self._some_play()
            yield
            self._restarting = False

    async def restart(self, node):
        """It comes back on this release."""
        await asyncio.to_thread(self._rig.stop_node, node, signal.SIGTERM)
        self._rig.nodes[node].python = sys.executable
        await asyncio.to_thread(self._rig.start_node, node)
        await self._some_play()

    async def _some_play(self):
        enough = self.moves + MOVES_BETWEEN_RESTARTS
        await until(lambda: self.moves >= enough or self.errors)

    def _client(self, number):
        """Players begin on different nodes, and every other one uses a session."""
        addresses = [node.address for node in self._rig.nodes]
        first = number % len(addresses)
        token = self._rig.token(f"player-{number}", tenant=TENANT)
        server = ",".join(addresses[first:] + addresses[:first])
        return AsyncClient(server, token, session=bool(number % 2))

    async def _keep_table(self, table):
        settings = {"rules": RULES[table % 2], "clock": {"move_time": {"seconds": 300}}}
        async with self._client(2 * table) as ann, self._client(2 * table + 1) as boris:
            try:
                while self._restarting:
                    match_id = (await ann.create(settings)).match_id
                    async with asyncio.TaskGroup() as group:
                        for player in (ann, boris):
                            group.create_task(self._play(player, match_id))
            except* KozyrError as errors:
                self.errors += [f"a player got {error!r}" for error in errors.exceptions]

    async def _play(self, client, match_id):
        table = await client.join(match_id)
        async for turn in table.turns():
            await table.play(self._dice.choice(legal_moves(turn.legal)))
            self.moves += 1
        await table.verify()
