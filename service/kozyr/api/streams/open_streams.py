"""A stream ends when its token does, or its node."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kozyr.api.auth.tokens import expired_token
from kozyr.core.refusals import Refusal, shutting_down
from kozyr.runtime.callers import Caller

LONGEST_STREAM_SECONDS = 30 * 24 * 3600

Closer = Callable[[Refusal], None]


class OpenStreams:
    def __init__(self) -> None:
        self._ends: set[Closer] = set()
        self._stopped = False

    @contextmanager
    def until_it_must_end(self, caller: Caller, end: Closer) -> Iterator[None]:
        if self._stopped:
            raise shutting_down()
        lifetime = min(caller.expires_at - time.time(), LONGEST_STREAM_SECONDS)
        expiry = asyncio.get_running_loop().call_later(lifetime, lambda: end(expired_token()))
        self._ends.add(end)
        try:
            yield
        finally:
            expiry.cancel()
            self._ends.discard(end)

    def end_all(self) -> None:
        self._stopped = True
        for end in list(self._ends):
            end(shutting_down())
