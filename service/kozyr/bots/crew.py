"""Worker processes that share one line of tasks."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import LifoQueue
from typing import TypeVar

from kozyr.bots.worker import Worker

T = TypeVar("T")


class Crew:
    def __init__(self, size: int) -> None:
        self.size = size
        self.backlog = 0  # moves that are being searched for, or wait for that
        self._workers = [Worker() for _ in range(size)]
        # The last one used is the next, so that a quiet server starts only one process.
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(max(size, 1), thread_name_prefix="bot")

    def submit(self, task: Callable[[], T], ends_at: float) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._threads.submit(self._ask, task, ends_at))

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
        self._threads.shutdown(wait=False)

    def _ask(self, task: Callable[[], T], ends_at: float) -> T:
        worker = self._idle.get()
        try:
            return worker.ask(task, ends_at)
        finally:
            self._idle.put(worker)
