"""Blocks."""

import pytest

from kozyr.features.moderation import handlers as moderation
from kozyr.match.times import SECOND
from tests.support.calls import refused
from tests.support.platform_calls import beat, found, ids_in, invite, names_in, queued, state_of

pytestmark = pytest.mark.two_nodes


@pytest.fixture
def node_settings():
    return {"limits": {"max_invitations": 4, "max_pair_invitations": 2}}


async def test_a_block_closes_every_way_to_the_player(ann, boris, vera, clock):
    old, pending = await beat(ann, boris), await invite(ann, "boris")
    welcome, his = await invite(vera, "boris"), (await boris.create(max_seats=3)).match_id

    for _ in range(2):
        await boris.BlockPlayer(blocked_player_id="ann")
    clock.advance(SECOND)

    assert (await boris.ListBlockedPlayers()).blocked_player_ids == ["ann"]
    assert not (await ann.ListBlockedPlayers()).blocked_player_ids
    assert ids_in(await boris.ListWaitingMatches()) == [welcome]
    assert names_in(await state_of(ann, pending)) == ["ann", ""]
    with refused("PLAYER_BLOCKED", "PERMISSION_DENIED"):
        await invite(ann, "boris")
    with refused("PLAYER_BLOCKED"):
        await ann.Rematch(match_id=old)
    with refused("PLAYER_BLOCKED"):
        await ann.JoinMatch(match_id=his)

    await boris.UnblockPlayer(blocked_player_id="ann")
    await ann.JoinMatch(match_id=his)
    await invite(ann, "boris")


@pytest.mark.parametrize(("blocker", "blocked"), [("ann", "boris"), ("boris", "ann")])
async def test_quick_match_does_not_pair_across_a_block(ann, boris, vera, users, blocker, blocked):
    await users(blocker).BlockPlayer(blocked_player_id=blocked)
    hers, his = await queued(ann), await queued(boris)
    await queued(vera)
    assert names_in(await found(hers)) == ["ann", "vera"]
    assert his.cancel()


async def test_blocks_are_limited_and_name_somebody_else(ann, monkeypatch):
    monkeypatch.setattr(moderation, "MOST_BLOCKS", 2)
    for name in ("", "ann", "a\0"):
        with refused("INVALID_FIELD"):
            await ann.BlockPlayer(blocked_player_id=name)
    for name in "aba":
        await ann.BlockPlayer(blocked_player_id=name)
    with refused("LIMIT_REACHED"):
        await ann.BlockPlayer(blocked_player_id="c")
    assert (await ann.ListBlockedPlayers()).blocked_player_ids == ["a", "b"]
