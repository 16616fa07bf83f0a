"""ReviewMatch, with real worker processes."""

import asyncio
import json

import pytest
from google.protobuf.json_format import ParseDict

from kozyr.bots.review import decisions
from kozyr.features.reviews import handlers as reviews
from kozyr.features.reviews import reviewing
from kozyr.v1.review_pb2 import Review
from kozyr.v1.settings_pb2 import Clock
from tests.support.calls import move, position, refused
from tests.support.cluster import member_at, metrics_of, seat_two, until_metric
from tests.support.command_line import run


@pytest.fixture
def node_settings():
    return {"server": {"bot_workers": 1}}


async def three_moves(ann, boris, shop, **settings):
    table = await seat_two(ann, boris, shop, **settings)
    for player, text in ((ann, "attack 7C"), (boris, "beat 7C 8C"), (ann, "pass"), (ann, "resign")):
        await player.move(table, text)
    return table


async def answers(user, match_id):
    return [answer async for answer in user.ReviewMatch(match_id=match_id)]


async def test_a_review_shows_progress_is_kept_and_agrees_with_the_command_line(
    tmp_path, database_url, clock
):
    async with member_at(tmp_path, database_url, time=clock, server={"bot_workers": 1}) as member:
        ann, boris, shop = member.users("ann"), member.users("boris"), member.users("s", "platform")
        table = await three_moves(ann, boris, shop)
        *progress, last = await answers(ann, table)
        (export := tmp_path / "match.toml").write_text(await ann.export(table))
    assert [(each.moves_done, each.moves_total) for each in progress] == [(n, 3) for n in range(4)]
    moves = last.review.moves
    assert [(each.version, each.seat, each.number) for each in moves] == [
        (4, 0, 1),
        (5, 1, 2),
        (6, 0, 3),
    ]
    assert moves[1].played == move("beat 7C 8C")
    assert [seat.seat for seat in last.review.seats] == [0, 1]

    async with member_at(tmp_path, database_url, time=clock) as without_workers:
        assert await answers(without_workers.users("boris"), table) == [last]
    printed = await asyncio.to_thread(run, "review", export, "--json")
    assert ParseDict(json.loads(printed.stdout), Review()) == last.review


async def test_two_callers_share_the_work_and_one_who_leaves_spoils_nothing(node, ann, boris, shop):
    table = await three_moves(ann, boris, shop)
    leaving = ann.ReviewMatch(match_id=table)
    await leaving.read()
    staying = asyncio.gather(answers(boris, table), answers(shop, table))
    leaving.cancel()
    his, theirs = await staying
    assert his[-1] == theirs[-1]
    assert len(his[-1].review.moves) == 3
    judged = (await metrics_of(node.http_address))["kozyr_reviewed_moves_total"]
    assert judged in (3, 4)  # the one who left may have taken a verdict with her


async def test_a_move_of_the_clock_is_not_held_against_the_player(node, ann, boris, shop, clock):
    table = await seat_two(ann, boris, shop, clock=Clock(move_time={"seconds": 30}))
    clock.advance(31_000, wake=False)
    await node.deadlines.sweep()
    await ann.move(table, "resign")
    review = (await answers(ann, table))[-1].review
    assert [each.by_server for each in review.moves] == [True]
    assert not review.seats[0].HasField("accuracy")


async def test_a_match_that_is_not_over_or_too_long_is_refused(ann, boris, shop, monkeypatch):
    with refused("MATCH_NOT_OVER"):
        await answers(ann, await seat_two(ann, boris, shop))
    monkeypatch.setattr(decisions, "MOST_MOVES", 2)
    with refused("REVIEW_UNAVAILABLE") as caught:
        await answers(ann, await three_moves(ann, boris, shop))
    assert caught.value.details() == "The match has 3 moves, and a review takes at most 2"


async def test_a_match_that_never_started_has_an_empty_review(ann):
    table = (await ann.create()).match_id
    await ann.AbortMatch(match_id=table)
    (only,) = await answers(ann, table)
    assert only.HasField("review")
    assert not only.review.moves


@pytest.mark.parametrize("node_settings", [{}])
async def test_a_server_without_workers_says_so(ann, boris, shop):
    with refused("REVIEW_UNAVAILABLE", "FAILED_PRECONDITION"):
        await answers(ann, await three_moves(ann, boris, shop))


async def test_a_review_is_charged_to_the_callers_rate(ann, boris, shop, monkeypatch):
    monkeypatch.setattr(reviews, "CALLS_FOR_A_MOVE", 1_000_000)
    table = await three_moves(ann, boris, shop)
    await answers(ann, table)
    with refused("RATE_LIMITED"):
        await ann.look(table)
    await answers(boris, table)
    assert (await boris.look(table)).version == 7


@pytest.mark.parametrize("node_settings", [{"server": {"bot_workers": 1, "bot_think_ms": 600_000}}])
async def test_reviews_wait_behind_a_live_search_and_a_player_has_only_two(
    node, ann, boris, shop, monkeypatch
):
    monkeypatch.setattr(reviewing, "PATIENCE_SECONDS", 0.05)
    over = await three_moves(ann, boris, shop)
    unsolvable = position("7C 7D 9H", "8C 6D AH", stock="KD 6S")  # so the search does not end
    live = (await shop.create(script=[unsolvable], hints=True)).match_id
    for player in (ann, boris):
        await player.JoinMatch(match_id=live)
    hint = ann.GetHint(match_id=live, level="BOT_LEVEL_HARD")
    await until_metric(node.http_address, "kozyr_bot_searches_total{hard}", 1)
    waiting = [ann.ReviewMatch(match_id=over) for _ in range(reviews.MOST_FOR_A_PLAYER)]
    for call in waiting:
        assert [(await call.read()).moves_done for _ in range(3)] == [0, 0, 0]
    with refused("LIMIT_REACHED"):
        await answers(ann, over)
    assert (await boris.ReviewMatch(match_id=over).read()).moves_total == 3
    assert hint.cancel()
