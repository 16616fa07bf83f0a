"""The stream that tells a player what their matches want of them."""

from collections.abc import AsyncGenerator
from contextlib import closing

from kozyr.api.request_checks import player_meant
from kozyr.api.routes import admitted
from kozyr.api.streams.open_streams import OpenStreams
from kozyr.api.streams.quiet_stream import QuietStream
from kozyr.api.streams.watch import WatchContext
from kozyr.features.inbox.open_matches import OpenMatches
from kozyr.features.inbox.seat_news import SeatNews
from kozyr.runtime.callers import Caller
from kozyr.runtime.scheduling import costs
from kozyr.v1 import lobby_service_pb2 as pb


class InboxStreams:
    def __init__(self, context: WatchContext, seat_news: SeatNews, streams: OpenStreams) -> None:
        self._context = context
        self._seat_news = seat_news
        self._streams = streams

    @admitted(cost=costs.LIST)
    async def watch_inbox(
        self, caller: Caller, request: pb.WatchInboxRequest
    ) -> AsyncGenerator[pb.WatchInboxResponse]:
        player, stream = player_meant(caller, request.player_id), QuietStream()
        with (
            self._streams.until_it_must_end(caller, stream.end),
            closing(OpenMatches(self._context, caller, player, stream)) as inbox,
            self._seat_news.listening(caller.tenant, player, inbox.seated_in),
        ):
            yield pb.WatchInboxResponse(items=await inbox.news(first=True), complete=True)
            while True:
                is_quiet = not await stream.wait()
                items = await inbox.news(first=False)
                cost = (1 + len(items)) * costs.STREAM_MESSAGE
                await self._context.matches.scheduler.turn(caller, cost)
                if items or is_quiet:
                    yield pb.WatchInboxResponse(items=items)
