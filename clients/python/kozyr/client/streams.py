"""How streams other than a table's are resumed."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from google.protobuf.message import Message

from kozyr.client.errors import KozyrError
from kozyr.client.link import Link, Route, new_request_id
from kozyr.v1.audit_service_pb2 import (
    AnalyzeMatchesRequest,
    AnalyzeMatchesResponse,
    ReviewMatchRequest,
    ReviewMatchResponse,
)
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.feed_service_pb2 import SubscribeRequest, SubscribeResponse
from kozyr.v1.lobby_service_pb2 import (
    QuickMatchRequest,
    WatchInboxRequest,
    WatchInboxResponse,
)
from kozyr.v1.match_pb2 import Match
from kozyr.v1.player_service_pb2 import ExportPlayerRequest, ExportPlayerResponse
from kozyr.v1.tournament_pb2 import Tournament
from kozyr.v1.tournament_service_pb2 import WatchTournamentRequest, WatchTournamentResponse


async def match_found(link: Link, request: QuickMatchRequest) -> Match:
    """Wait in the queue for as long as it takes. The request id keeps the place in it."""
    request.request_id, request.can_sign = request.request_id or new_request_id(), True
    async with aclosing(_reopened(link, request)) as responses:
        while not (response := await anext(responses)).HasField("match"):
            pass
    match: Match = response.match
    return match


async def inbox_news(link: Link, request: WatchInboxRequest) -> AsyncGenerator[WatchInboxResponse]:
    """After a cut it begins again with the whole inbox, which is marked `complete`."""
    async with aclosing(_reopened(link, request)) as responses:
        async for response in responses:
            if response.complete or response.items:
                yield response


async def tournament_news(
    link: Link, request: WatchTournamentRequest
) -> AsyncGenerator[WatchTournamentResponse]:
    """Until the tournament is over. After a cut, the first message has the whole bracket again."""
    async with aclosing(_reopened(link, request)) as responses:
        async for response in responses:
            yield response
            if response.tournament.status in (
                Tournament.STATUS_FINISHED,
                Tournament.STATUS_CANCELLED,
            ):
                return


def analysis_progress(
    link: Link, request: AnalyzeMatchesRequest
) -> AsyncGenerator[AnalyzeMatchesResponse]:
    """The last message has the report. After a cut, the count of matches begins again."""
    return _until("analysis", link, request)


def review_progress(link: Link, request: ReviewMatchRequest) -> AsyncGenerator[ReviewMatchResponse]:
    """The last message has the review. After a cut, the work goes on from the last whole deal."""
    return _until("review", link, request)


async def _until(result: str, link: Link, request: Message) -> AsyncGenerator[Any]:
    async with aclosing(_reopened(link, request)) as responses:
        async for response in responses:
            yield response
            if response.HasField(result):
                return


async def chunks(link: Link, request: ExportPlayerRequest) -> AsyncGenerator[ExportPlayerResponse]:
    """It cannot be resumed, so it is tried again only until its first chunk has come."""
    has_begun = False

    async def attempt(route: Route) -> AsyncGenerator[ExportPlayerResponse]:
        if has_begun:
            raise KozyrError("The export was cut off. Ask for it again.")
        async with aclosing(route.stream(request)) as responses:
            async for response in responses:
                yield response

    async with aclosing(link.resuming(attempt)) as responses:
        async for response in responses:
            has_begun = True
            yield response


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


def _reopened(link: Link, request: Message) -> AsyncGenerator[Any]:
    """A stream that is opened again with the same request, however it ends."""

    async def attempt(route: Route) -> AsyncGenerator[Any]:
        async with aclosing(route.stream(request)) as responses:
            async for response in responses:
                yield response
        raise route.cut_short("the stream ended early")

    return link.resuming(attempt)
