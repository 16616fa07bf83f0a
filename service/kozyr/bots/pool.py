"""Bots' moves for a server, which must neither wait for a bot nor fail with one."""

import asyncio
import logging
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from queue import LifoQueue

from kozyr.bots.worker import Task, Worker
from kozyr.core.moves import Move
from kozyr.core.sight import Sight
from kozyr.games import GAMES

log = logging.getLogger(__name__)

BACKLOG_PER_WORKER = 8  # searches that are running or waiting
GRACE_SECONDS = 1.0  # for waiting in the backlog, and for a worker to start


class BotPool:
    """`hard` searches in worker processes, and plays as `normal` whenever it cannot.

    A search gets `think_ms` of CPU time, and its answer is awaited for twice that and a second.
    """

    def __init__(self, workers: int, think_ms: int) -> None:
        self.fallbacks = Counter(backlog=0, overrun=0, failure=0)  # by cause
        self._think = think_ms / 1000
        self._room = workers * BACKLOG_PER_WORKER
        self._workers = [Worker() for _ in range(workers)]
        # The last one used is the next, so that a quiet server starts only one process.
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(max(workers, 1), thread_name_prefix="bot")
        self._closed = False

    async def choose(self, sight: Sight, level: str) -> Move:
        """A legal move for a seat that has one. It never raises."""
        if level == "hard" and (move := await self._searched(sight)):
            return move
        game = GAMES[sight.game]
        try:
            return game.bot.easy(sight) if level == "easy" else game.bot.normal(sight)
        except Exception as error:
            self._failed(sight, error)
            return next(game.moves(sight.seat, sight.legal))

    def close(self) -> None:
        """End the workers. Whoever is still waiting for one gets a quick move."""
        self._closed = True
        for worker in self._workers:
            worker.close()
        self._threads.shutdown(wait=False)

    async def _searched(self, sight: Sight) -> Move | None:
        if self._closed or not self._room:
            self.fallbacks["backlog"] += 1
            return None
        patience = 2 * self._think + GRACE_SECONDS
        # A search that is short of CPU stops early enough for its answer to count.
        task = Task(sight, self._think, stop_at=time.monotonic() + patience - GRACE_SECONDS / 4)
        self._room -= 1
        try:
            answer = asyncio.wrap_future(self._threads.submit(self._ask, task))
            return await asyncio.wait_for(answer, patience)
        except TimeoutError:
            self.fallbacks["overrun"] += 1
        except Exception as error:
            if not self._closed:
                self._failed(sight, error)
        finally:
            self._room += 1
        return None

    def _ask(self, task: Task) -> Move:
        worker = self._idle.get()
        try:
            return worker.ask(task)
        finally:
            self._idle.put(worker)

    def _failed(self, sight: Sight, error: Exception) -> None:
        self.fallbacks["failure"] += 1
        # An exception's text could name a hidden card.
        log.warning("A %s bot failed with %s", sight.game, type(error).__name__)
