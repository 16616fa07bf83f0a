"""A queue that tenants share, and their callers within each (P8)."""

from collections import deque
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Sender(NamedTuple):
    tenant: str = ""
    caller: str = ""


class FairQueue(Generic[T]):
    """Tenants take turns, and so do a tenant's callers. It is meant to be short."""

    def __init__(self) -> None:
        self._tenants: dict[str, dict[str, deque[T]]] = {}

    def push(self, sender: Sender, item: T) -> None:
        callers = self._tenants.setdefault(sender.tenant, {})
        callers.setdefault(sender.caller, deque()).append(item)

    def pop(self) -> T:
        tenant, callers = next(iter(self._tenants.items()))
        caller, items = next(iter(callers.items()))
        self._tenants[tenant], callers[caller] = self._tenants.pop(tenant), callers.pop(caller)
        return self._tidied(Sender(tenant, caller), items.popleft())

    def evict(self) -> T:
        """The newest item of whoever has the most. Of equals, it takes from the last in turn."""
        tenants = self._tenants
        tenant = max(reversed(tenants), key=lambda name: sum(map(len, tenants[name].values())))
        caller, items = max(reversed(tenants[tenant].items()), key=lambda each: len(each[1]))
        return self._tidied(Sender(tenant, caller), items.pop())

    def _tidied(self, sender: Sender, taken: T) -> T:
        callers = self._tenants[sender.tenant]
        if not callers[sender.caller]:
            del callers[sender.caller]
        if not callers:
            del self._tenants[sender.tenant]
        return taken
