"""A session that stops reading, and a spectator beside it who does not."""

import asyncio
import time
from contextlib import aclosing, suppress

import grpc

from kozyr.client.errors import from_refusal
from kozyr.client.link import Route
from kozyr.client.nodes import Node
from kozyr.v1 import match_service_pb2 as pb
from tests.torture.callers import ATTEMPT_SECONDS, note_end
from tests.torture.history import OK, Stall

MATCHES = 10
WATCHES = 200  # many for each match, so that a few moves fill every buffer on the way
VERSIONS = 25  # of each match, for which the stall lasts
LONGEST_SECONDS = 120


async def stall_a_reader(load, node, dice):
    spectator, match_ids = load.platform(dice), load.brisk[-MATCHES:]
    unread = [spectator.new_stream(match_ids[tag % len(match_ids)], node) for tag in range(WATCHES)]
    channel = Node(load.network.addresses[node], None, ATTEMPT_SECONDS)
    try:
        headers = Route(channel, load.platform_token).headers()
        session = channel.method(pb.SessionRequest)(metadata=headers, wait_for_ready=True)
        watches = [
            pb.SessionCommand(tag=tag, watch=pb.WatchRequest(match_id=stream.match_id))
            for tag, stream in enumerate(unread)
        ]
        await session.write(pb.SessionRequest(commands=watches))
        await _read(session, unread, until=lambda stream: stream.received)

        began = time.time()
        beside = [spectator.new_stream(match_id, node) for match_id in match_ids]
        with suppress(TimeoutError):  # then the checker finds that play had stopped
            async with asyncio.timeout(LONGEST_SECONDS):
                await asyncio.gather(*(_read_some(spectator, stream) for stream in beside))
        load.network.history.stalls.append(Stall(node, began, time.time(), unread, beside))

        await session.done_writing()
        await _read(session, unread, until=lambda stream: False)
    finally:
        await channel.close()


async def _read(session, streams, until):
    """Until the session ends, or each of its watches has ended or passes the test."""
    waiting = set(range(len(streams)))
    while waiting and (response := await session.read()) is not grpc.aio.EOF:
        for reply in response.replies:
            stream, kind = streams[reply.tag], reply.WhichOneof("kind")
            if kind == "update":
                stream.received.append(reply.update.SerializeToString())
            elif kind == "refusal":
                note_end(stream, from_refusal(reply.refusal))
            elif kind == "watch_ended":
                stream.outcome = OK
            if kind in ("refusal", "watch_ended") or until(stream):
                waiting.discard(reply.tag)


async def _read_some(spectator, stream):
    async with aclosing(spectator.read(stream)) as updates:
        async for _ in updates:
            if len(stream.received) >= VERSIONS:
                return
