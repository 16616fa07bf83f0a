"""A player of another tenant who floods one node with costly calls, and ignores every refusal."""

import asyncio
import time
from contextlib import suppress

import grpc

from kozyr.v1.match_service_pb2 import SessionRequest
from tests.support.calls import Users
from tests.torture.history import Span

REPEATS = 1900
SECONDS = 3


async def be_greedy(rig, load, node):
    async with Users(rig.nodes[node].address, rig.data_dir) as users:
        user, began = users("greedy", tenant="greedy"), time.time()
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS):
                await asyncio.gather(
                    _again_and_again(lambda: _repeat_a_move(user)),
                    _again_and_again(lambda: user.ListMatches(page_size=200)),
                    *(_again_and_again(lambda: user.GetMatch(match_id="0" * 32)) for _ in range(8)),
                )
    load.network.history.greeds.append(Span(began, time.time(), node))


async def _again_and_again(abuse):
    while True:
        with suppress(grpc.aio.AioRpcError, asyncio.InvalidStateError):
            await abuse()


async def _repeat_a_move(user):
    match_id = (await user.create(seats=[{}, {"bot": "BOT_LEVEL_EASY"}])).match_id
    await user.JoinMatch(match_id=match_id)
    resign = {"match_id": match_id, "request_id": "again", "move": {"resign": {}}}
    session = user.Session()
    await session.write(SessionRequest(commands=[{"play": resign}] * REPEATS))
    await session.done_writing()
    async for _ in session:
        await user.export(match_id)
