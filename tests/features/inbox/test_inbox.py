import pytest

from kozyr.v1.lobby_service_pb2 import InboxItem
from tests.support.calls import position
from tests.support.platform_calls import beat, feed_of, invite, kinds, resign, seated
from tests.support.servers import token
from tests.support.sessions import TRANSPORTS, session_at

pytestmark = pytest.mark.two_nodes


def kind_of(item):
    return InboxItem.Kind.Name(item.kind).removeprefix("KIND_")


async def next_item(inbox, kind):
    while True:
        for item in (await inbox.read()).items:
            if kind_of(item) == kind:
                return item


async def test_an_inbox_follows_a_match_from_invitation_to_end(ann, boris, shop):
    inbox = boris.WatchInbox()
    first = await inbox.read()
    assert (first.complete, first.items) == (True, [])

    seats = [{"player_id": "ann"}, {"player_id": "boris"}]
    script = [position("7C 7D 9H", "8C 6D AH")]
    match_id = (await shop.create(seats=seats, script=script, labels={"rake": "2"})).match_id
    invitation = await next_item(inbox, "INVITATION")
    assert (invitation.match.match_id, invitation.match.labels) == (match_id, {})
    await boris.JoinMatch(match_id=match_id)
    await next_item(inbox, "SEATED")
    await ann.JoinMatch(match_id=match_id)
    assert (await next_item(inbox, "PLAYING")).just_started
    await ann.move(match_id, "attack 7C")
    assert not (await next_item(inbox, "YOUR_TURN")).just_started
    await resign(ann, match_id)
    assert (await next_item(inbox, "GONE")).match.HasField("result")


async def test_a_rematch_is_offered_and_withdrawn(ann, boris):
    old, inbox = await beat(ann, boris), boris.WatchInbox()
    await inbox.read()
    offer = (await ann.Rematch(match_id=old)).match.match_id
    item = await next_item(inbox, "REMATCH_OFFER")
    assert (item.match.match_id, item.rematch_of, item.asked_by) == (offer, old, "ann")
    await ann.LeaveMatch(match_id=offer)
    assert (await next_item(inbox, "GONE")).match.match_id == offer


async def test_an_inbox_opens_with_all_that_is_open_and_nobody_elses(ann, boris, vera, shop, table):
    invitation = await invite(vera, "ann")
    await invite(vera, "boris")
    await beat(ann, vera)
    for inbox in (ann.WatchInbox(), shop.WatchInbox(player_id="ann")):
        items = (await inbox.read()).items
        told = {item.match.match_id: kind_of(item) for item in items}
        assert told == {table: "YOUR_TURN", invitation: "INVITATION"}


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_a_session_carries_the_inbox_and_the_cancel(members, tmp_path, ann, transport):
    async with session_at(members[-1].node, transport, token(tmp_path, "boris")) as session:
        await session.send({"tag": 1, "watch_inbox": {}})
        assert (await session.reply("inbox")).inbox.complete
        match_id = await invite(ann, "boris")
        assert (await session.reply("inbox")).inbox.items[0].match.match_id == match_id
        await session.send({"tag": 1, "unwatch": {}})
        assert (await session.reply("watch_ended")).tag == 1

        await session.send({"tag": 2, "quick_match": {"rules": {"durak": {}}}})
        await session.reply("quick_match")
        await session.send({"tag": 3, "cancel_quick_match": {}})
        replies = {reply.tag: reply for reply in [await session.next() for _ in range(2)]}
        assert replies[2].refusal.reason == "TICKET_CANCELLED"
        assert replies[3].HasField("quick_match_cancelled")


async def test_the_feed_tells_of_a_player_who_goes_out_early(ann, boris, vera, shop):
    script = [position("7C", "8C 6D", "9H AH")]
    match_id = await seated(shop, ann, boris, vera, script=script)
    await ann.move(match_id, "attack 7C")
    await boris.move(match_id, "take")
    while "player_out" not in kinds(events := await feed_of(shop)):
        await vera.move(match_id, "pass")
    assert (events[-1].player_id, events[-1].deal) == ("ann", 0)
