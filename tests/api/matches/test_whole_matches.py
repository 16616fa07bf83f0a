import asyncio
import tomllib

import pytest

from kozyr.v1.match_pb2 import ENDING_PLAYED_OUT, STATUS_FINISHED


@pytest.mark.parametrize(
    ("game", "options", "seats"),
    [
        ("durak", {"deck": 24, "deals": 2, "transfer": True}, 2),
        ("durak", {"teams": True, "throw_order": "THROW_ORDER_FREE"}, 4),
        ("kozel", {"teams": True, "penalty_limit": 4}, 4),
        ("kozel", {"penalty_limit": 2}, 9),
    ],
)
async def test_everybody_sees_every_version_once_and_the_same_history(users, game, options, seats):
    players = [users(f"player{seat}") for seat in range(seats)]
    match_id = (await players[0].create(game, options, max_seats=seats)).match_id
    playing = [asyncio.create_task(user.play_out(match_id)) for user in (*players, users("fan"))]
    for seat, player in enumerate(players):
        await player.JoinMatch(match_id=match_id, seed=bytes([seat]) * 32)

    histories = await asyncio.gather(*playing)

    last = histories[0][-1]
    for seen in histories:
        assert [update.version for update in seen] == list(range(1, last.version + 1))
        assert [update.hash for update in seen] == [update.hash for update in histories[0]]
    assert last.status == STATUS_FINISHED
    assert last.match.result.ending == ENDING_PLAYED_OUT
    assert min(side.place for side in last.match.result.sides) == 1
    assert last.match.seeds.seat_seeds == [bytes([seat]) * 32 for seat in range(seats)]
    record = tomllib.loads(await players[0].export(match_id))
    assert sum(len(deal["moves"]) for deal in record["deals"]) == last.version - seats - 1


async def test_p5_a_replay_gives_what_was_streamed_live(users, ann, boris):
    match_id = (await ann.create("durak", {"deck": 24})).match_id
    for player in (ann, boris):
        await player.JoinMatch(match_id=match_id)
    live, _ = await asyncio.gather(ann.play_out(match_id), boris.play_out(match_id))

    assert [update async for update in ann.updates(match_id, after_version=0)] == live
    middle = live[len(live) // 2]
    assert await ann.look(match_id, version=middle.version) == middle
