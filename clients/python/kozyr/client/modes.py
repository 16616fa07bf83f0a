"""The client's logic is async. These hand its results to callers who await, or who block."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Coroutine, Generator
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")

_starting = threading.Lock()


class Awaiting:
    @staticmethod
    def result(work: Coroutine[Any, Any, T]) -> Coroutine[Any, Any, T]:
        return work

    @staticmethod
    def items(stream: AsyncGenerator[T]) -> AsyncGenerator[T]:
        return stream


class Blocking:
    """All blocking clients share one event loop, in a thread of its own."""

    @staticmethod
    def result(work: Coroutine[Any, Any, T]) -> T:
        with _starting:
            loop, thread = _background()
        if thread is threading.current_thread():
            work.close()
            raise RuntimeError("A callback of a blocking client cannot wait for another call")
        future = asyncio.run_coroutine_threadsafe(work, loop)
        try:
            return future.result()
        finally:
            future.cancel()  # for Ctrl-C

    @staticmethod
    def items(stream: AsyncGenerator[T]) -> Generator[T]:
        running = asyncio.Lock()  # an interrupted step has to unwind before the stream can close

        async def step() -> list[T]:
            async with running:
                async for item in stream:
                    return [item]
                return []

        async def close() -> None:
            async with running:
                await stream.aclose()

        try:
            while taken := Blocking.result(step()):
                yield taken[0]
        finally:
            # This may run in the garbage collector or at exit, where waiting could hang.
            loop = _background()[0]
            loop.call_soon_threadsafe(lambda: loop.create_task(close()))


@cache
def _background() -> tuple[asyncio.AbstractEventLoop, threading.Thread]:
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, name="kozyr-client", daemon=True)
    thread.start()
    return loop, thread
