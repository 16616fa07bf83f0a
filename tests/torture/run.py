"""One run: load, faults, a rolling restart, and then the verdicts."""

import asyncio
import json
import pickle
import random
import sys
from collections import Counter
from contextlib import suppress

from tests.support.small_disk import CAN_MOUNT
from tests.torture.callers import Network
from tests.torture.checkers import CHECKERS
from tests.torture.faults import schedule, until
from tests.torture.figures import figures
from tests.torture.history import OK, WEBHOOK_TYPES, History
from tests.torture.players import Hall
from tests.torture.receiver import receiving_webhooks
from tests.torture.rig import running_rig
from tests.torture.rolling import RollingRestart

ENDING_SECONDS = 300  # for the last matches, after which they count as stuck
SHOWN = 5  # of each checker's findings


def run(plan):
    """Gives the exit status."""
    sys.setswitchinterval(0.001)  # the proxies' threads share this interpreter with the players
    if not CAN_MOUNT:
        _say("The full disk is left out, since mounting a small one takes root on Linux.")
    with running_rig(synchronous=not plan.async_standby) as rig:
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
        self._injected = Counter()
        self._unfinished = []

    async def play(self):
        plan, history = self._plan, self.history
        network = Network([door.address for door in self._rig.doors], history)
        hall = Hall(self._rig, network, plan.seed, plan.think)
        subscriber = hall.platform(random.Random(plan.seed))
        try:
            async with (
                asyncio.timeout(60 * plan.minutes),
                receiving_webhooks(subscriber, history, plan.seed),
                asyncio.TaskGroup() as group,
            ):
                playing = group.create_task(hall.play(plan.tables))
                following = group.create_task(subscriber.read_feed(history.feed, stop_at_end=False))
                await self._inject_faults(hall)
                _say(f"{hall.moves:>9,} moves: rolling restart")
                await self._rolling.run()
                await until(lambda: hall.moves >= plan.moves)
                hall.open = False
                _say(f"{hall.moves:>9,} moves: the last matches are played out")
                await asyncio.wait([playing], timeout=ENDING_SECONDS)
                if not playing.done():
                    self._unfinished.append("some players never saw their match end")
                playing.cancel()
                following.cancel()
                for events in (history.feed, history.feed_afterwards):
                    await subscriber.read_feed(events, stop_at_end=True)
                await self._wait_for_webhooks()
        except TimeoutError:
            self._unfinished.append(f"it was not done after {plan.minutes} minutes")
        finally:
            await network.close()
        history.logs = await self._rig.read_logs("default")

    async def _wait_for_webhooks(self):
        history = self.history
        last = [event.cursor for event in history.feed if event.type in WEBHOOK_TYPES][-1]
        with suppress(TimeoutError):  # then the checker says what is missing
            async with asyncio.timeout(ENDING_SECONDS):
                await until(lambda: history.deliveries and history.deliveries[-1][1] == last)

    async def _inject_faults(self, hall):
        """Spread over the moves, and each only once play has recovered from the last."""
        rounds = schedule(self._plan.seed, self._plan.faults)
        for number, blows in enumerate(rounds, start=1):
            share = self._plan.moves * number // (len(rounds) + 2)
            due = max(share, hall.moves + 2 * self._plan.tables)
            await until(lambda due=due: hall.moves >= due)
            if blows[0].fault.part is None:  # it is judged by how its node serves
                await self._until_served_by(blows[0].node)
            names = [blow.fault.name for blow in blows]
            _say(f"{hall.moves:>9,} moves: {' + '.join(names)}")
            await asyncio.gather(
                *(fault.inject(self._rig, hall, node, dice) for fault, node, dice in blows)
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
            "moves on kozyr.client during the rolling restart": self._rolling.moves,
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
        audit = self._rig.audit()
        if audit.returncode:
            yield "P6 kozyr audit passes", (audit.stdout + audit.stderr).splitlines() or ["it died"]
        else:
            totals = json.loads(audit.stdout)
            yield (
                "P6 kozyr audit passes {matches:,} matches, {entries:,} entries".format(**totals),
                [],
            )
        yield "The rolling restart showed players no error", self._rolling.errors
        troubles = [*self._rig.surprises, *self._rig.logged_errors()]
        yield "No node crashed or logged an error", troubles


def _say(line):
    print(line, flush=True)
