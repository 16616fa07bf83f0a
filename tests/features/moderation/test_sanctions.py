"""Ejection and suspension."""

import asyncio

import pytest

from kozyr.audit.verify import verify
from kozyr.match.times import HOUR, SECOND, timestamp
from kozyr.v1 import match_pb2
from tests.support.calls import position, refused
from tests.support.platform_calls import (
    feed_of,
    ids_in,
    invite,
    kinds,
    names_in,
    seated,
    state_of,
    stats_of,
    until_over,
)
from tests.support.servers import eventually

pytestmark = pytest.mark.two_nodes


async def test_an_ejected_seat_forfeits_with_a_logged_reason(ann, boris, shop):
    match_id = await seated(shop, ann, boris)
    eject = {"match_id": match_id, "player_id": "boris", "request_id": "out"}
    with refused("INVALID_FIELD"):
        await shop.EjectPlayer(**eject)
    with refused("NOT_SEATED"):
        await shop.EjectPlayer(match_id=match_id, player_id="vera", reason="Abuse")

    first = await shop.EjectPlayer(reason="Abuse", **eject)

    assert await shop.EjectPlayer(reason="Abuse", **eject) == first
    assert (await until_over(ann, match_id)).result.seat_places == [1, 2]
    (event,) = [e for e in await feed_of(shop) if e.type == "kozyr.match.player_ejected"]
    assert (event.player_id, event.reason, event.actor.subject) == ("boris", "Abuse", "shop")
    assert ((await stats_of(ann)).won, (await stats_of(boris)).lost) == (1, 1)
    assert verify(await ann.export(match_id)).verified


async def test_a_bot_plays_on_and_the_player_loses_sight_of_the_hand(ann, boris, vera, shop):
    match_id = await seated(shop, ann, boris, vera, options={"deck": 24}, hints=True)
    his = boris.updates(match_id)
    before = await anext(his)
    assert before.view.hand

    await shop.EjectPlayer(match_id=match_id, player_id="boris", reason="Abuse", play_on=True)

    for call in (boris.ReclaimSeat, boris.GetHint):
        with refused("PLAYER_EJECTED", "PERMISSION_DENIED"):
            await call(match_id=match_id)
    with refused("PLAYER_EJECTED"):
        await boris.move(match_id, "take")
    with refused("PLAYER_EJECTED"):
        await boris.SendSignal(match_id=match_id, emote="EMOTE_OOPS")
    looks = [await boris.look(match_id), await shop.look(match_id, player_id="boris")]
    await asyncio.gather(ann.play_out(match_id), vera.play_out(match_id))
    seen = [update async for update in his]
    onlooker = [update async for update in shop.updates(match_id, after_version=before.version)]
    assert [(u.view, u.events) for u in seen] == [(u.view, u.events) for u in onlooker]
    assert not any(u.view.hand or u.HasField("legal") for u in looks + seen)
    places = seen[-1].match.result.seat_places
    assert places[1] > max(places[0], places[2])
    assert verify(await ann.export(match_id)).verified


async def test_a_player_who_is_out_of_the_deal_can_be_ejected(ann, boris, vera, shop):
    script = [position("7C", "8C 6D", "9H AH")]
    match_id = await seated(shop, ann, boris, vera, script=script)
    await ann.move(match_id, "attack 7C")
    await boris.move(match_id, "take")
    while "player_out" not in kinds(await feed_of(shop)):
        await vera.move(match_id, "pass")

    match = (await shop.EjectPlayer(match_id=match_id, player_id="ann", reason="Abuse")).match

    assert (match.status, match.seats[0].ejected) == (match_pb2.STATUS_PLAYING, True)
    seen, _ = await asyncio.gather(boris.play_out(match_id), vera.play_out(match_id))
    places = seen[-1].match.result.seat_places
    assert places[0] > max(places[1:])


async def test_before_the_start_an_ejected_player_is_removed(ann, boris, shop):
    match_id = (await shop.create(max_seats=3)).match_id
    for player in (ann, boris):
        await player.JoinMatch(match_id=match_id)
    match = (await shop.EjectPlayer(match_id=match_id, player_id="ann", reason="Abuse")).match
    assert names_in(match) == ["", "boris", ""]
    with refused("PLAYER_REMOVED"):
        await ann.JoinMatch(match_id=match_id)


async def test_a_suspension_closes_tables_and_invitations_and_holds_the_name(
    ann, boris, vera, shop, clock
):
    own, invitation = (await ann.create(max_seats=2)).match_id, await invite(ann, "boris")
    await ann.JoinMatch(match_id=own)
    visited = (await vera.create(max_seats=2)).match_id
    await ann.JoinMatch(match_id=visited)
    playing = await seated(shop, ann, boris)

    await shop.SuspendPlayer(player_id="ann", reason="Abuse")
    clock.advance(SECOND)

    assert ids_in(await boris.ListOpenTables()) == [visited]
    assert names_in(await state_of(shop, visited)) == ["", ""]
    assert (await state_of(shop, invitation)).status == match_pb2.STATUS_ABORTED
    assert (await state_of(shop, playing)).status == match_pb2.STATUS_PLAYING
    with refused("PLAYER_SUSPENDED"):
        await ann.SetDisplayName(display_name="Somebody else")
    with refused("PLAYER_SUSPENDED"):
        await ann.SendSignal(match_id=playing, emote="EMOTE_HELLO")
    await shop.SetDisplayName(player_id="ann", display_name="Renamed")


async def test_a_suspension_can_eject(ann, boris, vera, shop):
    duel, trio = await seated(shop, ann, boris), await seated(shop, ann, boris, vera)
    for _ in range(2):
        await shop.SuspendPlayer(player_id="ann", reason="Abuse", eject=True)
    assert (await state_of(boris, duel)).result.seat_places == [2, 1]
    goes_on = await state_of(boris, trio)
    assert (goes_on.status, goes_on.seats[0].ejected) == (match_pb2.STATUS_PLAYING, True)


async def test_a_timed_suspension_ends_by_itself_once(ann, shop, clock):
    with refused("INVALID_FIELD"):
        await shop.SuspendPlayer(player_id="ann", reason="No", end_time=timestamp(clock.now()))
    end_time = timestamp(clock.now() + HOUR)
    await shop.SuspendPlayer(player_id="ann", reason="Abuse", end_time=end_time)
    clock.advance(HOUR - SECOND)
    with refused("PLAYER_SUSPENDED"):
        await ann.create()

    async def reinstated():
        clock.advance(SECOND)
        return len(await feed_of(shop)) > 1

    await eventually(reinstated)
    await ann.create()
    events = await feed_of(shop)
    assert (kinds(events), events[0].end_time) == (["suspended", "reinstated", "created"], end_time)


async def test_the_player_and_the_platform_can_read_a_suspension(ann, boris, shop, clock):
    until = timestamp(clock.now() + 3600_000)
    await shop.SuspendPlayer(player_id="ann", reason="Spam", end_time=until)
    for reader in (ann, shop):
        player = (await reader.GetPlayer(player_id="ann")).player
        assert (player.suspension_reason, player.suspension_end_time) == ("Spam", until)
    assert [
        field.name for field, _ in (await boris.GetPlayer(player_id="ann")).player.ListFields()
    ] == ["player_id"]
    await shop.ReinstatePlayer(player_id="ann")
    assert not (await shop.GetPlayer(player_id="ann")).player.suspension_reason
