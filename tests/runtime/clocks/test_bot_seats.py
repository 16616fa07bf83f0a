import pytest

from kozyr.audit.verify import verify
from kozyr.games import GAMES
from kozyr.v1 import match_pb2 as pb
from tests.support.calls import Users, refused
from tests.support.servers import node_at


@pytest.mark.parametrize("game", GAMES)
async def test_a_player_finishes_a_match_against_bots_of_every_level(tmp_path, game):
    async with (
        node_at(tmp_path, server={"bot_workers": 1, "bot_think_ms": 2}) as node,
        Users(node.grpc_address, tmp_path) as users,
    ):
        ann, planned = users("ann"), [{"bot": "BOT_LEVEL_EASY"}, {}, {"bot": "BOT_LEVEL_HARD"}]
        match_id = (await ann.create(game, seats=planned, max_seats=4)).match_id
        await ann.JoinMatch(match_id=match_id)
        with refused("NOT_HOST"):
            await users("boris").AddBot(match_id=match_id)
        await ann.AddBot(match_id=match_id)

        match = (await ann.play_out(match_id))[-1].match

        names = [seat.player_id for seat in match.seats]
        assert names == ["bot-0-easy", "ann", "bot-2-hard", "bot-3-normal"]
        assert (match.result.ending, match.rated) == (pb.ENDING_PLAYED_OUT, False)
        assert verify(await ann.export(match_id)).verified


async def test_a_bots_name_opens_no_seat(users, ann):
    match_id = (await ann.create(seats=[{"bot": "BOT_LEVEL_EASY"}])).match_id
    await ann.JoinMatch(match_id=match_id)
    impostor = users("bot-0-easy")
    assert not (await impostor.look(match_id)).view.hand
    with refused("NOT_SEATED"):
        await impostor.move(match_id, "resign")


async def test_a_hint_is_a_legal_move_for_the_seat_that_is_waited_on(table, ann, boris):
    with refused("HINTS_OFF"):
        await ann.GetHint(match_id=table)
    match_id = (await ann.create("kozel", hints=True)).match_id
    for player in (ann, boris):
        joined = await player.JoinMatch(match_id=match_id)
    assert not joined.match.rated
    leader, follower = (
        (ann, boris) if (await ann.look(match_id)).HasField("legal") else (boris, ann)
    )

    with refused("NOT_YOUR_TURN"):
        await follower.GetHint(match_id=match_id)
    hint = await leader.GetHint(match_id=match_id)
    played = await leader.Play(match_id=match_id, move=hint.move, seen_version=hint.version)
    assert played.version == hint.version + 1
