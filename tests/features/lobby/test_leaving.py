"""Declining, a host who leaves, and invite codes."""

import pytest

from kozyr.audit.verify import verify
from kozyr.v1 import match_pb2
from tests.support.calls import refused
from tests.support.platform_calls import (
    beat,
    feed_of,
    ids_in,
    invite,
    kinds,
    names_in,
    resign,
    state_of,
    until_over,
)

pytestmark = pytest.mark.two_nodes


async def test_an_invitation_is_declined_once_and_for_all(ann, boris, vera, shop):
    match_id = await invite(ann, "boris")
    with refused("NOT_SEATED"):
        await vera.LeaveMatch(match_id=match_id)
    assert ids_in(await boris.ListWaitingMatches()) == [match_id]

    first = await boris.LeaveMatch(match_id=match_id, request_id="no")

    assert await boris.LeaveMatch(match_id=match_id, request_id="no") == first
    with refused("REQUEST_ID_REUSED"):
        await boris.JoinMatch(match_id=match_id, request_id="no")
    assert names_in(await state_of(ann, match_id)) == ["ann", ""]
    assert not ids_in(await boris.ListWaitingMatches())
    events = await feed_of(shop)
    assert kinds(events) == ["created", "player_invited", "seat_taken", "seat_left"]
    assert (events[1].player_id, events[3].player_id) == ("boris", "boris")
    assert (events[3].reason, events[3].actor.subject) == ("declined", "boris")


async def test_a_tenant_that_reserves_leaving_also_reserves_declining(ann, boris, shop, set_policy):
    match_id = await invite(ann, "boris")
    await set_policy(reserve_leave=True)
    with refused("RESERVED_TO_PLATFORM"):
        await boris.LeaveMatch(match_id=match_id)
    left = await shop.LeaveMatch(match_id=match_id, player_id="boris")
    assert names_in(left.match) == ["ann", ""]


@pytest.mark.parametrize("leaver", ["ann", "boris"])
async def test_a_rematch_ends_when_it_is_declined_or_withdrawn(ann, boris, users, leaver):
    old = await beat(ann, boris)
    offer = (await ann.Rematch(match_id=old)).match.match_id
    await ann.JoinMatch(match_id=offer)

    await users(leaver).LeaveMatch(match_id=offer)

    for player in (ann, boris):
        result = (await until_over(player, offer)).result
        assert (result.cause, result.player_ids) == (match_pb2.CAUSE_DECLINED, [leaver])
        assert not (await player.GetRematch(match_id=old)).HasField("match")
        assert ids_in(await player.ListMatches()) == [old]
        assert not ids_in(await player.ListWaitingMatches())
        assert [item.match.match_id for item in (await player.ListHistory()).matches] == [old]
    assert (await boris.Rematch(match_id=old)).match.match_id not in (offer, old)


async def test_a_host_s_own_words_do_not_make_an_abort_a_decline(ann, boris, shop):
    old = await beat(ann, boris)
    offer = (await ann.Rematch(match_id=old)).match.match_id

    await ann.AbortMatch(match_id=offer, reason="Declined by boris")

    (listed,) = (await boris.ListMatches(statuses=[match_pb2.STATUS_ABORTED])).matches
    for match in (listed, await state_of(boris, offer), (await feed_of(shop))[-1].match):
        assert (match.result.cause, match.result.player_ids) == (match_pb2.CAUSE_ABORTED, [])


async def test_the_longest_seated_player_takes_over_from_the_host(ann, boris, vera, users):
    match_id = (await ann.create(min_seats=2, max_seats=6)).match_id
    for seat, player in zip((0, 4, 1, 2), (ann, boris, vera, users("gleb")), strict=True):
        await player.JoinMatch(match_id=match_id, seat=seat)

    assert (await ann.LeaveMatch(match_id=match_id)).match.new_host_id == "boris"

    for other in (ann, vera):
        with refused("NOT_HOST"):
            await other.StartMatch(match_id=match_id)
    await boris.RemovePlayer(match_id=match_id, player_id="gleb")
    await boris.AddBot(match_id=match_id)
    started = await boris.StartMatch(match_id=match_id, request_id="go")
    assert started.match.status == match_pb2.STATUS_PLAYING
    assert await boris.StartMatch(match_id=match_id, request_id="go") == started


async def test_a_table_closes_when_its_host_leaves_nobody_but_bots(ann, boris):
    match_id = (await ann.create(max_seats=4)).match_id
    await ann.JoinMatch(match_id=match_id)
    await ann.AddBot(match_id=match_id)
    assert ids_in(await boris.ListOpenTables()) == [match_id]

    closed = (await ann.LeaveMatch(match_id=match_id)).match

    assert closed.status == match_pb2.STATUS_ABORTED
    assert (closed.result.cause, closed.result.player_ids) == (match_pb2.CAUSE_HOST_LEFT, ["ann"])
    assert not ids_in(await boris.ListOpenTables())


async def test_a_right_code_gets_the_true_reason_and_a_wrong_one_nothing(ann, boris, vera):
    full, called_off = [await ann.create(invite_only=True, max_seats=2) for _ in range(2)]
    for player in (ann, boris):
        await player.JoinMatch(invite_code=full.invite_code)
    await ann.AbortMatch(match_id=called_off.match_id)

    async def is_told(match, reason, words):
        for call in (vera.JoinMatch, vera.GetMatch):
            with refused(reason) as caught:
                await call(invite_code=match.invite_code)
            assert words in caught.value.details()
            with refused("MATCH_PRIVATE"):
                await call(match_id=match.match_id, invite_code="WRONG")

    await is_told(full, "MATCH_STARTED", "full")
    await is_told(called_off, "MATCH_OVER", "called off")
    await resign(ann, full.match_id)
    await is_told(full, "MATCH_OVER", "is over")


@pytest.mark.parametrize("how", ["LeaveMatch", "RemovePlayer", "EjectPlayer", "SuspendPlayer"])
async def test_a_seat_that_a_platform_reserved_never_opens(ann, vera, shop, operator, how):
    seats = [{"player_id": "ann"}, {"player_id": "boris"}]
    match_id = (await shop.create(seats=seats, min_seats=2, max_seats=4)).match_id
    await ann.JoinMatch(match_id=match_id)
    fields = {} if how == "SuspendPlayer" else {"match_id": match_id}
    fields |= {"reason": "Fraud"} if how in ("EjectPlayer", "SuspendPlayer") else {}

    await getattr(shop, how)(player_id="boris", **fields)

    with refused("MATCH_OVER"):
        await vera.JoinMatch(match_id=match_id, seat=1)
    cause = match_pb2.CAUSE_DECLINED if how == "LeaveMatch" else match_pb2.CAUSE_ABORTED
    assert (await state_of(ann, match_id)).result.cause == cause
    assert verify(await ann.export(match_id)).verified
    assert (await operator("audit")).exit_code == 0
