"""Reading and setting a tenant's policy."""

from collections.abc import Awaitable, Callable

from sqlalchemy import Connection

from kozyr.api.request_checks import require_platform
from kozyr.core.text import quoted
from kozyr.features.feed.sequencer import Sequencer
from kozyr.features.tenants import tables
from kozyr.match.commands.settings import clock_of, create_command, signed_play_of
from kozyr.match.fields import LABELS, check_labels, check_size, check_text, invalid
from kozyr.match.model import LOBBY, PLAYER
from kozyr.match.times import DAY, SECOND, duration, milliseconds
from kozyr.runtime.callers import Caller
from kozyr.store.locks import Lock, take_lock
from kozyr.store.store import Store
from kozyr.v1 import lobby_service_pb2 as pb
from kozyr.v1.settings_pb2 import BotLevel, Settings

POOLS = 100
NAME_BYTES = 64  # of a pool or a season

PolicyStep = Callable[[Connection, Caller, pb.TenantPolicy, pb.TenantPolicy], object]


class TenantPolicies:
    def __init__(self, store: Store, sequencer: Sequencer) -> None:
        # Each is given the policy as it was before.
        self.after_change: list[Callable[[Caller, pb.TenantPolicy], Awaitable[object]]] = []
        # These are in the change's transaction, and are given the policy before and after it.
        self.with_change: list[PolicyStep] = []
        self._store = store
        self._sequencer = sequencer

    async def get_tenant_policy(
        self, caller: Caller, request: pb.GetTenantPolicyRequest
    ) -> pb.GetTenantPolicyResponse:
        policy = await self._store.read(tables.policy_of, caller.tenant)
        if caller.actor.role == PLAYER:
            for pool in policy.pools.values():
                pool.ClearField("labels")
        return pb.GetTenantPolicyResponse(policy=policy)

    async def set_tenant_policy(
        self, caller: Caller, request: pb.SetTenantPolicyRequest
    ) -> pb.SetTenantPolicyResponse:
        require_platform(caller)
        policy = request.policy
        policy.DiscardUnknownFields()
        _check(policy)
        for pool in policy.pools.values():
            _complete(pool)
        if policy.HasField("notify_awaited_after"):
            policy.notify_awaited_after.CopyFrom(
                duration(milliseconds(policy.notify_awaited_after))
            )
        await self._sequencer.catch_up()  # what has ended by now belongs to the old season
        before = await self._store.write(self._replace, caller, policy)
        for step in self.after_change:
            await step(caller, before)
        return pb.SetTenantPolicyResponse(policy=policy)

    def _replace(
        self, connection: Connection, caller: Caller, policy: pb.TenantPolicy
    ) -> pb.TenantPolicy:
        take_lock(connection, Lock.FEED)
        before = tables.policy_of(connection, caller.tenant)
        tables.set_policy(connection, caller.tenant, policy)
        for step in self.with_change:
            step(connection, caller, before, policy)
        return before


def _check(policy: pb.TenantPolicy) -> None:
    delay = milliseconds(policy.notify_awaited_after)
    if policy.HasField("notify_awaited_after") and not SECOND <= delay <= DAY:
        raise invalid("policy.notify_awaited_after", "must be from 1 second to 24 hours")
    if policy.notify_awaited_if_connected and not delay:
        raise invalid("policy.notify_awaited_if_connected", "needs notify_awaited_after")
    if policy.signals not in pb.TenantPolicy.Signals.values():
        raise invalid("policy.signals", "has an unknown value")
    check_text("policy.season", policy.season, NAME_BYTES)
    check_size("policy.pools", len(policy.pools), POOLS, "entries")
    for name, pool in policy.pools.items():
        check_text("A pool's name", name, NAME_BYTES, required=True)
        check_size("A pool's labels", len(pool.labels), LABELS - 1, "entries")
        check_labels(pool.labels)
        check_labels(pool.public_labels, "public_labels")
        if any(key.startswith("kozyr/") for key in pool.labels):
            raise invalid("A pool's labels", "cannot be the lobby's own, which begin with kozyr/")
        if pool.bot_level not in BotLevel.values() or (pool.bot_level and pool.forbid_bots):
            raise invalid(f"policy.pools[{quoted(name)}].bot_level", "is unknown, or forbidden")
        if pool.seat_count and not pool.HasField("rules"):
            raise invalid(f"policy.pools[{quoted(name)}].seat_count", "needs the pool's rules")


def _complete(pool: pb.Pool) -> None:
    """With their defaults filled in, its terms can be compared with those of a match."""
    if pool.HasField("rules"):
        asked = Settings(rules=pool.rules, max_seats=pool.seat_count)
        pool.rules.CopyFrom(create_command(asked, (), LOBBY).settings.rules)
    if (clock := clock_of(pool)) is not None:
        pool.clock.CopyFrom(clock)
    if signed_play_of(pool):
        pool.signed_play = True
