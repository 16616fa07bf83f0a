from kozyr.client import legal_moves
from kozyr.match.views import updates
from tests.support.calls import move, position


async def opened(ann, boris, shop):
    script = [position("7C 7D 7H 8C", "9C 9D 9H TC")]
    seats = [{"player_id": "ann"}, {"player_id": "boris"}]
    match_id = (await shop.create(script=script, seats=seats)).match_id
    for user in (ann, boris):
        await user.JoinMatch(match_id=match_id)
    return match_id


async def test_only_the_seat_that_asks_gets_its_own_moves_ready_to_send(ann, boris, shop):
    match_id = await opened(ann, boris, shop)
    update = await anext(ann.updates(match_id, list_moves=True))
    assert sorted(map(str, update.moves)) == sorted(map(str, legal_moves(update.legal)))
    assert (len(update.moves), update.more_moves) == (8, False)
    assert not (await anext(ann.updates(match_id))).moves
    assert not (await anext(boris.updates(match_id, list_moves=True))).moves

    await ann.Play(match_id=match_id, move=update.moves[0])
    assert move("take") in (await anext(boris.updates(match_id, list_moves=True))).moves


async def test_a_list_that_is_cut_short_says_so_and_keeps_a_way_out(ann, boris, shop, monkeypatch):
    monkeypatch.setattr(updates, "MOST_LISTED_MOVES", 2)
    match_id = await opened(ann, boris, shop)
    await ann.move(match_id, "attack 7C 7D")
    update = await anext(boris.updates(match_id, list_moves=True))
    assert (len(update.moves), update.more_moves) == (2, True)
    assert move("take") in update.moves
