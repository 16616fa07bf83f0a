"""One run: load, an upgrade, faults, a rolling restart, and then the verdicts."""

import asyncio
import json
import pickle
import random
import sys
from collections import Counter
from contextlib import suppress

from tests.support.small_disk import CAN_MOUNT
from tests.torture.archiver import Archiver
from tests.torture.callers import Network
from tests.torture.casino import Casino
from tests.torture.checkers import CHECKERS
from tests.torture.faults import schedule, until
from tests.torture.figures import figures
from tests.torture.history import OK, WEBHOOK_TYPES, History
from tests.torture.operating import Operator
from tests.torture.players import Load
from tests.torture.receiver import receiving_webhooks
from tests.torture.rig import NODES, running_rig
from tests.torture.rolling import RollingRestart

ENDING_SECONDS = 300  # for the last matches, after which they count as stuck
MOVES_AT_A_TABLE = 10  # on average, before the upgrade
COINS = "P11 coins are conserved, no hold stays open, and only those who sat are paid"
SHOWN = 5  # of each checker's findings


def run(plan, previous):
    """Gives the exit status."""
    sys.setswitchinterval(0.001)  # the proxies' threads share this interpreter with the players
    if not CAN_MOUNT:
        _say("The full disk is left out, since mounting a small one takes root on Linux.")
    with running_rig(not plan.async_standby, previous) as rig:
        torture = Torture(rig, plan)
        try:
            asyncio.run(torture.play())
        finally:
            if plan.keep:
                plan.keep.mkdir(parents=True, exist_ok=True)
                rig.copy_logs(plan.keep)
                (plan.keep / "history.pickle").write_bytes(pickle.dumps(torture.history))
        return torture.report()


class Torture:
    def __init__(self, rig, plan):
        self.history = History()
        self._rig = rig
        self._plan = plan
        self._rolling = RollingRestart(rig, plan.seed)
        self._operator = Operator(rig, self.history, self._rolling)
        self._casino = rig.casino = Casino(rig, plan.patience)
        self._archiver = rig.archiver = Archiver(rig)
        self._injected = Counter()
        self._unfinished = []

    async def play(self):
        plan, history = self._plan, self.history
        network = Network([door.address for door in self._rig.doors], history)
        load = Load(self._rig, network, plan.seed, plan.think)
        subscriber = load.platform(random.Random(plan.seed))
        try:
            async with (
                asyncio.timeout(60 * plan.minutes),
                receiving_webhooks(subscriber, history, plan.seed),
                asyncio.TaskGroup() as group,
            ):
                playing = group.create_task(load.play(plan.tables))
                following = group.create_task(subscriber.read_feed(history.feed, stop_at_end=False))
                attending = group.create_task(self._operator.abort_held_matches())
                await until(lambda: load.moves >= MOVES_AT_A_TABLE * plan.tables)
                _say(f"{load.moves:>9,} moves: backup, migration and rolling upgrade")
                await self._operator.upgrade()
                archiving = group.create_task(self._archiver.run())
                self._casino.start()
                await self._casino.until_more_are_paid(2)
                await self._inject_faults(load)
                _say(f"{load.moves:>9,} moves: rolling restart")
                async with self._rolling.players():
                    for node in range(NODES):
                        await self._rolling.restart(node)
                await until(lambda: load.moves >= plan.moves)
                load.open = False
                _say(f"{load.moves:>9,} moves: the last matches are played out")
                await asyncio.wait([playing], timeout=ENDING_SECONDS)
                if not playing.done():
                    self._unfinished.append("some players never saw their match end")
                playing.cancel()
                following.cancel()
                attending.cancel()
                archiving.cancel()
                for events in (history.feed, history.feed_afterwards):
                    await subscriber.read_feed(events, stop_at_end=True)
                await self._wait_for_webhooks()
        except TimeoutError:
            self._unfinished.append(f"it was not done after {plan.minutes} minutes")
        finally:
            await network.close()
        await self._archiver.finish()
        history.logs = await self._rig.read_logs("default")
        await self._operator.restore_backup()
        if not self._unfinished:
            _say(f"{load.moves:>9,} moves: the wallet's books, before and after a restore")
            await self._casino.check()

    async def _wait_for_webhooks(self):
        history = self.history
        last = [event.cursor for event in history.feed if event.type in WEBHOOK_TYPES][-1]
        with suppress(TimeoutError):  # then the checker says what is missing
            async with asyncio.timeout(ENDING_SECONDS):
                await until(lambda: history.deliveries and history.deliveries[-1][1] == last)

    async def _inject_faults(self, load):
        """Spread over the moves, and each only once play has recovered from the last."""
        rounds = schedule(self._plan.seed, self._plan.faults)
        for number, injections in enumerate(rounds, start=1):
            share = self._plan.moves * number // (len(rounds) + 2)
            due = max(share, load.moves + 2 * self._plan.tables)
            await until(lambda due=due: load.moves >= due)
            if injections[0].fault.part is None:  # it is judged by how its node serves
                await self._until_served_by(injections[0].node)
            names = [injection.fault.name for injection in injections]
            _say(f"{load.moves:>9,} moves: {' + '.join(names)}")
            await asyncio.gather(
                *(fault.inject(self._rig, load, node, dice) for fault, node, dice in injections)
            )
            self._injected.update(names)

    async def _until_served_by(self, node):
        attempts, since = self.history.attempts, len(self.history.attempts)
        await until(lambda: sum(a.node == node and a.outcome == OK for a in attempts[since:]) > 5)

    def report(self):
        counts = {
            "faults": self._injected.total(),
            **{f"  {name}": count for name, count in sorted(self._injected.items())},
            **figures(self.history),
            **self._archiver.counts,
            **self._casino.figures,
            "moves on kozyr.client during the upgrade and the rolling restart": self._rolling.moves,
        }
        _say(f"\nSeed {self._plan.seed}")
        for name, count in counts.items():
            _say(f"{count:>9,} {name}")
        _say("")
        failed = False
        for claim, findings in self._verdicts():
            failed |= bool(findings)
            _say(f"FAILED {claim} ({len(findings):,} findings)" if findings else f"ok     {claim}")
            for finding in findings[:SHOWN]:
                _say(f"         {finding}")
        return int(failed)

    def _verdicts(self):
        yield "The run came to its end", self._unfinished
        for claim, checker in CHECKERS.items():
            yield claim, list(checker(self.history))
        yield _audit_verdict("P6 kozyr audit passes", self._rig.kozyr("audit", "--json"))
        yield _audit_verdict(
            "P10 the restored backup passes too, with", self._operator.audit_backup()
        )
        yield "P10 the operator's commands work, and the level waits", self._operator.findings
        yield "P10 no match was ever held", list(filter(None, [self._rig.fact("restore")]))
        yield "The archiver finds no damage, and leaves nothing behind", self._archiver.findings
        yield COINS, self._casino.findings
        yield "The upgrade and the rolling restart showed players no error", self._rolling.errors
        troubles = [*self._rig.surprises, *self._rig.logged_errors()]
        yield "No node crashed, logged an error or served with wrong keys", troubles


def _audit_verdict(claim, audit):
    if audit.returncode:
        return claim, (audit.stdout + audit.stderr).splitlines() or ["it died"]
    totals = json.loads(audit.stdout)
    return f"{claim} {totals['matches']:,} matches, {totals['entries']:,} entries", []


def _say(line):
    print(line, flush=True)
