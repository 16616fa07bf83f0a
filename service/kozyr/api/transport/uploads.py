"""The memory that HTTP requests' bodies take, from their first byte to their call's end."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from connectrpc.code import Code
from connectrpc.errors import ConnectError

from kozyr.api.limits import Limits
from kozyr.api.request_body import byte_limit
from kozyr.core.refusals import Reason, Refusal
from kozyr.runtime.callers import Caller

FREE_BYTES = 32 * 1024  # of each body: an ordinary request is never refused for want of memory
LARGEST_BODIES_AT_ONCE = 16
ENVELOPE_BYTES = 5


class Upload:
    def __init__(self, limit: int, budget: int, held: Counter[Hashable], account: Hashable) -> None:
        self.charged = 0
        self._size = 0
        self._limit, self._budget = limit, budget
        self._held, self._account = held, account

    def add(self, count: int) -> None:
        self._size += count
        if self._size > self._limit + ENVELOPE_BYTES:
            sentence = f"The request is larger than the limit of {self._limit} bytes"
            raise ConnectError(Code.RESOURCE_EXHAUSTED, sentence)
        if (more := self._size - FREE_BYTES - self.charged) > 0:
            if self._held[self._account] + more > self._budget:
                raise Refusal(Reason.OVERLOADED, "Too many large requests are open", retry_after=1)
            self._held[self._account] += more
            self.charged += more


class Uploads:
    """Each platform has a budget of its own. Players share one, since guests cost nothing."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._held: Counter[Hashable] = Counter()

    @contextmanager
    def of(self, caller: Caller, is_json: bool) -> Iterator[Upload]:
        account = caller.key if caller.trusted else None
        budget = LARGEST_BODIES_AT_ONCE * self._limits.max_message_bytes
        upload = Upload(byte_limit(caller, self._limits, is_json), budget, self._held, account)
        try:
            yield upload
        finally:
            self._held -= Counter({account: upload.charged})
