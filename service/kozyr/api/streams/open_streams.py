"""A stream ends when its token does, or its node."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from kozyr.api.auth.tokens import expired_token, revoked_token
from kozyr.core.refusals import Refusal, shutting_down
from kozyr.runtime.callers import Caller

LONGEST_STREAM_SECONDS = 30 * 24 * 3600

Closer = Callable[[Refusal], None]


class OpenStreams:
    def __init__(self) -> None:
        self._ends: dict[Closer, asyncio.TimerHandle] = {}
        self._callers: dict[Closer, Caller] = {}
        self._stopped = False

    @contextmanager
    def until_it_must_end(self, caller: Caller, end: Closer) -> Iterator[Callable[[Caller], None]]:
        """Gives the function that moves the end to a new token's expiry."""

        def renew(renewed: Caller) -> None:
            self._ends[end].cancel()
            self._ends[end], self._callers[end] = _at_expiry(renewed, end), renewed

        if self._stopped:
            raise shutting_down()
        self._ends[end], self._callers[end] = _at_expiry(caller, end), caller
        try:
            yield renew
        finally:
            self._ends.pop(end).cancel()
            del self._callers[end]

    @property
    def callers(self) -> Iterable[Caller]:
        return self._callers.values()

    def end_those_of(self, is_revoked: Callable[[Caller], bool]) -> None:
        for end in [end for end, caller in self._callers.items() if is_revoked(caller)]:
            end(revoked_token())

    def end_all(self) -> None:
        self._stopped = True
        for end in list(self._ends):
            end(shutting_down())


def _at_expiry(caller: Caller, end: Closer) -> asyncio.TimerHandle:
    lifetime = min(caller.expires_at - time.time(), LONGEST_STREAM_SECONDS)
    return asyncio.get_running_loop().call_later(lifetime, lambda: end(expired_token()))
