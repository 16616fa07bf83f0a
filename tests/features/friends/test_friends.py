"""Friends, their requests, and what they see of one another."""

import asyncio
import json

import pytest

from kozyr.features.friends import friendships
from kozyr.match.times import DAY, SECOND
from kozyr.v1.friend_service_pb2 import Friend
from tests.support.calls import refused
from tests.support.cluster import heartbeat
from tests.support.platform_calls import on_sqlite, resign, seated
from tests.support.servers import eventually

pytestmark = pytest.mark.two_nodes


async def states(player):
    listed = (await player.ListFriends()).friends
    return {f.player_id: Friend.State.Name(f.state).rpartition("_")[2].lower() for f in listed}


async def befriend(one, other):
    await one.AddFriend(friend_id=other.name)
    await other.AddFriend(friend_id=one.name)


async def first_friend(player):
    return (await player.ListFriends()).friends[0]


async def test_one_asks_the_other_accepts_and_either_removes(ann, boris):
    for _ in range(2):
        await ann.AddFriend(friend_id="boris")
    assert (await states(ann), await states(boris)) == ({"boris": "sent"}, {"ann": "received"})
    assert (await boris.AddFriend(friend_id="ann")).state == Friend.STATE_FRIEND
    assert (await states(ann), await states(boris)) == ({"boris": "friend"}, {"ann": "friend"})
    await boris.RemoveFriend(friend_id="ann")
    assert await states(ann) == await states(boris) == {}


async def test_two_who_ask_at_once_are_friends(ann, boris):
    await asyncio.gather(ann.AddFriend(friend_id="boris"), boris.AddFriend(friend_id="ann"))
    assert (await states(ann), await states(boris)) == ({"boris": "friend"}, {"ann": "friend"})


@on_sqlite
async def test_a_decline_is_not_told_and_asking_again_does_not_pester(ann, boris, member, clock):
    await ann.AddFriend(friend_id="boris")
    await boris.RemoveFriend(friend_id="ann")
    await ann.AddFriend(friend_id="boris")
    await ann.RemoveFriend(friend_id="boris")
    assert await states(ann) == {}
    await ann.AddFriend(friend_id="boris")
    assert (await states(ann), await states(boris)) == ({"boris": "sent"}, {})
    await member.node.matches.store.write(friendships.forget_lapsed, clock.now() + 30 * DAY)
    assert await states(ann) == {}


async def test_a_block_ends_it_for_both_and_a_platform_cannot_undo_that(ann, boris, shop):
    await befriend(ann, boris)
    await boris.BlockPlayer(blocked_player_id="ann")
    for one, other in ((ann, "boris"), (boris, "ann")):
        with refused("PLAYER_BLOCKED"):
            await one.AddFriend(friend_id=other)
    skipped = (await shop.SetFriends(player_id="ann", friend_ids=["boris", "vera"])).skipped_ids
    assert (skipped, await states(ann), await states(boris)) == (["boris"], {"vera": "friend"}, {})


async def test_a_platform_sets_the_lists_and_can_keep_them_to_itself(
    ann, boris, vera, shop, set_policy
):
    await befriend(ann, boris)
    await set_policy(reserve_friends=True)
    await shop.SetFriends(player_id="ann", friend_ids=["vera", "vera"])
    assert [await states(each) for each in (ann, boris, vera)] == [
        {"vera": "friend"},
        {},
        {"ann": "friend"},
    ]
    with refused("RESERVED_TO_PLATFORM"):
        await vera.RemoveFriend(friend_id="ann")


async def test_friends_see_who_is_online_on_any_node_unless_it_is_hidden(
    ann, boris, vera, members, clock
):
    async def boris_is_online(wanted):
        clock.advance(2 * SECOND)
        for member in members * 2:
            await heartbeat(member.node)
        return (await first_friend(ann)).online is wanted

    await befriend(ann, boris)
    await vera.AddFriend(friend_id="boris")
    await (inbox := boris.WatchInbox()).read()
    await eventually(lambda: boris_is_online(True))
    assert not (await first_friend(vera)).online
    await boris.SetPresenceHidden(hidden=True)
    assert ((await first_friend(ann)).online, (await boris.ListFriends()).presence_hidden) == (
        False,
        True,
    )
    await boris.SetPresenceHidden(hidden=False)
    assert (await first_friend(ann)).online
    inbox.cancel()
    await eventually(lambda: boris_is_online(False))


async def test_a_friend_is_led_only_to_a_match_that_anybody_may_watch(ann, boris, vera, set_policy):
    async def seen():
        friend = await first_friend(ann)
        return friend.playing, friend.match_id

    await befriend(ann, boris)
    public = await seated(boris, boris, vera)
    seats = [{"player_id": "boris"}, {"player_id": "vera"}]
    private = await seated(boris, boris, vera, invite_only=True, seats=seats)
    assert await seen() == (True, public)
    await boris.SetPresenceHidden(hidden=True)
    assert await seen() == (False, "")
    await boris.SetPresenceHidden(hidden=False)
    await set_policy(private_history=True)
    assert await seen() == (True, "")
    await set_policy()
    await resign(boris, public)
    assert await seen() == (True, "")
    await resign(boris, private)
    assert await seen() == (False, "")


async def test_every_list_has_its_limit(ann, boris, vera, users, shop, clock, monkeypatch):
    monkeypatch.setattr(friendships, "MOST_FRIENDS", 1)
    monkeypatch.setattr(friendships, "MOST_REQUESTS", 2)
    for name in "abc":
        clock.advance(1, wake=False)
        await users(name).AddFriend(friend_id="ann")
    assert await states(ann) == {"b": "received", "c": "received"}
    await befriend(ann, boris)
    await vera.AddFriend(friend_id="ann")
    with refused("LIMIT_REACHED"):
        await ann.AddFriend(friend_id="vera")
    await vera.AddFriend(friend_id="x")
    with refused("LIMIT_REACHED"):
        await vera.AddFriend(friend_id="y")
    assert (await shop.SetFriends(player_id="gleb", friend_ids=["ann"])).skipped_ids == ["ann"]


@on_sqlite
async def test_asking_has_a_rate_and_is_not_for_the_suspended(ann, boris, shop):
    for _ in range(20):
        await ann.AddFriend(friend_id="boris")
        await ann.RemoveFriend(friend_id="boris")
    with refused("RATE_LIMITED"):
        await ann.AddFriend(friend_id="boris")
    await shop.SuspendPlayer(player_id="boris", reason="Spam")
    with refused("PLAYER_SUSPENDED"):
        await boris.AddFriend(friend_id="ann")


async def test_they_are_exported_and_erased(ann, boris, vera):
    await befriend(ann, boris)
    await ann.AddFriend(friend_id="vera")
    lines = map(
        json.loads, b"".join([part.chunk async for part in ann.ExportPlayer()]).splitlines()
    )
    assert sorted(line["player_id"] for line in lines if line["kind"] == "friend") == [
        "boris",
        "vera",
    ]
    await ann.ErasePlayer()
    assert await states(boris) == await states(vera) == {}
