import asyncio

from kozyr.match.times import HOUR
from tests.support.calls import position, refused
from tests.support.platform_calls import beat, feed_of, names_in, on_sqlite, queued, resign, seated
from tests.support.servers import eventually


def ids(response):
    return [match.match_id for match in response.matches]


async def test_open_tables_are_public_and_have_a_seat_for_anybody(ann, boris, shop, clock):
    open_ones = []
    for game in ("durak", "kozel", "durak"):
        open_ones.insert(0, (await shop.create(game, labels={"stake": "5"})).match_id)
        clock.advance(1)
    await ann.create(invite_only=True)
    await ann.create(seats=[{"player_id": "ann"}, {"player_id": "vera"}])
    await seated(ann, ann, boris)

    first = await boris.ListOpenTables(page_size=2)
    second = await boris.ListOpenTables(page_token=first.next_page_token)
    assert (ids(first), ids(second), second.next_page_token) == (open_ones[:2], open_ones[2:], "")
    assert not first.matches[0].labels
    assert ids(await boris.ListOpenTables(game="kozel")) == [open_ones[1]]


async def test_a_returning_player_lists_the_matches_that_wait_on_them(ann, boris, shop, clock):
    script = [position("7C 7D", "8C 6D")]
    her_turn = await seated(shop, ann, boris, script=script)
    his_turn = await seated(shop, ann, boris, script=script)
    await ann.move(his_turn, "attack 7C")
    await beat(ann, boris)
    clock.advance(1)
    kept = await shop.create(invite_only=True, seats=[{"player_id": "ann"}, {"player_id": "boris"}])
    await boris.JoinMatch(match_id=kept.match_id)

    assert ids(await ann.ListWaitingMatches()) == [kept.match_id, her_turn]
    assert ids(await shop.ListWaitingMatches(player_id="boris")) == [his_turn]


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
    assert created.match.labels.keys() == {"kozyr/rematch_of", "kozyr/asked_by"}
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


@on_sqlite
async def test_each_reservation_closes_every_way_round_the_platform(ann, boris, shop, users):
    old = await beat(ann, boris)

    async def hosted():
        match = await shop.create(host_id="ann", max_seats=3)
        await shop.JoinMatch(match_id=match.match_id, player_id="boris")
        return {"match_id": match.match_id}

    async def quick_match(_):
        (await queued(ann)).cancel()

    ways = {
        "create": lambda _: ann.create(),
        "join": lambda table: ann.JoinMatch(**table),
        "add a bot": lambda table: ann.AddBot(**table),
        "leave": lambda table: boris.LeaveMatch(**table),
        "remove": lambda table: ann.RemovePlayer(**table, player_id="boris"),
        "abort": lambda table: ann.AbortMatch(**table),
        "quick match": quick_match,
        "rematch": lambda _: ann.Rematch(match_id=old),
    }
    for field, closed in {
        "reserve_create": {"create", "quick match", "rematch"},
        "reserve_join": {"join", "add a bot", "quick match"},
        "reserve_leave": {"leave", "remove", "abort"},
        "reserve_rematch": {"rematch"},
    }.items():
        await shop.SetTenantPolicy(policy={field: True})
        assert getattr((await ann.GetTenantPolicy()).policy, field)
        await users("ann", tenant="other").create()
        for name, way in ways.items():
            table = await hosted()
            if name in closed:
                with refused("RESERVED_TO_PLATFORM", "PERMISSION_DENIED"):
                    await way(table)
            else:
                await way(table)
    assert (await shop.Rematch(match_id=old, player_id="ann")).match.match_id
