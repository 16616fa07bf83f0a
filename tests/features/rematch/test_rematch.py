"""Playing again."""

import asyncio

from kozyr.match.times import HOUR
from tests.support.calls import position, refused
from tests.support.platform_calls import beat, feed_of, names_in, on_sqlite, resign
from tests.support.servers import eventually


async def test_everybody_who_asks_for_a_rematch_gets_the_same_one(ann, boris, shop):
    terms = {"options": {"deck": 24}, "invite_only": True, "clock": {"move_time": {"seconds": 9}}}
    seats = [{"player_id": "ann"}, {"player_id": "boris"}]
    old = await beat(ann, boris, shop, labels={"stake": "5"}, seats=seats, **terms)
    assert not (await ann.GetRematch(match_id=old)).HasField("match")

    answers = await asyncio.gather(*(who.Rematch(match_id=old) for who in (ann, boris, ann)))

    (new,) = {answer.match.match_id for answer in answers}
    offered = (await boris.GetRematch(match_id=old)).match
    assert offered.match_id == new
    assert offered.settings == (await ann.GetMatch(match_id=old)).match.settings
    assert not any(seat.taken for seat in offered.seats)
    *_, created, invited = await feed_of(shop)
    assert (invited.type, invited.match.match_id) == ("kozyr.match.player_invited", new)
    assert (created.type, created.actor.subject) == ("kozyr.match.created", "kozyr:lobby")
    assert created.match.labels.keys() == {
        f"kozyr/{name}" for name in ("rematch_of", "asked_by", "origin", "direct")
    }
    for player in (boris, ann):
        await player.JoinMatch(match_id=new, seed=bytes(32))
    assert (await ann.Rematch(match_id=old)).match.rated


@on_sqlite
async def test_a_rematch_keeps_the_bots_and_drops_the_script(ann, shop):
    seats, script = [{}, {"bot": "BOT_LEVEL_EASY"}], [position("7C 7D", "8C 6D")]
    old = (await shop.create(seats=seats, script=script)).match_id
    await ann.JoinMatch(match_id=old)
    with refused("MATCH_NOT_OVER"):
        await ann.Rematch(match_id=old)
    await resign(ann, old)
    with refused("WRONG_ROLE"):
        await ann.Rematch(match_id=old, labels={"stake": "1000"})

    new = (await shop.Rematch(match_id=old, labels={"stake": "5"})).match
    assert (names_in(new), new.settings.scripted) == (["ann", "bot-1-easy"], False)
    assert new.labels["stake"] == "5"


@on_sqlite
async def test_a_rematch_that_lapsed_can_be_offered_again_but_not_for_ever(ann, boris, clock):
    old = await beat(ann, boris)
    offers = {(await ann.Rematch(match_id=old)).match.match_id}
    clock.advance(HOUR + 1)

    async def lapsed():
        return not (await boris.GetRematch(match_id=old)).HasField("match")

    await eventually(lapsed)
    with refused("NOT_SEATED"):
        await ann.Rematch(match_id=min(offers))
    for _ in range(9):
        offer = (await boris.Rematch(match_id=old)).match.match_id
        await ann.AbortMatch(match_id=offer)
        offers.add(offer)
    assert len(offers) == 10
    with refused("LIMIT_REACHED"):
        await ann.Rematch(match_id=old)
