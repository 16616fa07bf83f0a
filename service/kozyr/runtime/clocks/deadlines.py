"""Every match ends, whoever walks away (P7): timeouts, expiry, and bots that lost their node."""

import asyncio
import logging
from contextlib import suppress

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.commands.clock import bot_to_move, overdue_command, waiting_since
from kozyr.match.model import CLOCK, Actor, CommandEnvelope, Match
from kozyr.match.times import HOUR, SECOND
from kozyr.runtime.callers import Caller
from kozyr.runtime.clocks.bot_seats import BotSeats
from kozyr.runtime.matches.commands import Guard, still_at
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.matches.projections import check_at
from kozyr.runtime.scheduling import costs
from kozyr.store.engines.database import StoreError
from kozyr.store.log import due_checks
from kozyr.v1.log_pb2 import Command
from kozyr.v1.match_pb2 import Role

SWEEP_EVERY = 200
CLAIM = 5 * SECOND
CLAIM_LIMIT = 100
MOST_LEFT_ALONE = 10_000

logger = logging.getLogger(__name__)


class Deadlines:
    def __init__(self, matches: Matches, bots: BotSeats) -> None:
        self._matches = matches
        self._bots = bots
        self._store = matches.store
        self._time = matches.time
        self._uptime = matches.uptime
        self._checking: dict[str, asyncio.Task[None]] = {}
        self._left_alone: set[str] = set()  # too new for this node, so left for others to claim
        self._sweeping = asyncio.Lock()

    async def run(self) -> None:
        while True:
            now, more = self._time.now(), False
            with suppress(StoreError):
                more = await self.sweep()
            if not more:  # the time may have been set back meanwhile
                await self._time.sleep_until(min(now, self._time.now()) + SWEEP_EVERY)

    async def sweep(self) -> bool:
        """Attend to matches that are due, and say whether there may be more."""
        async with self._sweeping:  # else it would pass over what a sweep under way has claimed
            return await self._claim_and_attend()

    async def _claim_and_attend(self) -> bool:
        now, held_before = await self._uptime.now(), self._matches.deployment.held_before
        may_enforce = self._uptime.may_enforce_deadlines(now)
        if not (may_enforce and await due_checks.any_due(self._store, now, held_before)):
            return False
        claimed = await self._store.write(
            due_checks.claim, now, held_before, now + CLAIM, CLAIM_LIMIT, list(self._left_alone)
        )
        prompt = []
        for match_id, tenant, role, subject in claimed:
            if match_id not in self._checking:
                creator = Caller(tenant, Actor(Role.ValueType(role), subject))
                check = self._checking[match_id] = asyncio.create_task(
                    self._attend(creator, match_id)
                )
                # The matches of a player who is in the slow lane hold up nobody else's deadlines.
                if self._matches.scheduler.within_share(creator, costs.DEADLINE_CHECK):
                    prompt.append(check)
                await asyncio.sleep(0)  # it is charged before the next one is judged
        await asyncio.gather(*prompt)
        return len(claimed) == CLAIM_LIMIT

    async def _attend(self, creator: Caller, match_id: str) -> None:
        """Whatever fails here is tried again when the claim runs out."""
        try:
            await self._matches.scheduler.turn(creator, costs.DEADLINE_CHECK)
            version, next_check = await self._act(creator, match_id)
            if next_check is not None:
                await self._store.write(due_checks.postpone, match_id, version, next_check)
        except (Refusal, StoreError):
            pass
        except Exception:
            logger.exception("The clock failed", extra={"match_id": match_id})
        finally:
            del self._checking[match_id]

    async def close(self) -> None:
        checks = list(self._checking.values())
        for check in checks:
            check.cancel()
        await asyncio.gather(*checks, return_exceptions=True)

    async def _act(self, creator: Caller, match_id: str) -> tuple[int, int | None]:
        """The version that the match is left at, and when to look again."""
        try:
            match = (await self._matches.reads.latest(creator, match_id)).match
        except Refusal as refusal:
            if refusal.reason is Reason.RULES_TOO_NEW and len(self._left_alone) < MOST_LEFT_ALONE:
                self._left_alone.add(match_id)
            if refusal.reason is not Reason.MATCH_DAMAGED:
                raise
            logger.error("%s", refusal, extra={"match_id": match_id})
            return 2**31 - 1, self._time.now() + HOUR
        while (command := self._owed(match)) is not None:
            envelope = CommandEnvelope(CLOCK, command)
            try:
                await self._matches.commands.execute(
                    creator, match_id, envelope, self._guard(match)
                )
            except Refusal as refusal:
                if refusal.reason is not Reason.STALE_MOVE:  # else a move or an `extend` came first
                    raise
            match = (await self._matches.reads.latest(creator, match_id)).match
        self._bots.wake(match)
        if (next_check := check_at(match)) is not None:
            next_check = max(
                next_check + self._put_off(match), self._time.now() + self._rest(match)
            )
        return match.version, next_check

    def _rest(self, match: Match) -> int:
        """A bot that has just been woken needs time to move."""
        return SECOND if self._bots.is_thinking(match) else 0

    def _put_off(self, match: Match) -> int:
        """An outage lengthens a wait by its own length (P9). A turn gets an `extend` instead."""
        if match.turn is not None or bot_to_move(match) is not None:
            return 0
        return self._uptime.outages.time_lost_since(waiting_since(match))

    def _owed(self, match: Match) -> Command | None:
        now = self._time.now()
        if not self._uptime.may_enforce_deadlines(now):
            return None
        if match.turn is not None:  # the player's node may have failed just before the deadline
            now = min(now, self._uptime.all_heard_until)
        return overdue_command(match, now - self._put_off(match))

    def _guard(self, seen: Match) -> Guard:
        """The node may stall while the command waits in its queue."""

        def guard(match: Match) -> None:
            still_at(seen)(match)
            if self._owed(match) is None:
                raise Refusal(Reason.STALE_MOVE, "The deadline has moved")

        return guard
