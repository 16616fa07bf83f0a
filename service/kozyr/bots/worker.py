"""A process that runs tasks, and the server's handle on it. They exchange pickles over pipes."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO, TypeVar

T = TypeVar("T")
Task = Callable[[], T]

NICENESS = 10
STUCK_SECONDS = 30.0  # past a task's end; enough for a process to start on a busy machine

# A fresh interpreter, since a fork of a process that runs gRPC is not safe.
COMMAND = (sys.executable, "-P", "-c", f"from {__name__} import serve; serve()")


class Worker:
    """Starts its process when first asked, and again after losing it. One thread asks at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def ask(self, task: Task[T], ends_at: float) -> T:
        process = self._running()
        assert process.stdin
        assert process.stdout
        watchdog = threading.Timer(ends_at - time.monotonic() + STUCK_SECONDS, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(pickle.dumps(task))
            process.stdin.flush()
            answer: T | Exception = pickle.load(process.stdout)
        except Exception:
            _end(process)
            raise
        finally:
            watchdog.cancel()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._process:
                _end(self._process)

    def _running(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise RuntimeError("The worker is closed")
            if self._process and self._process.poll() is not None:
                _end(self._process)
                self._process = None
            if not self._process:
                # In a group of its own, Ctrl-C does not reach it even while it starts.
                self._process = subprocess.Popen(
                    COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0
                )
            return self._process


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError), process:  # leaving it closes the pipes and reaps the process
        pass


def serve() -> None:
    """The life of a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    # A user's bot may print or read, which must not touch the pipes.
    from_server, to_server = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    tasks: SimpleQueue[Task[object]] = SimpleQueue()
    threading.Thread(target=_receive, args=(from_server, tasks), daemon=True).start()
    while True:
        task = tasks.get()
        try:
            answer = task()
        except Exception as error:
            answer = error
        os.write(to_server, pickle.dumps(answer))


def _receive(from_server: BinaryIO, tasks: SimpleQueue[Task[object]]) -> None:
    """However the server dies, the pipe closes, and that ends the worker even in mid-search."""
    try:
        while True:
            tasks.put(pickle.load(from_server))
    finally:
        os._exit(0)
