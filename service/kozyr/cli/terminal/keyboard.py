"""Lines from standard input, for an event loop that has other things to wait for too."""

import asyncio
import locale
import os
import threading
from contextlib import suppress

LINE_BYTES = 1000


def is_interactive() -> bool:
    return os.isatty(0)


async def typed_line() -> str | None:
    """None at the end of the input."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read() -> None:
        line = _read_line()
        with suppress(RuntimeError):  # the game ended meanwhile
            loop.call_soon_threadsafe(lines.put_nowait, line)

    # Not the loop's executor, which would wait at exit for a line that nobody is going to type.
    threading.Thread(target=read, daemon=True).start()
    return await lines.get()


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
