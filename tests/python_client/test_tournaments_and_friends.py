import time

from kozyr.v1.friend_service_pb2 import Friend
from kozyr.v1.tournament_pb2 import Tournament
from tests.support.tournaments import ARENA, TERMS


async def test_a_tournament_is_watched_across_a_cut_until_it_is_over(connect, proxy):
    shop = connect("shop", "platform", tenant="watched-cup")
    ann, boris = (
        connect("ann", at=proxy, tenant="watched-cup"),
        connect("boris", tenant="watched-cup"),
    )
    tomorrow = {"start_time": {"seconds": int(time.time()) + 86400}}
    made = await shop.tournaments.create_tournament(
        terms=TERMS | ARENA | tomorrow | {"signed_play": True}
    )
    cup = {"tournament_id": made.tournament.tournament_id}
    await ann.tournaments.join_tournament(**cup)
    watch = ann.tournaments.watch_tournament(**cup)
    assert (await anext(watch)).own.player_ids == ["ann"]

    proxy.cut()
    await boris.tournaments.join_tournament(**cup)
    await anext(news async for news in watch if len(news.standings) == 2)

    assert proxy.connections > 1
    standings = ann.tournaments.all_standings(**cup, page_size=1)
    assert [each.player_ids async for each in standings] == [["ann"], ["boris"]]
    await boris.tournaments.leave_tournament(**cup)
    assert (await ann.tournaments.get_tournament(**cup)).tournament.player_count == 1
    await shop.tournaments.cancel_tournament(**cup)
    last = [news async for news in watch][-1].tournament
    assert last.status == Tournament.STATUS_CANCELLED
    assert [each async for each in ann.tournaments.all_tournaments(over=True)] == [last]


async def test_friends_are_asked_accepted_replaced_and_removed(connect):
    ann, boris = connect("ann", tenant="friendly"), connect("boris", tenant="friendly")
    shop = connect("shop", "platform", tenant="friendly")

    assert (await ann.friends.add_friend(friend_id="boris")).state == Friend.STATE_REQUEST_SENT
    assert (await boris.friends.add_friend(friend_id="ann")).state == Friend.STATE_FRIEND
    await shop.friends.set_friends(player_id="ann", friend_ids=["boris", "vera"])
    await boris.friends.remove_friend(friend_id="ann")
    await ann.friends.set_presence_hidden(hidden=True)

    listed = await ann.friends.list_friends()
    assert ([each.player_id for each in listed.friends], listed.presence_hidden) == (["vera"], True)
