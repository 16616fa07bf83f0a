"""Clients that write everything down.

They use only the transport of kozyr.client, whose tables would hide a gap or a repeat by resuming.
"""

import asyncio
import itertools
import math
import time
from contextlib import aclosing

from kozyr.client.errors import CallError
from kozyr.client.link import Backoff, Route
from kozyr.client.moves import is_over
from kozyr.client.nodes import Node
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.feed_service_pb2 import SubscribeRequest
from kozyr.v1.lobby_service_pb2 import QuickMatchRequest
from tests.torture.history import NO_ANSWER, OK, TRY_AGAIN, Attempt, Stream

MOVE_MARK = "move-"  # begins each move's request id, so that a proxy can spot one on the wire
CONNECTIONS = 4  # to each node
ATTEMPT_SECONDS = 5
STRAY = 0.1  # the share of commands that go to any node, wherever the sender is watching
HOP = 0.01  # the chance that a watcher moves to another node after an update


def outcome_of(error):
    return error.reason or (NO_ANSWER if error.status.name != "UNIMPLEMENTED" else "UNIMPLEMENTED")


class Network:
    def __init__(self, addresses, history):
        self.history = history
        self.addresses = addresses
        self.channels = [
            [Node(address, None, ATTEMPT_SECONDS) for address in addresses]
            for _ in range(CONNECTIONS)
        ]
        self._numbers = itertools.count(1)

    def request_id(self, mark):
        return f"{mark}{next(self._numbers)}"

    async def close(self):
        for channel in itertools.chain(*self.channels):
            await channel.close()


class Caller:
    """With `acting_for`, the token is a platform's and the carrier may be shared.

    With `home`, it watches on that node until that fails, and makes every retry elsewhere.
    """

    def __init__(self, network, token, carrier, random, viewer="", acting_for="", home=None):
        self.acting_for = acting_for
        self.random = random
        self._history = network.history
        self._viewer = viewer
        self._carrier = carrier
        channels = network.channels[0] if acting_for else random.choice(network.channels)
        self._routes = [Route(channel, token) for channel in channels]
        self._nodes = [node for node in range(len(channels)) if node != home]
        self._home = self._any_node() if home is None else home
        self._hop = HOP if home is None else 0

    def _any_node(self):
        return self.random.choice(self._nodes)

    def two_nodes(self):
        return self.random.sample(self._nodes, 2)

    async def send(self, request, node=None):
        """Try until the answer is yes or no, and give the last attempt."""
        if node is None:
            node = self._any_node() if self.random.random() < STRAY else self._home
        backoff = Backoff(math.inf)
        while (attempt := await self._attempt(request, node)).outcome in TRY_AGAIN:
            await asyncio.sleep(backoff.pause(0))
            node = self._any_node()
        return attempt

    async def _attempt(self, request, node):
        is_move, route = isinstance(request, pb.PlayRequest), self._routes[node]
        content = request.move.SerializeToString() if is_move else getattr(request, "seed", b"")
        match_id = getattr(request, "match_id", "")
        attempt = Attempt(request.request_id, match_id, content, node, time.time())
        self._history.attempts.append(attempt)
        try:
            if is_move:
                answer = await self._carrier.play(route, request, ATTEMPT_SECONDS)
                attempt.version = answer.version
            else:
                answer = await route.call(request, ATTEMPT_SECONDS)
                attempt.match_id, attempt.version = answer.match.match_id, answer.match.version
            attempt.outcome, attempt.answer = OK, answer.SerializeToString(deterministic=True)
        except CallError as error:
            attempt.outcome = outcome_of(error)
        attempt.ended = time.time()
        return attempt

    async def follow(self, match_id):
        """The match from its creation, over as many streams as it takes."""
        after, backoff = 0, Backoff(math.inf)
        while True:
            stream = self.new_stream(match_id, self._home, after)
            async with aclosing(self.read(stream)) as updates:
                async for update in updates:
                    after, backoff = update.version, Backoff(math.inf)
                    yield update
                    if not is_over(update) and self.random.random() < self._hop:
                        break
            if stream.outcome not in TRY_AGAIN:
                return
            await asyncio.sleep(backoff.pause(0))
            self._home = self._any_node()

    def new_stream(self, match_id, node, after=None):
        stream = Stream(match_id, self._viewer, node, after, began=time.time())
        self._history.streams.append(stream)
        return stream

    async def read(self, stream):
        request = pb.WatchRequest(
            match_id=stream.match_id, after_version=stream.after, player_id=self.acting_for
        )
        try:
            async with aclosing(self._carrier.watch(self._routes[stream.node], request)) as replies:
                async for reply in replies:
                    if reply.HasField("update"):
                        stream.received.append(reply.update.SerializeToString())
                        shown = stream.match_id, reply.update.version
                        self._history.first_shown.setdefault(shown, time.time())
                        yield reply.update
            stream.outcome = OK
        except CallError as error:
            note_end(stream, error)
        finally:
            stream.ended = time.time()

    async def insist(self, request):
        """For a call that is safe to repeat. Of a stream, it gives the last response."""
        backoff = Backoff(math.inf)
        while True:
            route = self._routes[self._any_node()]
            try:
                if not isinstance(request, QuickMatchRequest):
                    return await route.call(request, ATTEMPT_SECONDS)
                async with aclosing(route.stream(request)) as responses:
                    return [response async for response in responses][-1]
            except CallError as error:
                if outcome_of(error) not in TRY_AGAIN:
                    raise
            await asyncio.sleep(backoff.pause(0))

    async def read_feed(self, events, stop_at_end):
        """Add to `events`, going on from the last of them."""
        while True:
            cursor = events[-1].cursor if events else ""
            request = SubscribeRequest(after_cursor=cursor, stop_at_end=stop_at_end)
            try:
                async with aclosing(self._routes[self._any_node()].stream(request)) as batches:
                    async for batch in batches:
                        events.extend(batch.events)
                return
            except CallError as error:
                if outcome_of(error) not in TRY_AGAIN:
                    return  # what is missing is for the checker to report
            await asyncio.sleep(0.2)


def note_end(stream, error):
    stream.outcome = outcome_of(error)
    if stream.outcome == "READER_TOO_SLOW" and "version" in error.metadata:
        stream.resume_after = int(error.metadata["version"])
