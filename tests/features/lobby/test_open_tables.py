from tests.support.calls import position
from tests.support.platform_calls import beat, seated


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
