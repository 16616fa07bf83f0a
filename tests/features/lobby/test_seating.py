import pytest

from kozyr.match.commands import seating
from kozyr.v1 import match_pb2 as pb
from tests.support.calls import position, refused


def players(match):
    return [(seat.player_id, seat.taken) for seat in match.seats]


async def test_a_match_starts_when_its_last_seat_is_taken(ann, boris):
    match = await ann.create()
    assert (match.status, players(match)) == (pb.STATUS_WAITING, [("", False)] * 2)
    assert (match.settings.host_id, match.settings.rules.durak.deck) == ("ann", 36)

    first = await boris.JoinMatch(match_id=match.match_id, seat=1, seed=bytes(32))
    second = await ann.JoinMatch(match_id=match.match_id)

    assert (first.seat, first.match.status) == (1, pb.STATUS_WAITING)
    assert (second.seat, second.match.status) == (0, pb.STATUS_PLAYING)
    assert [seat.seeded for seat in second.match.seats] == [False, True]
    assert second.match.rated
    assert not second.match.HasField("seeds")


async def test_a_named_seat_is_kept_even_after_its_player_leaves(users, ann, boris):
    match_id = (await ann.create(seats=[{}, {"player_id": "boris"}, {"player_id": "eva"}])).match_id
    with refused("SEAT_TAKEN", "FAILED_PRECONDITION"):
        await ann.JoinMatch(match_id=match_id, seat=1)
    await ann.JoinMatch(match_id=match_id)
    with refused("ALREADY_SEATED", "ALREADY_EXISTS"):
        await ann.JoinMatch(match_id=match_id)
    assert (await boris.JoinMatch(match_id=match_id)).seat == 1

    left = await boris.LeaveMatch(match_id=match_id)

    assert players(left.match) == [("ann", True), ("boris", False), ("eva", False)]
    with refused("MATCH_FULL"):
        await users("clara").JoinMatch(match_id=match_id)


async def test_the_host_starts_with_those_who_came_and_the_seats_close_up(ann, boris):
    match_id = (await ann.create("kozel", min_seats=2, max_seats=5)).match_id
    await ann.JoinMatch(match_id=match_id, seat=1)
    with refused("NOT_ENOUGH_PLAYERS"):
        await ann.StartMatch(match_id=match_id)
    await boris.JoinMatch(match_id=match_id, seat=4)
    with refused("NOT_HOST", "PERMISSION_DENIED"):
        await boris.StartMatch(match_id=match_id)

    started = await ann.StartMatch(match_id=match_id)

    assert players(started.match) == [("ann", True), ("boris", True)]
    assert (await boris.look(match_id)).seat == 1
    for call in (boris.LeaveMatch, ann.StartMatch, ann.AddBot, ann.AbortMatch):
        with refused("MATCH_STARTED"):
            await call(match_id=match_id)


async def test_teams_start_only_with_an_even_number(users, ann):
    match_id = (await ann.create("kozel", {"teams": True}, min_seats=4, max_seats=8)).match_id
    for name in "abcde":
        await users(name).JoinMatch(match_id=match_id)
    with refused("NOT_ENOUGH_PLAYERS") as caught:
        await ann.StartMatch(match_id=match_id)
    assert caught.value.details() == "The match needs 4, 6 or 8 players, and has 5"


async def test_a_removed_player_loses_the_stream_and_cannot_come_back(ann, boris):
    match = await ann.create(invite_only=True)
    await boris.JoinMatch(invite_code=match.invite_code)
    stream = boris.updates(match.match_id)
    await anext(stream)

    await ann.RemovePlayer(match_id=match.match_id, player_id="boris")

    assert (await anext(stream)).events[0].left.removed
    with refused("MATCH_PRIVATE"):
        await anext(stream)
    with refused("PLAYER_REMOVED"):
        await boris.JoinMatch(invite_code=match.invite_code)


