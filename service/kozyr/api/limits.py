"""How much one caller may ask of a node (P8)."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from kozyr.concurrency.token_buckets import TokenBuckets
from kozyr.core.refusals import Reason, Refusal, limit_reached
from kozyr.runtime.callers import Caller

VERSIONS_FOR_A_CALL = 10
BURST_SECONDS = 2


@dataclass(frozen=True)
class Limits:
    """Each is a setting. Rates and streams are counted on each node by itself."""

    max_message_bytes: Annotated[int, "The largest request."] = 1024 * 1024
    max_request_seconds: Annotated[
        int, "How long a request's headers, and then its body, may take."
    ] = 15
    max_silence_seconds: Annotated[int, "How soon a peer that answers no ping counts as gone."] = 15
    max_accept_seconds: Annotated[int, "How long a gRPC call may wait until it is read."] = 5
    max_batch: Annotated[int, "Commands in one message of a session."] = 2_000
    max_player_rate: Annotated[int, "Calls and commands a second, for each player."] = 1_000
    max_platform_rate: Annotated[int, "The same, for each platform or auditor."] = 100_000
    max_player_streams: Annotated[int, "Streams and watches, for each player."] = 256
    max_streams: Annotated[int, "Streams and watches on the node, and so for a platform."] = 200_000
    max_open_matches: Annotated[int, "Matches that a player has created and are not over."] = 500
    max_invitations: Annotated[int, "Open invitations that a player has sent, or has got."] = 100
    max_pair_invitations: Annotated[int, "Open invitations from one player to another."] = 5
    max_guest_sign_ins: Annotated[int, "Guest sign-ins a minute, for each address."] = 600
    max_spectators: Annotated[int, "Watchers of one match, past which only its players get in."] = (
        5_000
    )
    max_queued_updates: Annotated[int, "Updates that may wait for a stream's reader."] = 1_000
    max_queued_commands: Annotated[int, "Commands and reads that may wait on the node."] = 50_000
    max_cached_matches: Annotated[int, "Matches kept in memory while nobody watches them."] = 10_000
    max_incident_days: Annotated[int, "How long the journal keeps an incident."] = 30


class RateLimit:
    """Each key may save up `burst_seconds` of its rate."""

    def __init__(self, per_second: float, burst_seconds: float) -> None:
        self._per_second = per_second
        self._buckets = TokenBuckets(per_second, capacity=per_second * burst_seconds)

    def take(self, key: Hashable, cost: float = 1) -> None:
        """One token left is enough for any cost. The rest is a debt, which later calls wait for."""
        if (wait := (1 - self._buckets.balance(key)) / self._per_second) > 1e-6:
            raise too_fast(wait)
        self._buckets.spend(key, cost)


class Allowances:
    """What each caller is using now."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.open_streams = 0
        self._players = RateLimit(limits.max_player_rate, BURST_SECONDS)
        self._platforms = RateLimit(limits.max_platform_rate, BURST_SECONDS)
        self._streams: Counter[str] = Counter()

    def take_call(self, caller: Caller, cost: float = 1) -> None:
        (self._platforms if caller.trusted else self._players).take(caller.key, cost)

    def take_replay(self, caller: Caller, versions: int) -> None:
        """A read of a long log is one call, but the work of many."""
        if versions > VERSIONS_FOR_A_CALL:
            self.take_call(caller, versions / VERSIONS_FOR_A_CALL)

    def take_stream(self, caller: Caller) -> None:
        if self.open_streams >= self.limits.max_streams:
            raise limit_reached("streams on this node", self.limits.max_streams)
        if not caller.trusted and self._streams[caller.key] >= self.limits.max_player_streams:
            raise limit_reached("streams for one player", self.limits.max_player_streams)
        self.open_streams += 1
        self._streams[caller.key] += 1

    def return_stream(self, caller: Caller) -> None:
        self.open_streams -= 1
        self._streams[caller.key] -= 1
        if not self._streams[caller.key]:
            del self._streams[caller.key]


class Slots:
    """How many long calls of one kind may run at a time."""

    def __init__(self, what: str, node: int, tenant: int, player: int) -> None:
        self._what, self._node, self._tenant, self._player = what, node, tenant, player
        self._callers: list[Caller] = []

    @contextmanager
    def one_for(self, caller: Caller) -> Iterator[None]:
        own = [other for other in self._callers if other.tenant == caller.tenant]
        if not caller.trusted and sum(other.key == caller.key for other in own) >= self._player:
            raise limit_reached(f"{self._what} of one player at a time", self._player)
        if len(own) >= self._tenant:
            raise limit_reached(f"{self._what} of one tenant at a time", self._tenant)
        if len(self._callers) >= self._node:
            raise limit_reached(f"{self._what} on one node at a time", self._node)
        self._callers.append(caller)
        try:
            yield
        finally:
            self._callers.remove(caller)


def too_fast(retry_after: float) -> Refusal:
    return Refusal(Reason.RATE_LIMITED, "You are sending too fast", retry_after=retry_after)
