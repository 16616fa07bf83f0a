"""Lines from standard input, for an event loop that has other things to wait for too."""

import asyncio
import locale
import os
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import cache

LINE_BYTES = 1000
INTERRUPTED = 130  # the exit status after Ctrl-C


def is_interactive() -> bool:
    return os.isatty(0)


def means_quit(line: str) -> bool:
    return line.strip().lower() in ("quit", "exit", "q")


async def typed_line() -> str | None:
    """None at the end of the input."""
    line = await asyncio.wrap_future(_next_line())
    _next_line.cache_clear()
    return line


@cache
def _next_line() -> Future[str | None]:
    """A read cannot be called off, so one that was given up on serves whoever asks next."""
    line = Future[str | None]()
    line.set_running_or_notify_cancel()
    # Not the loop's executor, which would wait at exit for a line that nobody is going to type.
    threading.Thread(target=lambda: line.set_result(_read_line()), daemon=True).start()
    return line


def _read_line() -> str | None:
    """Unbuffered, since a thread that holds sys.stdin's lock at exit crashes the interpreter."""
    line = bytearray()
    with suppress(OSError):
        while byte := os.read(0, 1):
            if len(line) < LINE_BYTES:
                line += byte
            if byte == b"\n":
                break
    return line.decode(locale.getpreferredencoding(), errors="replace") if line else None
