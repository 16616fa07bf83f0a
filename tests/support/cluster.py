"""Several nodes on one database, and ways to look at a node from outside."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from typing import NamedTuple

import asyncpg
import grpc
import httpx
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

from kozyr.node.wiring import Node
from tests.support.calls import Users, position
from tests.support.servers import eventually, node_at


class Member(NamedTuple):
    node: Node
    users: Users


@asynccontextmanager
async def member_at(data_dir, database_url, **settings):
    async with (
        node_at(data_dir, database_url, **settings) as node,
        Users(node.grpc_address, data_dir) as users,
    ):
        yield Member(node, users)


@asynccontextmanager
async def cluster_at(data_dir, database_url, size=2, **settings):
    """Nodes in this event loop, once they have all heard of each other."""
    async with AsyncExitStack() as stack:
        members = [
            await stack.enter_async_context(member_at(data_dir, database_url, **settings))
            for _ in range(size)
        ]
        await until(lambda: all(len(member.node.peers or ()) == size - 1 for member in members))
        yield members


async def until(condition):
    async def check():
        return condition()

    return await eventually(check)


async def seat_two(ann, boris, shop, **settings):
    """Durak at version 3, with spades as trump and Ann to lead."""
    match = await shop.create(script=[position("7C 7D 9H", "8C 6D AH")], **settings)
    for player in (ann, boris):
        await player.JoinMatch(match_id=match.match_id)
    return match.match_id


async def table_on(users, **settings):
    return await seat_two(users("ann"), users("boris"), users("shop", "platform"), **settings)


async def play_across(first, second, matches=1, game="durak"):
    """Whole matches with a player on each of two servers, who must see the same history."""

    async def play(seed):
        ann, boris = first("ann"), second("boris")
        options = {"deck": 24} if game == "durak" else {"penalty_limit": 2}
        match_id = (await ann.create(game, options, max_seats=2)).match_id
        for player in (boris, ann):
            await player.JoinMatch(match_id=match_id)
        hers, his = await asyncio.gather(*(p.play_out(match_id, seed) for p in (ann, boris)))
        assert [update.version for update in hers] == list(range(1, len(hers) + 1))
        assert [update.hash for update in hers] == [update.hash for update in his]
        assert hers[-1].match.HasField("result")
        return match_id

    return await asyncio.gather(*map(play, range(matches)))


async def heartbeat(node):
    """Wait for one that began after this call, so that the node knows all that came before."""
    for _ in range(2):
        await node.matches.uptime.beat()


@asynccontextmanager
async def locked_log(database_url):
    """Holds up every append. It gives a function that waits until one is held up."""
    connection = await asyncpg.connect(database_url)
    waiting = "SELECT count(*) FROM pg_locks WHERE relation = 'entries'::regclass AND NOT granted"
    try:
        await connection.execute("BEGIN; LOCK entries IN SHARE MODE")
        yield lambda: eventually(lambda: connection.fetchval(waiting))
    finally:
        connection.terminate()


async def page(http_address, path, **headers):
    # Loading the system's certificates would take longer than the call.
    async with httpx.AsyncClient(verify=False, trust_env=False, timeout=60) as client:
        return await client.get(f"http://{http_address}{path}", headers=headers)


async def metrics_of(http_address):
    """As in `metrics['kozyr_calls_total{Play,OK}']`, with the labels' values sorted by name."""
    samples = {}
    for family in text_string_to_metric_families((await page(http_address, "/metrics")).text):
        for name, labels, value, *_ in family.samples:
            values = ",".join(labels[label] for label in sorted(labels))
            samples[f"{name}{{{values}}}" if labels else name] = value
    return samples


async def until_metric(http_address, name, value):
    async def reached():
        return (await metrics_of(http_address)).get(name) == value

    await eventually(reached)


async def until_health(grpc_address, http_address, ready):
    """Wait until /readyz and gRPC's health service both say so, and give the page's text."""
    answers = health_pb2.HealthCheckResponse
    expected = (200, answers.SERVING) if ready else (503, answers.NOT_SERVING)
    async with grpc.aio.insecure_channel(str(grpc_address)) as channel:

        async def agreed():
            check = await health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
            readyz = await page(http_address, "/readyz")
            return (readyz.status_code, check.status) == expected and readyz.text.strip()

        return await eventually(agreed)
