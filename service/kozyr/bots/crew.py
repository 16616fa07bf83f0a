"""Worker processes that share one line of tasks."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import LifoQueue
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from kozyr.bots.worker import Worker
from kozyr.concurrency.fair_queue import FairQueue, Sender

T = TypeVar("T")

THE_NODE = Sender()


class CrowdedOut(Exception):
    """The line was full, and this task's sender had the most in it."""


class _Waiting(NamedTuple):
    task: Callable[[], Any]
    ends_at: float
    answer: Future[Any]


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
        self._line, self._line_lock = FairQueue[_Waiting](), Lock()

    def submit(
        self,
        task: Callable[[], T],
        ends_at: float,
        sender: Sender = THE_NODE,
        is_full: bool = False,
    ) -> asyncio.Future[T]:
        """If the line is full, one task is crowded out of it, which may be this one."""
        answer: Future[T] = Future()
        with self._line_lock:
            self._line.push(sender, _Waiting(task, ends_at, answer))
            if not is_full:
                self._threads.submit(self._run_next)
            elif (evicted := self._line.evict().answer).set_running_or_notify_cancel():
                evicted.set_exception(CrowdedOut())
        return asyncio.wrap_future(answer)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
        self._threads.shutdown(wait=False)

    def _run_next(self) -> None:
        with self._line_lock:
            task, ends_at, answer = self._line.pop()
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(self._ask(task, ends_at))
            except Exception as error:
                answer.set_exception(error)

    def _ask(self, task: Callable[[], T], ends_at: float) -> T:
        worker = self._idle.get()
        try:
            return worker.ask(task, ends_at)
        finally:
            self._idle.put(worker)
