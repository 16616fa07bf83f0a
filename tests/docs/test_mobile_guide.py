"""The code of the guide to mobile apps. It blocks, so it runs in threads beside the node."""

import pickle
from asyncio import create_task, to_thread

import pytest

from kozyr.client import Client, legal_moves
from tests.docs.examples import ROOT, code_of
from tests.support.calls import position
from tests.support.servers import eventually, token

guide = code_of(ROOT / "docs/guides/mobile.md")


@pytest.fixture
def database_url():
    return


@pytest.fixture
def clock(manual_clock):
    return manual_clock


async def test_a_guest_leaves_is_reminded_and_takes_the_seat_back(
    node, boris, shop, clock, tmp_path
):
    server, storage, pushes = str(node.grpc_address), {}, []
    with await to_thread(Client, server, token(tmp_path, "shop", "platform")) as backend:
        await to_thread(guide.ask_for_reminders, backend, 5)
        app = await to_thread(guide.connect, server, storage)
        guest = app.credentials.player_id
        match = await shop.create(
            script=[position("7C 9H TH", "8C 6D AH")],
            seats=[{"player_id": guest}],
            clock=guide.CLOCK,
        )
        await boris.JoinMatch(match_id=match.match_id, seat=1)
        table = await to_thread(app.join, match.match_id)
        await to_thread(guide.go_to_background, app, table, storage)
        storage = pickle.loads(pickle.dumps(storage))

        def send_two():
            sending = guide.send_pushes(backend, lambda *push: pushes.append(push), "0")
            while len(pushes) < 2:
                next(sending)
            sending.close()

        async def sent():
            clock.advance(20)
            return sender.done()

        await shop.GetPlayer(player_id=guest)  # which waits until the feed has the start
        clock.advance(5000)
        sender = create_task(to_thread(send_two))
        await eventually(sent)
        await sender
    assert pushes == [
        (guest, "You are invited to a match", match.match_id),
        (guest, "It is your turn", match.match_id),
    ]

    clock.advance(153_000, wake=False)
    await node.deadlines.sweep()
    assert (await boris.GetMatch(match_id=match.match_id)).match.seats[0].stand_in

    app = await to_thread(guide.connect, server, storage)
    table, update = await to_thread(guide.come_back, app, storage)
    assert not table.match.seats[update.seat].stand_in
    await boris.move(match.match_id, "take")
    table, update = await to_thread(guide.come_back, app, storage)
    assert guide.seconds_left(update) == 30
    await to_thread(table.play, legal_moves(update.legal)[0])
    await boris.move(match.match_id, "resign")
    assert (await to_thread(table.verify)).verified
    await to_thread(app.close)
