"""One stream's view of a player's open matches."""

from collections.abc import Callable

from kozyr.api.streams.quiet_stream import QuietStream
from kozyr.api.streams.watch import WatchContext
from kozyr.core.refusals import UNREADABLE, Refusal
from kozyr.match.model import PLAYING, WAITING, Match
from kozyr.match.version import MatchVersion
from kozyr.match.views.inbox import inbox_item, inbox_kind
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.projections import open_matches_of
from kozyr.runtime.scheduling import costs
from kozyr.store.log.match_list import find
from kozyr.v1.lobby_service_pb2 import InboxItem

MOST_MATCHES = 100


class Followed:
    """One match. Only its latest version is kept, so a slow reader holds nothing up."""

    def __init__(
        self, match: Match, on_news: Callable[[], None], end: Callable[[Exception], None]
    ) -> None:
        self.match = match
        self.told: Match | None = None
        self.ended = False
        self._on_news = on_news
        self._end = end

    def deliver(self, version: MatchVersion) -> None:
        self.match = version.match
        self._on_news()

    def end(self, error: Exception) -> None:
        self._end(error)

    def ignore_presence(self, players: list[str]) -> None:
        """It only enters the match's room so that other nodes send their wake-ups."""

    def is_news_to(self, player: str) -> bool:
        kind, told = inbox_kind(self.match, player), self.told
        if told is None:
            return kind != InboxItem.KIND_GONE
        if kind != inbox_kind(told, player) or self.match.chairs != told.chairs:
            return True
        return kind == InboxItem.KIND_YOUR_TURN and self.match.version != told.version


class OpenMatches:
    def __init__(
        self, context: WatchContext, caller: Caller, player: str, stream: QuietStream
    ) -> None:
        self._matches = context.matches
        self._presence = context.presence
        self._caller = caller
        self._player = player
        self._stream = stream
        self._followed: dict[str, Followed] = {}
        self._must_list = True
        self._is_full = False

    def seated_in(self, match_id: str) -> None:
        if match_id not in self._followed:
            self._must_list = True
            self._stream.alarm.ring()

    async def news(self, first: bool) -> list[InboxItem]:
        if self._must_list:
            self._must_list = False
            await self._follow_open_matches()
        items = []
        for match_id, followed in list(self._followed.items()):
            match, told = followed.match, followed.told
            if followed.is_news_to(self._player):
                was_waiting = told.status == WAITING if told else not first
                items.append(
                    inbox_item(match, self._player, was_waiting and match.status == PLAYING)
                )
                followed.told = match
            if inbox_kind(match, self._player) == InboxItem.KIND_GONE:
                self._unfollow(match_id)
                if self._is_full and told:
                    self.seated_in("")
        return items

    async def _follow_open_matches(self) -> None:
        search = open_matches_of(self._caller.tenant, self._player)
        await self._matches.scheduler.turn(self._caller, costs.CALL)
        found = await self._matches.store.read(find, search, MOST_MATCHES)
        self._is_full = len(found) == MOST_MATCHES
        newest = [place.match_id.hex() for place, _ in found]
        for match_id in newest:
            if match_id not in self._followed:
                await self._follow(match_id)
        # One that has ended is still to be told of, so only a surplus of those is dropped.
        for match_id in list(self._followed)[: -2 * MOST_MATCHES]:
            if match_id not in newest:
                self._unfollow(match_id)

    async def _follow(self, match_id: str) -> None:
        reads = self._matches.reads
        await self._matches.scheduler.turn(self._caller, costs.OPENING_A_STREAM)
        try:
            match = (await reads.latest(self._caller, match_id)).match
        except Refusal as refusal:
            if refusal.reason not in UNREADABLE:
                raise
            return
        followed = self._followed[match_id] = Followed(
            match, self._stream.alarm.ring, self._stream.end
        )
        self._presence.enter(match, "", followed.ignore_presence)
        while not await reads.follow(self._caller, followed.match, followed):
            followed.match = (await reads.latest(self._caller, match_id)).match

    def _unfollow(self, match_id: str) -> None:
        followed = self._followed.pop(match_id)
        followed.ended = True
        self._matches.reads.unfollow(match_id, followed)
        self._presence.leave(match_id, "", followed.ignore_presence)

    def close(self) -> None:
        for match_id in list(self._followed):
            self._unfollow(match_id)
