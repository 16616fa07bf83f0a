"""Bots' moves for a server, which must neither wait for a bot nor fail with one."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Mapping
from functools import partial

from kozyr.bots.crew import THE_NODE, Crew, CrowdedOut
from kozyr.bots.levels import SEARCHING_LEVELS, instant_move
from kozyr.bots.own import BotError
from kozyr.bots.review.decisions import Decision
from kozyr.bots.tasks import judged_move, load_own_bot, own_bots_move, searched_move
from kozyr.concurrency.alarm import Alarm
from kozyr.concurrency.fair_queue import Sender
from kozyr.core.moves import Move
from kozyr.core.refusals import Reason, Refusal, shutting_down
from kozyr.core.sight import Sight
from kozyr.core.text import quoted
from kozyr.games import GAMES
from kozyr.v1.review_pb2 import MoveReview

log = logging.getLogger(__name__)

BACKLOG_PER_WORKER = 8  # searches that are running or waiting
GRACE_SECONDS = 1.0  # for waiting in the backlog, and for a worker to start


class BotPool:
    """Searches run in worker processes. A bot whose search cannot run makes an instant move.

    A search gets `think_ms` of CPU time, and its answer is awaited for twice that and a second.
    """

    def __init__(
        self, workers: int, think_ms: int, own_bots: Mapping[str, str] | None = None
    ) -> None:
        self.searches = Counter(dict.fromkeys(SEARCHING_LEVELS, 0))  # that were wanted
        self.fallbacks = Counter(backlog=0, overrun=0, failure=0)  # by cause
        self.moves_judged = 0
        self._think = think_ms / 1000
        self._crew = Crew(workers)
        self._own_bots = own_bots or {}  # their names, by level
        # Each has workers of its own, so that one which hangs holds up no other level or review.
        self._own_crews = {level: Crew(workers) for level in self._own_bots}
        self._reviewing = 0  # moves that are being judged
        self._reviews_in_line = asyncio.Lock()
        self._freed = Alarm()
        self._closed = False

    async def load_own_bots(self) -> None:
        """In their workers, since the server runs none of their code. It raises a `BotError`."""
        for level, name in self._own_bots.items():
            try:
                await self._own_crews[level].submit(partial(load_own_bot, name), time.monotonic())
            except (EOFError, OSError):
                raise BotError(f"{quoted(name)} crashed or hung while it was loaded") from None

    async def choose(self, sight: Sight, level: str, sender: Sender = THE_NODE) -> Move:
        """A legal move for a seat that has one. It never raises."""
        needs_worker = level in SEARCHING_LEVELS or level in self._own_bots
        if needs_worker and (move := await self._searched(sight, level, sender)):
            return move
        try:
            return instant_move(sight, level)
        except Exception as error:
            self._failed(sight, error)
            return next(GAMES[sight.game].moves(sight.seat, sight.legal))

    async def judge(self, decision: Decision, patience: float) -> MoveReview | None:
        """None if no worker came free in that time. A review never waits in front of a search."""
        if not self._crew.size:
            raise Refusal(Reason.REVIEW_UNAVAILABLE, "This server has no bot workers for reviews")
        try:
            async with asyncio.timeout(patience), self._reviews_in_line:
                while self._crew.backlog + self._reviewing >= self._crew.size:
                    await self._freed.wait(None)
        except TimeoutError:
            return None
        if self._closed:
            raise shutting_down()
        self._reviewing += 1
        answer = self._crew.submit(partial(judged_move, decision), time.monotonic())
        answer.add_done_callback(self._move_was_judged)
        try:
            # The worker stays busy if the caller leaves, and must count as that.
            return MoveReview.FromString(await asyncio.shield(answer))
        except Exception as error:
            if self._closed:
                raise shutting_down() from None
            log.warning("A %s review failed with %s", decision.sight.game, type(error).__name__)
            raise Refusal(Reason.INTERNAL, "A bot worker failed during the review") from None

    def close(self) -> None:
        """End the workers. Whoever is still waiting for one gets a quick move."""
        self._closed = True
        for crew in (self._crew, *self._own_crews.values()):
            crew.close()

    async def _searched(self, sight: Sight, level: str, sender: Sender) -> Move | None:
        self.searches[level] += 1
        crew = self._own_crews.get(level, self._crew)
        if self._closed or not crew.size:
            self.fallbacks["backlog"] += 1
            return None
        patience = 2 * self._think + GRACE_SECONDS
        # A search that is short of CPU stops early enough for its answer to count.
        stop_at = time.monotonic() + patience - GRACE_SECONDS / 4
        if name := self._own_bots.get(level):
            task = partial(own_bots_move, sight, name)
        else:
            task = partial(searched_move, sight, level, self._think, stop_at)
        crew.backlog += 1
        try:
            is_full = crew.backlog > crew.size * BACKLOG_PER_WORKER
            answer = crew.submit(task, stop_at, sender, is_full)
            move, had_time = await asyncio.wait_for(answer, patience)
        except CrowdedOut:
            self.fallbacks["backlog"] += 1
        except TimeoutError:
            self.fallbacks["overrun"] += 1
        except Exception as error:
            if not self._closed:
                self._failed(sight, error, name or "")
        else:
            self.fallbacks["overrun"] += not had_time
            return move
        finally:
            crew.backlog -= 1
            self._freed.ring()
        return None

    def _move_was_judged(self, answer: asyncio.Future[bytes]) -> None:
        self._reviewing -= 1
        self.moves_judged += 1
        self._freed.ring()

    def _failed(self, sight: Sight, error: Exception, own_bot: str = "") -> None:
        self.fallbacks["failure"] += 1
        # An exception's text could name a hidden card.
        if own_bot:
            log.warning("The bot %s failed at %s. `kozyr arena` can show why", own_bot, sight.game)
        else:
            log.warning("A %s bot failed with %s", sight.game, type(error).__name__)
