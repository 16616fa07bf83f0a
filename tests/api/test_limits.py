"""P8: a slow or greedy client slows nobody else."""

import asyncio
from contextlib import AsyncExitStack

import grpc
import pytest

from kozyr.v1.match_service_pb2 import SessionRequest
from tests.support.calls import User, Users, details_of, move, refused
from tests.support.cluster import member_at, page
from tests.support.servers import eventually, node_at, token


@pytest.fixture
async def limited(tmp_path):
    async with AsyncExitStack() as stack:

        async def start(**limits):
            node = await stack.enter_async_context(node_at(tmp_path, limits=limits))
            users = await stack.enter_async_context(Users(node.grpc_address, tmp_path))
            users.node = node
            return users

        yield start


def says_when_to_retry(caught):
    return details_of(caught.value)[1].retry_delay.ToMilliseconds() > 0


async def test_a_greedy_player_is_slowed_and_another_is_not(limited):
    users = await limited(max_player_rate=1)
    ann = users("ann")
    with refused("RATE_LIMITED", "RESOURCE_EXHAUSTED") as caught:
        for _ in range(200):
            await ann.ListSigningKeys()
    assert says_when_to_retry(caught)
    await users("boris").ListSigningKeys()


async def test_replaying_a_long_log_uses_up_the_rate_of_many_calls(limited):
    users = await limited(max_player_rate=3)
    shop, ann = users("shop", "platform"), users("ann")
    match_id = (
        await shop.create(options={"deals": 9}, seats=[{"bot": "BOT_LEVEL_EASY"}] * 2)
    ).match_id
    await shop.play_out(match_id)

    await ann.look(match_id, version=2)

    with refused("RATE_LIMITED") as caught:
        await ann.look(match_id, version=2)
    assert details_of(caught.value)[1].retry_delay.seconds >= 2


async def test_a_session_is_no_way_round_the_rate(limited):
    session = (await limited(max_player_rate=2))("ann").Session()
    await session.write(SessionRequest(commands=[{"tag": tag, "play": {}} for tag in range(50)]))
    await session.done_writing()
    refusals = [reply.refusal async for batch in session for reply in batch.replies]
    assert [refusal.reason for refusal in refusals].count("RATE_LIMITED") > 40
    assert refusals[-1].retry_delay.ToMilliseconds() > 0


async def test_a_batch_has_a_limit(limited):
    session = (await limited(max_batch=3))("ann").Session()
    await session.write(SessionRequest(commands=[{"unwatch": {}}] * 4))
    with refused("FIELD_TOO_LARGE"):
        await session.read()


async def test_guest_sign_ins_have_a_limit(limited):
    stranger = (await limited(max_guest_sign_ins=2)).nobody()
    for _ in range(2):
        await stranger.SignInAsGuest()
    with refused("RATE_LIMITED") as caught:
        await stranger.SignInAsGuest()
    assert says_when_to_retry(caught)


async def test_open_matches_have_a_limit_that_a_retry_does_not_meet(limited):
    ann = (await limited(max_open_matches=1))("ann")
    asked = {"request_id": "r", "settings": {"rules": {"kozel": {}}}}
    first = await ann.CreateMatch(**asked)
    with refused("LIMIT_REACHED"):
        await ann.create()
    assert await ann.CreateMatch(**asked) == first
    await ann.AbortMatch(match_id=first.match.match_id)
    await ann.create()


async def test_the_limit_of_open_matches_holds_for_creations_sent_together(tmp_path, database_url):
    async with member_at(tmp_path, database_url, limits={"max_open_matches": 5}) as (_, users):
        ann = users("ann")
        results = await asyncio.gather(*(ann.create() for _ in range(60)), return_exceptions=True)
        refusals = [details_of(each)[0].reason for each in results if isinstance(each, Exception)]
        assert refusals == ["LIMIT_REACHED"] * 55


async def test_streams_have_a_limit_and_a_closed_one_frees_its_place(limited):
    ann = (await limited(max_player_streams=1))("ann")
    match_id = (await ann.create()).match_id
    first = ann.Watch(match_id=match_id)
    await first.read()
    with refused("LIMIT_REACHED", "RESOURCE_EXHAUSTED") as caught:
        await ann.Watch(match_id=match_id).read()
    assert says_when_to_retry(caught)

    first.cancel()

    async def admitted():
        try:
            return await ann.Watch(match_id=match_id).read()
        except grpc.aio.AioRpcError:
            return None

    await eventually(admitted)


async def test_spectators_cannot_crowd_out_a_player(limited):
    users = await limited(max_spectators=1)
    match_id = (await users("ann").create()).match_id
    first = users("fan").Watch(match_id=match_id)
    await first.read()
    with refused("LIMIT_REACHED"):
        await users("latecomer").Watch(match_id=match_id).read()
    assert (await users("ann").Watch(match_id=match_id).read()).update.version == 1


async def test_overload_is_shed(limited):
    shop = (await limited(max_queued_commands=2))("shop", "platform")
    session = shop.Session()
    play = {"match_id": "0" * 32, "player_id": "ann"}
    await session.write(SessionRequest(commands=[{"play": play}] * 5))
    await session.done_writing()
    reasons = [reply.refusal.reason async for batch in session for reply in batch.replies]
    assert sorted(reasons) == ["MATCH_NOT_FOUND"] * 2 + ["OVERLOADED"] * 3


async def test_a_reader_that_stalls_is_cut_off_and_resumes_without_a_gap(limited, tmp_path):
    users = await limited(max_queued_updates=200)
    ann = users("ann")
    match_id = (await ann.create(options={"deals": 15}, seats=[{"bot": "BOT_LEVEL_EASY"}])).match_id
    tiny_window = [("grpc.http2.lookahead_bytes", 512), ("grpc.http2.bdp_probe", 0)]
    async with grpc.aio.insecure_channel(str(users.node.grpc_address), tiny_window) as channel:
        stalled = User(channel, token(tmp_path, "fan")).updates(match_id, after_version=0)
        seen = [(await anext(stalled)).version]
        await ann.AddBot(match_id=match_id, level="BOT_LEVEL_EASY")

        async def played_to_its_end():
            await asyncio.sleep(0.1)
            return (await ann.GetMatch(match_id=match_id)).match.result.ending

        await eventually(played_to_its_end)
        with refused("READER_TOO_SLOW", "UNAVAILABLE") as caught:
            async for update in stalled:
                seen.append(update.version)

    assert details_of(caught.value)[0].metadata["version"] == str(seen[-1])
    seen += [update.version async for update in ann.updates(match_id, after_version=seen[-1])]
    assert seen == list(range(1, (await ann.look(match_id)).version + 1))


async def test_refusals_are_counted_in_sessions_as_well_as_in_calls(node, table, ann):
    with refused("CARD_NOT_HELD"):
        await ann.move(table, "attack AS")
    session = ann.Session()
    plays = [{"match_id": match_id, "move": move("attack AS")} for match_id in (table, "0" * 32)]
    await session.write(SessionRequest(commands=[{"play": play} for play in plays]))
    await session.done_writing()
    assert len([reply async for batch in session for reply in batch.replies]) == 2

    text = (await page(node.http_address, "/metrics")).text

    assert 'kozyr_refusals_total{reason="CARD_NOT_HELD"} 2.0' in text
    assert 'kozyr_refusals_total{reason="MATCH_NOT_FOUND"} 1.0' in text
