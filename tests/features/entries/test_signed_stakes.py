"""Stakes have signed play by default."""

import pytest

from kozyr.match.times import SECOND
from kozyr.v1.lobby_service_pb2 import InboxItem
from kozyr.v1.match_pb2 import CAUSE_SEED_WITHHELD, STATUS_ABORTED, STATUS_PLAYING
from tests.support import devices
from tests.support.calls import move, refused
from tests.support.platform_calls import feed_of, found, ids_in, kinds, queued, state_of, until_over

pytestmark = pytest.mark.two_nodes
STAKED = {"entry_required": True, "rules": {"durak": {}}}


@pytest.fixture
async def locked(cashier, ann, boris):
    match_id = await cashier.table("ann", "boris", signed_play=None)
    for player in (ann, boris):
        await cashier.grant(player.name, match_id=match_id)
        await devices.join(player, match_id)
    return match_id


async def test_entries_are_used_when_the_last_seed_is_in(locked, cashier, ann, boris, shop):
    await devices.reveal(ann, locked)
    assert await cashier.fates("ann-1", "boris-2") == ["seated", "seated"]
    assert (await devices.reveal(boris, locked)).status == STATUS_PLAYING
    assert await cashier.fates("ann-1", "boris-2") == ["used", "used"]
    events = [event for event in await feed_of(shop) if event.HasField("match")]
    assert kinds(events)[-2:] == ["seats_locked", "started"]
    assert not [seat for event in events for seat in event.match.seats if seat.public_key]


async def test_a_withheld_seed_returns_both_stakes(locked, cashier, ann, clock):
    await devices.reveal(ann, locked)
    clock.advance(31 * SECOND)
    result = (await until_over(ann, locked)).result
    assert (result.cause, result.absent_player_ids) == (CAUSE_SEED_WITHHELD, ["boris"])
    assert await cashier.fates("ann-1", "boris-2") == ["table_closed", "table_closed"]


async def test_the_inbox_and_the_list_say_whose_seed_is_due(locked, ann, boris):
    await devices.reveal(ann, locked)
    for player, kind in ((ann, InboxItem.KIND_SEATED), (boris, InboxItem.KIND_YOUR_TURN)):
        inbox = player.WatchInbox()
        assert [item.kind for item in (await inbox.read()).items] == [kind]
        inbox.cancel()
        assert ids_in(await player.ListWaitingMatches()) == [locked] * (player is boris)


async def test_a_suspension_calls_a_locked_table_off(locked, shop):
    await shop.SuspendPlayer(player_id="boris", reason="Fraud")
    assert (await state_of(shop, locked)).status == STATUS_ABORTED


async def test_a_backend_cannot_give_a_seat_its_own_key(locked, ann, boris, shop):
    for player in (ann, boris):
        await devices.reveal(player, locked)
    with refused("WRONG_ROLE"):
        device = devices.Phone("shop").device(locked)
        await shop.ChangeDevice(match_id=locked, player_id="ann", device=device)


async def test_a_rematch_keeps_it(locked, ann, boris):
    for player in (ann, boris):
        await devices.reveal(player, locked)
    seen = await ann.look(locked)
    await ann.Play(match_id=locked, **devices.Phone("ann").play(locked, seen, 0, move("resign")))
    assert (await ann.Rematch(match_id=locked)).match.settings.signed_play


async def test_a_client_that_cannot_sign_is_refused_and_keeps_its_entry(cashier, ann, set_policy):
    await set_policy(pools={"gold": STAKED})
    match_id = await cashier.table("ann", signed_play=None)
    holds = await cashier.grant("ann", match_id=match_id), await cashier.grant("ann", pool="gold")
    with refused("SIGNED_PLAY_REQUIRED", "FAILED_PRECONDITION"):
        await ann.JoinMatch(match_id=match_id, seed=bytes(32))
    with refused("SIGNED_PLAY_REQUIRED"):
        await ann.QuickMatch(pool="gold").read()
    assert await cashier.fates(*holds) == ["open", "open"]


async def test_a_free_pool_can_have_it_and_its_tickets_follow_a_change(
    ann, boris, vera, set_policy
):
    await set_policy(pools={"fair": {"signed_play": True}})
    streams = [await queued(player, pool="fair", can_sign=True) for player in (ann, boris)]
    assert [(await found(stream)).settings.signed_play for stream in streams] == [True, True]
    waiting = await queued(vera, pool="fair", can_sign=True)
    await set_policy(pools={"fair": {}})
    with refused("POOL_CHANGED"):
        await found(waiting)
