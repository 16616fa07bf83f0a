"""How the lobby's and the feed's streams are resumed."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from kozyr.client.link import Link, Route, new_request_id
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.feed_service_pb2 import SubscribeRequest, SubscribeResponse
from kozyr.v1.lobby_service_pb2 import QuickMatchRequest, QuickMatchResponse
from kozyr.v1.match_pb2 import Match


async def match_found(link: Link, request: QuickMatchRequest) -> Match:
    """Wait in the queue for as long as it takes. The request id keeps the place in it."""
    request.request_id = request.request_id or new_request_id()

    async def attempt(route: Route) -> AsyncGenerator[QuickMatchResponse]:
        async with aclosing(route.stream(request)) as responses:
            async for response in responses:
                yield response
        raise route.cut_short("the stream ended without a match")

    async with aclosing(link.resuming(attempt)) as responses:
        while not (response := await anext(responses)).HasField("match"):
            pass
    return response.match


async def feed_events(link: Link, request: SubscribeRequest) -> AsyncGenerator[FeedEvent]:
    async def attempt(route: Route) -> AsyncGenerator[SubscribeResponse]:
        async with aclosing(route.stream(request)) as batches:
            async for batch in batches:
                if batch.events:
                    request.after_cursor = batch.events[-1].cursor
                    request.after_event_id = batch.events[-1].event_id
                yield batch
        if not request.stop_at_end:
            raise route.cut_short("the feed's stream ended")

    async with aclosing(link.resuming(attempt)) as batches:
        async for batch in batches:
            for event in batch.events:
                yield event
