"""A table that waits follows what changes meanwhile, on whichever node."""

import asyncio
from functools import partial

import pytest

from kozyr.v1.match_pb2 import CAUSE_DECLINED, STATUS_ABORTED, STATUS_PLAYING, STATUS_WAITING
from tests.support.calls import refused
from tests.support.platform_calls import beat, invite, names_in, state_of

pytestmark = pytest.mark.two_nodes

BOTH = [{"player_id": "ann"}, {"player_id": "boris"}]


async def test_no_seat_is_kept_for_somebody_who_cannot_take_it(ann, boris, shop):
    old = await beat(ann, boris)
    await shop.SuspendPlayer(player_id="boris", reason="Cheating")
    for call in (lambda: ann.Rematch(match_id=old), lambda: invite(ann, "boris")):
        with refused("PLAYER_UNAVAILABLE") as caught:
            await call()
        assert "suspend" not in caught.value.details()
    for call in (lambda: shop.Rematch(match_id=old), lambda: shop.create(seats=BOTH)):
        with refused("PLAYER_SUSPENDED"):
            await call()
    assert len((await shop.ListMatches()).matches) == 1


async def test_nobody_waits_for_an_erased_guest(ann, users):
    guest = (await users.nobody().SignInAsGuest()).credentials
    table = await invite(ann, guest.player_id)
    await users.nobody(guest.access_token).ErasePlayer()
    assert names_in(await state_of(ann, table)) == ["ann", ""]
    with refused("PLAYER_UNAVAILABLE"):
        await invite(ann, guest.player_id)


async def test_a_suspension_ends_what_waits_for_the_player(ann, boris, shop):
    offer = (await ann.Rematch(match_id=await beat(ann, boris))).match.match_id
    invitation, staked = await invite(ann, "boris"), (await shop.create(seats=BOTH)).match_id
    await shop.SuspendPlayer(player_id="boris", reason="Cheating")
    assert (await state_of(ann, offer)).result.cause == CAUSE_DECLINED
    assert names_in(await state_of(ann, invitation)) == ["ann", ""]
    assert (await state_of(ann, staked)).status == STATUS_ABORTED


@pytest.mark.parametrize("first", ["blocker", "blocked"])
async def test_a_block_holds_at_a_third_players_table(ann, boris, vera, first):
    await ann.BlockPlayer(blocked_player_id="boris")
    table = (await vera.create()).match_id
    one, other = (ann, boris) if first == "blocker" else (boris, ann)
    await one.JoinMatch(match_id=table)
    with refused("PLAYER_BLOCKED"):
        await other.JoinMatch(match_id=table)
    assert not (await other.ListOpenTables()).matches
    assert len((await vera.ListOpenTables()).matches) == 1
    with refused("PLAYER_UNAVAILABLE"):
        await invite(vera, "ann", "boris")


async def test_neither_is_offered_the_others_table(ann, boris):
    await ann.BlockPlayer(blocked_player_id="boris")
    for player in (ann, boris):
        await player.create()
    for player in (ann, boris):
        offered = (await player.ListOpenTables()).matches
        assert [table.settings.host_id for table in offered] == [player.name]


async def test_two_who_race_for_one_table_are_still_kept_apart(ann, boris, vera):
    await ann.BlockPlayer(blocked_player_id="boris")
    for _ in range(5):
        table = (await vera.create()).match_id
        joins = (player.JoinMatch(match_id=table) for player in (ann, boris))
        await asyncio.gather(*joins, return_exceptions=True)
        assert sum(seat.taken for seat in (await state_of(vera, table)).seats) == 1


@pytest.mark.parametrize(("host", "left"), [("ann", "ann"), ("boris", "boris"), ("vera", "boris")])
async def test_a_block_parts_two_who_already_sit_together(ann, boris, users, host, left):
    table = (await users(host).create(max_seats=3)).match_id
    for player in (ann, boris):
        await player.JoinMatch(match_id=table)
    await ann.BlockPlayer(blocked_player_id="boris")
    assert {*names_in(await state_of(ann, table))} == {left, ""}


