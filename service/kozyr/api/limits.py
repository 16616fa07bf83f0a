"""How much one caller may ask of a node (P8)."""

import time
from collections import Counter, OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Annotated

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.model import PLAYER, Actor

VERSIONS_FOR_A_CALL = 10


@dataclass(frozen=True)
class Limits:
    """Each is a setting. Rates and streams are counted on each node by itself."""

    max_message_bytes: Annotated[int, "The largest request."] = 1024 * 1024
    max_batch: Annotated[int, "Commands in one message of a session."] = 2_000
    max_player_rate: Annotated[int, "Calls and commands a second, for each player."] = 1_000
    max_platform_rate: Annotated[int, "The same, for each platform or auditor."] = 100_000
    max_player_streams: Annotated[int, "Streams and watches, for each player."] = 256
    max_streams: Annotated[int, "Streams and watches on the node, and so for a platform."] = 200_000
    max_open_matches: Annotated[int, "Matches that a player has created and are not over."] = 500
    max_guest_sign_ins: Annotated[int, "Guest sign-ins a minute, for each address."] = 600
    max_spectators: Annotated[int, "Watchers of one match, past which only its players get in."] = (
        5_000
    )
    max_queued_updates: Annotated[int, "Updates that may wait for a stream's reader."] = 1_000
    max_queued_commands: Annotated[int, "Commands and reads that may wait on the node."] = 50_000
    max_cached_matches: Annotated[int, "Matches kept in memory while nobody watches them."] = 10_000


class RateLimit:
    """A token bucket for each key, which holds `burst_seconds` of its rate."""

    KEYS = 200_000  # past this the stalest bucket, by then almost surely full, is forgotten

    def __init__(self, per_second: float, burst_seconds: float) -> None:
        self._interval = 1 / per_second
        self._burst = burst_seconds
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()

    def take(self, key: Hashable, cost: float = 1) -> None:
        """One token left is enough for any cost. The rest is a debt, which later calls wait for."""
        now = time.monotonic()
        full_at = max(self._full_at.get(key, now), now)
        if (wait := full_at + self._interval - now - self._burst) > 1e-6:
            raise Refusal(Reason.RATE_LIMITED, "You are sending too fast", retry_after=wait)
        self._full_at[key] = full_at + cost * self._interval
        self._full_at.move_to_end(key)
        if len(self._full_at) > self.KEYS:
            self._full_at.popitem(last=False)


class Allowances:
    """What each caller is using now."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.open_streams = 0
        self._players = RateLimit(limits.max_player_rate, burst_seconds=2)
        self._platforms = RateLimit(limits.max_platform_rate, burst_seconds=2)
        self._streams: Counter[tuple[str, Actor]] = Counter()

    def take_call(self, tenant: str, actor: Actor, cost: float = 1) -> None:
        trusted = actor.role and actor.role != PLAYER
        (self._platforms if trusted else self._players).take((tenant, actor), cost)

    def take_replay(self, tenant: str, actor: Actor, versions: int) -> None:
        """A read of a long log is one call, but the work of many."""
        if versions > VERSIONS_FOR_A_CALL:
            self.take_call(tenant, actor, versions / VERSIONS_FOR_A_CALL)

    def take_stream(self, tenant: str, actor: Actor) -> None:
        if self.open_streams >= self.limits.max_streams:
            raise limit_reached("streams on this node", self.limits.max_streams)
        if actor.role == PLAYER and self._streams[tenant, actor] >= self.limits.max_player_streams:
            raise limit_reached("streams for one player", self.limits.max_player_streams)
        self.open_streams += 1
        self._streams[tenant, actor] += 1

    def return_stream(self, tenant: str, actor: Actor) -> None:
        self.open_streams -= 1
        self._streams[tenant, actor] -= 1
        if not self._streams[tenant, actor]:
            del self._streams[tenant, actor]


def limit_reached(what: str, limit: int, retry_after: float = 5) -> Refusal:
    sentence = "The limit of {limit} {what} has been reached"
    return Refusal(Reason.LIMIT_REACHED, sentence, retry_after=retry_after, limit=limit, what=what)
