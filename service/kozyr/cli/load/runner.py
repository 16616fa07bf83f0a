"""Keeping a number of matches going for a time."""

import asyncio
import itertools
import secrets
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, aclosing
from typing import NamedTuple

import grpc

from kozyr.cli.load.grpc_connection import Player, describe
from kozyr.cli.load.play import Failed
from kozyr.cli.load.tally import Tally
from kozyr.cli.load.transports import Transport
from kozyr.cli.load.websocket import WebServer

# Matches that are being set up at once, so that a big run does not begin with a stampede.
SETTING_UP = 200
# Each table has this many pairs of players, who take turns, so that none meets its rate limit.
PAIRS = 4
USUAL_MOVES, VERSION_AT_THE_START = 103, 3
SLOWEST_SEATING = 20  # matches a second, all of which wait for the last


class Plan(NamedTuple):
    transport: str
    matches: int
    seconds: float
    warm_up: float
    rate: float | None
    stagger: bool


async def run_load(
    plan: Plan,
    connect: Callable[[], grpc.aio.Channel],
    sign_in: Callable[[str], Player],
    web: Sequence[WebServer],
) -> tuple[dict[str, float | None], Tally]:
    tally, run = Tally(), secrets.token_hex(3)
    interval = plan.matches / plan.rate if plan.rate else None
    setting_up = asyncio.Semaphore(SETTING_UP)

    async def keep_table(transport: Transport, table: int, tried: asyncio.Event) -> None:
        for count in itertools.count():
            players = [sign_in(f"bench-{run}-{table:05}-{count % PAIRS}{seat}") for seat in "ab"]
            try:
                async with AsyncExitStack() as stack:
                    async with setting_up:
                        play = await stack.enter_async_context(transport.match(players, interval))
                    if plan.stagger and not count:
                        play.resign_at = VERSION_AT_THE_START + USUAL_MOVES * table / plan.matches
                    tried.set()
                    await play.over
                tally.finished += 1
            except (Failed, OSError, grpc.aio.AioRpcError) as error:
                tally.errors[describe(error)] += 1
                tried.set()
                await asyncio.sleep(0.5)

    longest_wait = plan.matches // SLOWEST_SEATING + round(interval or 0)
    async with (
        aclosing(Transport(plan.transport, connect, web, tally, longest_wait)) as transport,
        asyncio.TaskGroup() as group,
    ):
        tried = [asyncio.Event() for _ in range(plan.matches)]
        tables = [group.create_task(keep_table(transport, *table)) for table in enumerate(tried)]
        for event in tried:
            await event.wait()
        tally.all_seated.set_result(None)
        await asyncio.sleep(plan.warm_up)
        tally.restart()
        await asyncio.sleep(plan.seconds)
        figures = tally.figures()
        for task in tables:
            task.cancel()
    return figures, tally