async def test_a_block_is_no_way_out_of_a_table_that_the_platform_made(ann, boris, shop):
    table = (await shop.create(seats=BOTH)).match_id
    await ann.BlockPlayer(blocked_player_id="boris")
    for player in (ann, boris):
        await player.JoinMatch(match_id=table)
    assert (await state_of(ann, table)).status == STATUS_PLAYING


@pytest.mark.parametrize(
    ("field", "ended"), [("reserve_rematch", {"offer"}), ("reserve_create", {"offer", "table"})]
)
async def test_a_reservation_ends_what_players_began(ann, boris, shop, set_policy, field, ended):
    old = [await beat(ann, boris) for _ in range(2)]
    waiting = {
        "offer": (await ann.Rematch(match_id=old[0])).match.match_id,
        "through the platform": (
            await shop.Rematch(match_id=old[1], player_id="ann")
        ).match.match_id,
        "table": await invite(ann, "boris"),
    }
    await set_policy(**{field: True})
    for name, match_id in waiting.items():
        match = await state_of(ann, match_id)
        assert match.status == (STATUS_ABORTED if name in ended else STATUS_WAITING)
        assert match.result.reason.startswith("Only the platform may") == (name in ended)


@pytest.mark.parametrize("pasted", ["{}\n", " {}\r\n", "\ufeff{}\u00a0", "\t{}."])
async def test_codes_work_as_they_are_pasted(ann, boris, users, pasted):
    table = await ann.create(invite_only=True)
    joined = await boris.JoinMatch(invite_code=pasted.format(table.invite_code))
    assert joined.match.match_id == table.match_id
    guest = (await users.nobody().SignInAsGuest()).credentials
    code = (await users.nobody(guest.access_token).CreateRecoveryCode()).recovery_code
    cyrillic = code.translate(str.maketrans("ABCEHKMPTX", "АВСЕНКМРТХ"))
    moved = await users.nobody().RecoverGuest(recovery_code=pasted.format(cyrillic))
    assert moved.credentials.player_id == guest.player_id


@pytest.mark.parametrize("how", ["remove", "eject"])
async def test_a_seat_of_the_lobbys_never_opens_to_a_stranger(ann, boris, vera, shop, how):
    old = await beat(ann, boris)
    offer = (await ann.Rematch(match_id=old)).match.match_id
    if how == "remove":
        await ann.RemovePlayer(match_id=offer, player_id="boris")
    else:
        await shop.EjectPlayer(match_id=offer, player_id="boris", reason="Rude")
    with refused("MATCH_OVER"):
        await vera.JoinMatch(match_id=offer)
    assert (await state_of(ann, offer)).status == STATUS_ABORTED
    assert not (await boris.GetRematch(match_id=old)).HasField("match")


async def test_neither_erasure_nor_a_block_gets_round_reserved_leaving(
    ann, boris, vera, set_policy
):
    table = (await vera.create(max_seats=3)).match_id
    for player in (ann, boris):
        await player.JoinMatch(match_id=table)
    await set_policy(reserve_leave=True)
    with refused("RESERVED_TO_PLATFORM"):
        await ann.ErasePlayer()
    await ann.BlockPlayer(blocked_player_id="boris")
    assert names_in(await state_of(ann, table)) == ["ann", "boris", ""]
    await set_policy()
    assert names_in(await state_of(ann, table)) == ["", "boris", ""]


async def test_a_suspended_host_has_no_powers(ann, boris, shop):
    table = (await shop.create(host_id="ann", max_seats=3)).match_id
    await boris.JoinMatch(match_id=table)
    await shop.SuspendPlayer(player_id="ann", reason="Spam")
    for call in (
        ann.AddBot,
        ann.StartMatch,
        ann.AbortMatch,
        partial(ann.RemovePlayer, player_id="boris"),
    ):
        with refused("PLAYER_SUSPENDED"):
            await call(match_id=table)
