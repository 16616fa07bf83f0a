"""A token bucket for each key."""

import time
from collections import OrderedDict
from collections.abc import Hashable

KEYS = 200_000  # past this the stalest bucket, by then almost surely full, is forgotten


class TokenBuckets:
    def __init__(self, per_second: float, capacity: float) -> None:
        self._per_second = per_second
        self._capacity = capacity
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()

    def balance(self, key: Hashable) -> float:
        filling = self._full_at.get(key, 0) - time.monotonic()
        return self._capacity - filling * self._per_second if filling > 0 else self._capacity

    def spend(self, key: Hashable, tokens: float) -> None:
        """A bucket may go into debt. A negative amount pays some of it back."""
        full_at, now = self._full_at.pop(key, 0), time.monotonic()
        self._full_at[key] = (full_at if full_at > now else now) + tokens / self._per_second
        if len(self._full_at) > KEYS:
            self._full_at.popitem(last=False)