async def test_an_invite_only_match_opens_to_its_code_as_people_type_it(users, ann, boris):
    match = await ann.create(invite_only=True)
    match_id, code = match.match_id, match.invite_code
    for wrong in ("", "0123456789"):
        with refused("MATCH_PRIVATE", "PERMISSION_DENIED"):
            await boris.JoinMatch(match_id=match_id, invite_code=wrong)
    with refused("MATCH_NOT_FOUND"):
        await boris.JoinMatch(invite_code="0123456789")
    assert (await boris.GetMatch(invite_code=code)).match.commitment == match.commitment

    await boris.JoinMatch(invite_code=f"{code[:5]}-{code[5:]}".lower().replace("0", "o"))
    await ann.JoinMatch(match_id=match_id)

    auditor = users("tax", "auditor")
    for outsider in (users("clara"), auditor):
        with refused("MATCH_STARTED"):
            await outsider.GetMatch(match_id=match_id, invite_code=code)
    await ann.move(match_id, "resign")
    assert not (await auditor.GetMatch(match_id=match_id)).match.invite_code
    entries = (await auditor.ListEntries(match_id=match_id)).entries
    assert not any(code.encode() in entry.SerializeToString() for entry in entries)
    with refused("MATCH_PRIVATE"):
        await users("clara").export(match_id)


async def test_only_the_platform_aborts_a_started_match_and_it_must_say_why(table, ann, shop):
    with refused("NOT_HOST"):
        await ann.AbortMatch(match_id=table, reason="losing")
    with refused("INVALID_FIELD"):
        await shop.AbortMatch(match_id=table)

    match = (await shop.AbortMatch(match_id=table, reason="fraud check")).match

    assert match.status == pb.STATUS_ABORTED
    assert match.result == pb.Result(
        ending=pb.ENDING_ABORTED, cause=pb.CAUSE_ABORTED, reason="fraud check"
    )
    assert len(match.seeds.server_seed) == 32
    assert "fraud check" in await ann.export(table)
    with refused("MATCH_OVER"):
        await ann.move(table, "attack 7C")
    with refused("NOT_VOIDABLE"):
        await shop.VoidMatch(match_id=table, reason="why not")


async def test_a_result_is_voided_once_and_by_the_platform(table, ann, shop):
    with refused("MATCH_NOT_OVER"):
        await shop.VoidMatch(match_id=table, reason="collusion")
    await ann.move(table, "resign")
    with refused("WRONG_ROLE"):
        await ann.VoidMatch(match_id=table, reason="I lost")

    match = (await shop.VoidMatch(match_id=table, reason="collusion")).match

    assert match.voided
    assert [(side.place, side.lost) for side in match.result.sides] == [(2, True), (1, False)]
    with refused("NOT_VOIDABLE"):
        await shop.VoidMatch(match_id=table, reason="again")


async def test_a_scripted_match_is_marked_and_goes_on_from_the_seed(users, ann, boris, shop):
    with refused("WRONG_ROLE"):
        await ann.create(script=[position("7C", "8C")])
    match_id = (await shop.create(options={"deals": 2}, script=[position("7C", "8C")])).match_id
    for name in ("ann", "boris"):
        await shop.JoinMatch(match_id=match_id, player_id=name)

    await ann.move(match_id, "attack 7C")
    await boris.move(match_id, "beat 7C 8C")

    seen = await users("fan").GetMatch(match_id=match_id)
    assert seen.match.settings.scripted
    assert not seen.match.rated
    assert (seen.update.view.deal, list(seen.update.view.hand_sizes)) == (1, [6, 6])
    assert seen.update.receipt.version == 5


@pytest.mark.parametrize("database_url", [None])
async def test_coming_and_going_cannot_grow_a_log_for_ever(ann, boris, monkeypatch):
    monkeypatch.setattr(seating, "SEATING_VERSIONS", 5)
    match_id = (await boris.create()).match_id
    for _ in range(2):
        await ann.JoinMatch(match_id=match_id)
        await ann.LeaveMatch(match_id=match_id)
    with refused("LIMIT_REACHED"):
        await ann.JoinMatch(match_id=match_id)
