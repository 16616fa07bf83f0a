"""Turn reminders."""

from functools import partial

import pytest

from kozyr.features.reminders.jobs import TurnReminders
from kozyr.match.times import SECOND
from tests.support.calls import position
from tests.support.platform_calls import feed_of, seated
from tests.support.servers import eventually

pytestmark = pytest.mark.two_nodes


@pytest.mark.parametrize("if_connected", [False, True])
async def test_a_policy_can_ask_for_reminders_of_connected_players(
    ann, boris, vera, shop, set_policy, clock, if_connected
):
    await set_policy(notify_awaited_after={"seconds": 5}, notify_awaited_if_connected=if_connected)
    script = [position("7C 7D", "8C 6D")]
    watch = ann.Watch(match_id=await seated(shop, ann, boris, script=script))
    await watch.read()
    elsewhere = shop.Watch(match_id=(await feed_of(shop))[0].match.match_id)
    while "ann" not in (await elsewhere.read()).presence.player_ids:
        pass
    clock.advance(SECOND)
    await seated(shop, vera, boris, script=script)
    await feed_of(shop)

    async def awaited():
        clock.advance(SECOND)
        names = {e.player_id for e in await feed_of(shop) if e.type.endswith("player_awaited")}
        return "vera" in names and names

    assert await eventually(awaited) == ({"ann", "vera"} if if_connected else {"vera"})


async def test_a_reminder_has_the_deadline_and_comes_in_time(ann, boris, shop, set_policy, clock):
    await set_policy(notify_awaited_after={"seconds": 3600})
    began = clock.now()
    fast, slow = [
        await seated(shop, ann, boris, clock={"move_time": {"seconds": seconds}})
        for seconds in (30, 3 * 86400)
    ]

    async def awaited(match_id):
        clock.advance(SECOND)
        events = [e for e in await feed_of(shop) if e.type.endswith("player_awaited")]
        return next((event for event in events if event.match.match_id == match_id), None)

    for match_id, delay, allowed in ((fast, 15, 30), (slow, 3600, 3 * 86400)):
        assert not await awaited(match_id)
        clock.advance(began + (delay - 2) * SECOND - clock.now())
        event = await eventually(partial(awaited, match_id))
        assert event.deadline.ToMilliseconds() == began + allowed * SECOND
        assert began + delay * SECOND <= event.time.ToMilliseconds() < began + allowed * SECOND
        await shop.AbortMatch(match_id=match_id, reason="Enough")


async def test_no_reminder_follows_the_end_of_its_match(
    ann, boris, shop, set_policy, clock, monkeypatch
):
    await set_policy(notify_awaited_after={"seconds": 1})
    match_id, look, looked = await seated(shop, ann, boris), TurnReminders.look, []

    async def slowly(*arguments):
        if (finding := await look(*arguments)).told:
            await shop.AbortMatch(match_id=match_id, reason="Just then")
        looked.append(finding)
        return finding

    async def is_done_with():
        clock.advance(SECOND)
        await feed_of(shop)
        return looked and looked[-1].following is None

    monkeypatch.setattr(TurnReminders, "look", slowly)
    await eventually(is_done_with)
    assert any(finding.told for finding in looked)
    assert (await feed_of(shop))[-1].type == "kozyr.match.aborted"
