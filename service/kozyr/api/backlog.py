"""The calls and commands that a node has taken and not yet answered, and whose they are (P8)."""

from dataclasses import dataclass, field

from kozyr.api.limits import BURST_SECONDS, Limits, too_fast
from kozyr.core.refusals import Reason, Refusal
from kozyr.runtime.callers import Caller

RETRY_SECONDS = 0.5


@dataclass(slots=True)
class _Tenant:
    size: int = 0
    callers: dict[str, int] = field(default_factory=dict)


class Backlog:
    """Once it is full, it takes only callers who hold less than an equal share of it, up to twice
    its limit. So whoever filled it is refused, and nobody else."""

    def __init__(self, limits: Limits) -> None:
        self._limit = limits.max_queued_commands
        self._player_limit = BURST_SECONDS * limits.max_player_rate
        self._size = 0
        self._tenants: dict[str, _Tenant] = {}

    def __len__(self) -> int:
        return self._size

    def add(self, caller: Caller) -> None:
        tenant = self._tenants.get(caller.tenant) or _Tenant()
        held = tenant.callers.get(caller.key, 0)
        if held >= self._player_limit and not caller.trusted:
            raise too_fast(RETRY_SECONDS)
        if self._size >= self._limit:
            share = self._limit / len(self._tenants) / max(len(tenant.callers), 1)
            if held >= share or self._size >= 2 * self._limit:
                sentence = "The server has too much to do"
                raise Refusal(Reason.OVERLOADED, sentence, retry_after=RETRY_SECONDS)
        self._size += 1
        tenant.size += 1
        tenant.callers[caller.key] = held + 1
        self._tenants[caller.tenant] = tenant

    def remove(self, caller: Caller) -> None:
        tenant = self._tenants[caller.tenant]
        self._size -= 1
        tenant.size -= 1
        if held := tenant.callers.pop(caller.key) - 1:
            tenant.callers[caller.key] = held
        elif not tenant.size:
            del self._tenants[caller.tenant]

    def is_half_filled_by(self, tenant: str) -> bool:
        return tenant in self._tenants and 2 * self._tenants[tenant].size > self._limit
