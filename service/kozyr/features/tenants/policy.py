"""What a tenant's policy allows."""

from collections.abc import Mapping

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt
from kozyr.match.commands.settings import signed_play_of
from kozyr.match.origins import POOL
from kozyr.v1.lobby_service_pb2 import Pool, TenantPolicy
from kozyr.v1.settings_pb2 import Settings

# Each action's name in a sentence, and the fields of a policy that reserve it.
_ACTIONS = {
    "create": ("create a match", ["reserve_create"]),
    "join": ("fill a seat", ["reserve_join"]),
    "leave": ("empty a seat or abort a match", ["reserve_leave"]),
    "quick_match": ("ask for a quick match", ["reserve_create", "reserve_join"]),
    "rematch": ("ask for a rematch", ["reserve_create", "reserve_rematch"]),
    "befriend": ("change a player's friends", ["reserve_friends"]),
    "erase": ("erase a player", ["reserve_erasure"]),
    "label": ("write labels and reasons, which are kept for good", ["forbid_player_labels"]),
}


def require_open_to_players(policy: TenantPolicy, action: str) -> None:
    words, fields = _ACTIONS[action]
    if any(getattr(policy, field) for field in fields):
        raise Refusal(Reason.RESERVED_TO_PLATFORM, "Only the platform may {action}", action=words)


def pool_in(policy: TenantPolicy, name: str) -> Pool:
    """An empty name stands for the queue that every tenant has."""
    if not name:
        return Pool()
    if name not in policy.pools:
        raise Refusal(Reason.POOL_NOT_FOUND, 'There is no pool "{pool}"', pool=excerpt(name))
    return policy.pools[name]


def allows_bots(pool: Pool, level: int) -> bool:
    """Where there is a stake, a player must not choose an opponent whom they can beat."""
    if pool.bot_level:
        return level == pool.bot_level
    return not (pool.forbid_bots or pool.entry_required)


def departure_from(pool: Pool, settings: Settings, bots: int) -> str:
    """What the pool fixes otherwise, if anything. `bots` is their level, or 0 for none."""
    differences = {
        "rules": pool.HasField("rules") and pool.rules != settings.rules,
        "seat_count": pool.seat_count not in (0, settings.max_seats),
        "clock": pool.HasField("clock") and pool.clock != settings.clock,
        "bots": bots and not allows_bots(pool, bots),
    }
    return next((name for name, differs in differences.items() if differs), "")


def require_same_pool(
    policy: TenantPolicy, settings: Settings, labels: Mapping[str, str], bots: int
) -> None:
    """For a ticket or a quick match, which must not start on terms that its pool no longer has."""
    if name := labels.get(POOL):
        pool = pool_in(policy, name)
        now = {**pool.labels, POOL: name}, dict(pool.public_labels)
        is_same = now == (dict(labels), dict(settings.public_labels))
        is_same &= pool.invite_only == settings.invite_only
        is_same &= pool.entry_required == settings.entry_required
        is_same &= bool(signed_play_of(pool)) == settings.signed_play
        if not is_same or departure_from(pool, settings, bots):
            raise Refusal(Reason.POOL_CHANGED, 'The pool "{pool}" has changed', pool=excerpt(name))
