"""A tenant that plays for coins with the example wallet, through the faults and a restore."""

import math
import os
import runpy
import signal
import subprocess
import sys
import time
from asyncio import sleep, to_thread
from contextlib import suppress
from pathlib import Path

from kozyr.client import AsyncClient, Refused
from kozyr.node.process import ServerProcess
from kozyr.v1.match_pb2 import STATUS_WAITING
from tests.torture.coins import Past, books_in, coin_faults
from tests.torture.rig import DATABASE, NODE_FLAGS, NODES

ROOT = Path(__file__).parents[2]
TENANT = "casino"
PARTIES = [[f"gambler-{party}{seat}" for seat in "abc"] for party in range(3)]
DEPOSITS = {player: 100_000 for party in PARTIES for player in party}
WAIT_SECONDS = 120
RESTORED = "casino_restored"  # a database


class Casino:
    def __init__(self, rig, patience):
        self.findings = ["the wallet's books were never checked"]
        self.figures = {}
        self._rig = rig
        self._patience = patience
        self._server = ",".join(door.address for door in rig.doors)
        self._ledger = rig.data_dir / "wallet.db"
        self._backup = rig.data_dir / "casino-backup"
        self._log = rig.data_dir / "wallet.log"
        self._process = None
        self._troubles = []
        runpy.run_path(ROOT / "examples/platform/ledger.py")["Ledger"](
            self._ledger
        ).database.close()

    def start(self, parties=None):
        count = len(PARTIES[:parties])
        arguments = self._server, self._rig.data_dir, self._ledger, count, self._patience
        with self._log.open("a") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "tests.torture.gamblers", *map(str, arguments)],
                env=os.environ | {"PYTHONPATH": f"{ROOT}:{ROOT / 'examples/platform'}"},
                stderr=log,
            )

    def kill(self):
        if self._process.poll() is not None:
            self._troubles.append(f"the wallet died: {self._log.read_text()[-1000:]}")
        self._process.kill()
        self._process.wait()

    async def until_more_are_paid(self, count):
        wanted = self._paid() + count
        await self._until(lambda: self._paid() >= wanted, "the wallet paid nobody")

    async def check(self):
        """Before the restore too, which would close any hold that the faults had left open."""
        await self._close()
        findings = list(coin_faults(self._books(), [await self._past(DATABASE, self._server)]))
        self.start()
        await self.until_more_are_paid(4)
        lost = await self._lose_history()
        rig, folder = self._rig, self._rig.data_dir / RESTORED
        rig.primary.sql(f"CREATE DATABASE {RESTORED}")
        await self._operate("restore", self._backup, database=RESTORED, data_dir=folder)
        with self._node_on(RESTORED, folder, rig.nodes[0].address):
            await self._operate("held", "abort", "--yes", database=RESTORED, data_dir=folder)
            await self.until_more_are_paid(4)
            await self._close()
            restored = await self._past(RESTORED, self._server)
        findings += coin_faults(books := self._books(), [lost, restored])
        self.findings = [*findings, *self._troubles]
        self.figures = {
            "holds of the wallet": len(books.holds),
            "  won or lost": self._paid(),
            "  closed for a restore": _closed_for_the_restore(restored.feed),
        }

    async def _lose_history(self):
        """Gives it as a node tells it that the wallet cannot reach. The wallet runs on."""
        await self._operate("backup", self._backup)
        await self.until_more_are_paid(4)
        for node in range(NODES):
            await to_thread(self._rig.stop_node, node, signal.SIGKILL)
        with self._node_on(DATABASE, self._rig.data_dir, "127.0.0.1:0") as aside:
            return await self._past(DATABASE, aside.address)

    def _node_on(self, database, folder, address):
        node = ServerProcess(
            folder,
            "--database-url",
            self._rig.primary.url(database),
            *NODE_FLAGS,
            "--archive-url",
            str(folder / "archive"),
        )
        node.address = address
        self._rig.nodes.append(node)  # whose logs are searched for errors
        return node

    async def _operate(self, *arguments, **place):
        if (done := await to_thread(self._rig.kozyr, *arguments, **place)).returncode:
            self._troubles.append(f"kozyr {arguments[0]} failed: {done.stderr}")

    async def _close(self):
        """The users go. A rematch would wait two minutes for them, so it is called off."""
        self.kill()
        self.start(parties=0)
        async with self._backend(self._server) as kozyr:
            async for table in kozyr.matches.all_matches(statuses=[STATUS_WAITING]):
                if table.settings.start_within.seconds > 60 or table.seats_locked:
                    with suppress(Refused):
                        await kozyr.matches.abort_match(match_id=table.match_id)
            await self._until(self._all_are_closed, "holds stayed open")
            *_, last = [event async for event in kozyr.feed.subscribe(stop_at_end=True)]
        await self._until(lambda: self._books().cursor >= int(last.cursor), "the wallet lagged")
        self.kill()

    def _all_are_closed(self):
        return all(hold.payout is not None for hold in self._books().holds.values())

    async def _past(self, database, server):
        """The log is read between two readings of the feed that agree."""
        folder = self._rig.data_dir / RESTORED if database == RESTORED else None
        async with self._backend(server) as kozyr:
            feed, logs = None, None
            while feed != (feed := [e async for e in kozyr.feed.subscribe(stop_at_end=True)]):
                logs = await self._rig.read_logs(TENANT, database, folder)
        return Past(logs, feed)

    def _backend(self, server):
        bearer = self._rig.token("clerk", "backend", TENANT)
        return AsyncClient(server, bearer, patience=math.inf)

    def _books(self):
        return books_in(self._ledger, DEPOSITS)

    def _paid(self):
        return sum(hold.payout not in (None, hold.stake) for hold in self._books().holds.values())

    async def _until(self, condition, complaint):
        deadline = time.monotonic() + WAIT_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                self._troubles.append(f"{complaint} for {WAIT_SECONDS} seconds")
                return
            await sleep(0.2)


def _closed_for_the_restore(feed):
    released = (event.entry for event in feed if event.type == "kozyr.entry.released")
    return sum(e.release_cause == e.RELEASE_CAUSE_RESTORED or not e.player_id for e in released)
