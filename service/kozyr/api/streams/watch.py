"""One caller following one match, on a stream of its own or in a session."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from kozyr.api.auth.access import Viewpoint, require_readable, viewpoint_of
from kozyr.api.errors import told_of
from kozyr.api.limits import Allowances, Limits
from kozyr.api.request_checks import require_may_see_hands
from kozyr.api.streams.send_queue import SendQueue
from kozyr.concurrency.listeners import Listeners
from kozyr.core.refusals import Reason, Refusal, limit_reached
from kozyr.core.seats import Viewer
from kozyr.match.commands.signatures import no_such_version
from kozyr.match.encoder.replies import with_match
from kozyr.match.encoder.updates import encode_listed_moves, encode_update
from kozyr.match.fields import invalid
from kozyr.match.model import PLATFORM, PLAYING, Actor, Match
from kozyr.match.times import SECOND
from kozyr.match.version import MatchVersion
from kozyr.match.views.summary import is_member
from kozyr.match.views.updates import as_held
from kozyr.runtime.callers import Caller
from kozyr.runtime.cluster.presence import Presence
from kozyr.runtime.journal.recorder import Journal, Subject
from kozyr.runtime.matches.history import History
from kozyr.runtime.matches.matches import Matches
from kozyr.v1 import match_pb2
from kozyr.v1.match_service_pb2 import WatchRequest

CHAT_AFTER_END = 300 * SECOND


@dataclass
class WatchContext:
    """What all watches on a node share."""

    matches: Matches
    presence: Presence
    allowances: Allowances
    journal: Journal
    # Features may refuse a reader, and may send messages of their own on a watch.
    read_checks: list[Callable[[Match, Actor], Awaitable[None]]] = field(default_factory=list)
    on_open: list[Callable[["Watch", WatchRequest], Awaitable[None]]] = field(default_factory=list)
    on_end: "Listeners[[Watch]]" = field(default_factory=Listeners)

    async def require_may_read(self, match: Match, reader: Actor) -> None:
        for check in self.read_checks:
            await check(match, reader)

    def before_showing_hand(self, caller: Caller, match: Match, player: str) -> None:
        """A backend sees no live hand, and a platform none without a trace."""
        is_live = caller.actor.role == PLATFORM and match.status == PLAYING
        if is_live and (seat := match.seat_of(player)) is not None:
            require_may_see_hands(caller)
            self.journal.hand_seen(match, seat, caller.actor.subject)

    @property
    def limits(self) -> Limits:
        return self.allowances.limits


class Watch:
    def __init__(
        self,
        context: WatchContext,
        send_queue: SendQueue,
        tag: int,
        on_end: Callable[[int, Exception | None], None],
    ) -> None:
        self._context = context
        self._send_queue = send_queue
        self._tag = tag
        self._on_end = on_end
        self.tenant = self.match_id = self.player = ""
        self._version = 0  # the last that the caller has, or that is on its way
        self._hash_to_check = b""  # the one that the caller holds for that version
        self._caller: Caller
        self._viewpoint: Viewpoint
        self._viewer: Viewer | None = None  # from the first update on
        self._present = self._lists_moves = self.ended = False
        self._journaled: tuple[Subject, int] | None = None  # with the connection's number
        self._outlasts_match = False
        self._opening: asyncio.Task[None] | None = None
        self._ending: asyncio.Task[None] | None = None

    def start(self, caller: Caller, request: WatchRequest) -> None:
        self._send_queue.watches += 1
        self.tenant, self.match_id = caller.tenant, request.match_id
        self._lists_moves = request.list_moves
        self._outlasts_match = request.signals and request.signals_after_end
        self._opening = asyncio.create_task(self._open(caller, request))

    async def _open(self, caller: Caller, request: WatchRequest) -> None:
        try:
            reads = self._context.matches.reads
            history = await reads.history(caller, self.match_id)
            self._check(caller, request, history.latest.match)
            await self._context.require_may_read(history.latest.match, self._viewpoint.reader)
            while True:
                match = history.latest.match
                self._context.before_showing_hand(caller, match, self.player)
                await self._catch_up(history)
                if not self._present and (request.signals or not match.over):
                    self._present = True
                    self._context.presence.enter(match, self.player, self._show_presence)
                    for step in self._context.on_open:
                        await step(self, request)
                if match.over:
                    self._end_with(match)
                    return
                self._context.presence.reseat(match)
                self._note_connection(match)
                if await reads.follow(caller, match, self):
                    return
                history = await reads.history(caller, self.match_id)
                require_readable(history.latest.match, self._viewpoint.reader)
        except Exception as error:
            self.end(error)
        finally:
            self._opening = None

    def _check(self, caller: Caller, request: WatchRequest, match: Match) -> None:
        self._viewpoint = viewpoint_of(caller, match, request.player_id, request.perspective)
        self._caller, self.player = caller, self._viewpoint.player
        if self.player and not match.over:  # even if the cards are not dealt yet
            require_may_see_hands(caller)
        self._version = (
            request.after_version if request.HasField("after_version") else match.version - 1
        )
        if self._version > match.version:
            raise no_such_version(self._version, match)
        if request.after_hash and not request.after_version:
            raise invalid("after_hash", "needs an after_version of 1 or more")
        self._hash_to_check = request.after_hash
        self._context.allowances.take_replay(caller, match.version - self._version)
        limit = self._context.limits.max_spectators
        crowded = self._context.presence.audience(self.match_id) >= limit
        if crowded and not (self.player and is_member(match, self.player)):
            raise limit_reached("spectators of one match", limit)

    async def _catch_up(self, history: History) -> None:
        """The past goes out at the reader's own pace."""
        after = self._version - 1 if self._hash_to_check else self._version
        async for version in history.versions(after, until=history.latest.number):
            if self._hash_to_check not in (b"", version.match.hash):
                sentence = "The match no longer has the version {version} that you hold"
                raise Refusal(Reason.VERSION_NOT_FOUND, sentence, version=version.number)
            self._hash_to_check = b""
            await self._send_queue.room()
            is_held = self._context.matches.interruptions.is_held(version.match)
            self._send(version, is_held and version is history.latest)

    def deliver(self, version: MatchVersion) -> None:
        if self.ended or self._cut_off_if_stalled():
            return
        match = version.match
        self._send(version)
        if version.changes_match:
            self._context.before_showing_hand(self._caller, match, self.player)
            try:
                # The viewer may have lost their seat.
                require_readable(match, self._viewpoint.reader)
            except Refusal as refusal:
                self.end(refusal)
            if match.over:
                self._end_with(match)
            self._context.presence.reseat(match)
            self._note_connection(match)

    def _end_with(self, match: Match) -> None:
        async def after_chat() -> None:
            await self._context.matches.time.sleep_until((match.ended_at or 0) + CHAT_AFTER_END)
            self.end(None)

        self._journaled = None  # the watch ends with the match, which is no incident
        if self.ended or not self._outlasts_match:
            self.end(None)
        elif self._ending is None:
            self._ending = asyncio.create_task(after_chat())

    def _note_connection(self, match: Match) -> None:
        player = self.player
        if not (self._journaled or self.ended or match.over) and match.seat_of(player) is not None:
            subject = Subject(match.terms.tenant, self.match_id, player)
            self._journaled = subject, self._context.journal.connected(subject)

    def _send(self, version: MatchVersion, is_held: bool = False) -> None:
        match = version.match
        if match.version <= self._version or self.ended:
            return
        summary = None
        if self._viewer is None or version.changes_match or is_held:
            self._viewer, summary = self._viewpoint.viewer(match), self._viewpoint.summary(match)
        update = encode_update(version, self._viewer, self._context.matches.time.now())
        if self._lists_moves:
            update += encode_listed_moves(version, self._viewer)
        if summary is not None:
            update = with_match(update, summary)
        if is_held:
            update = as_held(match_pb2.Update.FromString(update)).SerializeToString()
        self._send_queue.send(self._tag, "update", update)
        self._version = match.version

    def _show_presence(self, players: list[str]) -> None:
        if not self.ended and not self._cut_off_if_stalled():
            presence = match_pb2.Presence(player_ids=players)
            self._send_queue.send(self._tag, "presence", presence.SerializeToString())

    def send_if_room(self, kind: str, message: bytes) -> None:
        if not (self.ended or self._send_queue.stalled):
            self._send_queue.send(self._tag, kind, message)

    def _cut_off_if_stalled(self) -> bool:
        if not self._send_queue.stalled:
            return False
        sentence = "The stream was not being read; resume it after version {version}"
        self.end(Refusal(Reason.READER_TOO_SLOW, sentence, retry_after=0.1, version=self._version))
        return True

    def end(self, error: Exception | None) -> None:
        if self.ended:
            return
        self.ended = True
        self._send_queue.watches -= 1
        for task in (self._opening, self._ending):
            if task is not None and task is not asyncio.current_task():
                task.cancel()
        self._context.matches.reads.unfollow(self.match_id, self)
        if self._journaled is not None:
            cause = error or self._send_queue.error
            reason = told_of(cause).reason if cause else ""
            self._context.journal.disconnected(*self._journaled, reason)
        self._on_end(self._tag, error)
        if self._present:
            self._context.on_end.tell(self)
            presence = self._context.presence
            presence.leave(self.match_id, self.player, self._show_presence)
