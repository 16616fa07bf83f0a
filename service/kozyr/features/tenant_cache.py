"""Something about each tenant that most calls ask for, remembered for a second."""

from collections.abc import Callable
from typing import Generic, TypeVar

from sqlalchemy import Connection

from kozyr.features.host import Host
from kozyr.match.times import SECOND

T = TypeVar("T")

REMEMBER = SECOND


class TenantCache(Generic[T]):
    def __init__(self, host: Host, look_up: Callable[[Connection, str], T]) -> None:
        self._store = host.store
        self._time = host.time
        self._look_up = look_up
        self.forget()

    def forget(self) -> None:
        """After a change. A read that is still under way goes into the dict that is dropped."""
        self._known: dict[str, T] = {}
        self._since = self._time.now()

    async def of(self, tenant: str) -> T:
        if not 0 <= self._time.now() - self._since < REMEMBER:
            self.forget()
        known = self._known
        if tenant not in known:
            known[tenant] = await self._store.read(self._look_up, tenant)
        return known[tenant]
