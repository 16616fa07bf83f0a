"""One match, as one player or spectator has it."""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import TYPE_CHECKING

from grpc import StatusCode

from kozyr.client.carriers import Calls, Sessions
from kozyr.client.errors import Refused, VerificationError
from kozyr.client.evidence import Evidence
from kozyr.client.link import Link, Route, new_request_id
from kozyr.client.moves import is_over
from kozyr.client.signed_seat import SignedSeat
from kozyr.client.trust import Trust
from kozyr.fair.shuffle import SEED_SIZE
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.audit_service_pb2 import ExportMatchRequest, GetReceiptRequest
from kozyr.v1.fairness_pb2 import Receipt
from kozyr.v1.games_pb2 import Move
from kozyr.v1.match_pb2 import STATUS_PLAYING, Match, Update
from kozyr.v1.settings_pb2 import BOT_LEVEL_NORMAL, BotLevel
from kozyr.v1.signal_pb2 import Emote, Signal

if TYPE_CHECKING:
    from kozyr.audit.report import Report

logger = logging.getLogger("kozyr.client")

EXPORT_SECONDS = 120
MAX_EXPORT_BYTES = 256 * 1024 * 1024
REMEMBERED_SIGNALS = 1000  # far more than the 50 that the server sends again when a watch resumes


class AsyncTable:
    """A client's `join` and `table` make one."""

    def __init__(
        self,
        link: Link,
        carrier: Calls | Sessions,
        trust: Trust,
        signed: SignedSeat,
        evidence: Evidence,
        acting_for: str,
    ) -> None:
        self.evidence = evidence
        self.match = Match(match_id=evidence.match_id)  # as it was last shown
        self._link = link
        self._carrier = carrier
        self._trust = trust
        self._signed = signed
        self._acting_for = acting_for
        self._seen = 0  # the version that the caller was last shown
        self._shown = Update()  # as much of that as a signature needs
        self._played = 0  # the version that its last move made
        self._watched: int | None = None  # the version after which a watch goes on
        self._watched_hash = b""

    @property
    def match_id(self) -> str:
        return self.evidence.match_id

    async def look(self) -> Update:
        """The latest version."""
        update = await self._update()
        if self._owes_seed(update):
            await self._signed.reveal(update)
            update = await self._update()
        self._saw(update)
        return update

    async def watch(
        self,
        after_version: int | None = None,
        *,
        perspective: pb.Perspective | None = None,
        on_presence: Callable[[list[str]], None] | None = None,
        on_signal: Callable[[Signal], None] | None = None,
        signals_after_end: bool = False,
    ) -> AsyncGenerator[Update]:
        """Each version once and in order, until the match is over.

        By default it goes on from the last watch or the join, or else begins with the latest.
        `on_signal` gets each chat message once, beginning with the last 50. With
        `signals_after_end`, the watch stays open for the 5 minutes of chat after the match.
        """
        after = self._watched if after_version is None and not perspective else after_version
        after_hash = self._watched_hash if after == self._watched else b""
        heard = deque[str](maxlen=REMEMBERED_SIGNALS)

        async def attempt(route: Route) -> AsyncGenerator[Update | None]:
            nonlocal after, after_hash
            request = pb.WatchRequest(
                match_id=self.match_id,
                player_id=self._acting_for,
                after_version=after,
                after_hash=after_hash,
                perspective=perspective,
                signals=on_signal is not None,
                signals_after_end=signals_after_end,
            )
            over = False
            async with aclosing(self._carrier.watch(route, request)) as replies:
                async for reply in replies:
                    if reply.HasField("update"):
                        if after is not None and reply.update.version != after + 1:
                            raise route.cut_short(f"version {after + 1} did not come next")
                        after, over = reply.update.version, is_over(reply.update)
                        after_hash = reply.update.hash
                        yield reply.update
                    elif reply.HasField("presence"):
                        if on_presence is not None:
                            on_presence(list(reply.presence.player_ids))
                        yield None  # a sign of life
                    elif reply.HasField("signal") and on_signal is not None:
                        signal_id = reply.signal.signal_id
                        if not signal_id or signal_id not in heard:
                            heard.append(signal_id)
                            on_signal(reply.signal)
            if not (over or await self._ended_by(after or 0)):
                raise route.cut_short("the stream ended before the match did")

        async with aclosing(self._link.resuming(attempt)) as updates:
            async for update in updates:
                if update is not None:
                    if not perspective:
                        self._saw(update)
                        self._watched, self._watched_hash = update.version, update.hash
                        if self._owes_seed(update):
                            await self._reveal()
                    yield update

    async def turns(self) -> AsyncGenerator[Update]:
        """The updates in which it is this player's turn, until the match is over."""
        async with aclosing(self.watch()) as updates:
            async for update in updates:
                if self.is_turn(update):
                    yield update

    def is_turn(self, update: Update) -> bool:
        """Whether the match waits on this player, who has not moved since."""
        waited_on = update.HasField("legal") and update.seat in update.waiting_on
        return waited_on and update.version >= self._played

    async def play(self, move: Move, seen_version: int | None = None) -> int:
        """Gives the version that the move made. By default it answers the last update shown."""
        if seen_version is None:
            seen_version = self._seen or (await self.look()).version
        request = pb.PlayRequest(
            request_id=new_request_id(),
            match_id=self.match_id,
            player_id=self._acting_for,
            move=move,
            seen_version=seen_version,
        )
        if await self._is_signed_play():
            seen = (
                self._shown
                if self._shown.version == seen_version
                else await self._update(seen_version)
            )
            request.signature = await self._signature(
                seen, "play", request.move.SerializeToString()
            )
        self.evidence.sent[request.request_id] = request
        played = await self._link.retrying(
            lambda route: self._carrier.play(route, request, self._link.timeout)
        )
        self.evidence.acknowledged[request.request_id] = played.version
        self._played = max(self._played, played.version)
        return played.version

    async def try_play(self, move: Move, seen_version: int | None = None) -> int | None:
        """As `play`, but None if it was refused and another seat or the clock had moved first."""
        if seen_version is None:
            seen_version = self._seen or (await self.look()).version
        try:
            return await self.play(move, seen_version)
        except Refused as refused:
            by_the_rules = refused.status in (StatusCode.FAILED_PRECONDITION, StatusCode.ABORTED)
            if by_the_rules and (await self._get()).match.version > seen_version:
                return None
            raise

    async def resign(self) -> int:
        seen = (await self._get()).match.version if await self._is_signed_play() else None
        return await self.play(Move(resign=Move.Resign()), seen)

    async def leave(self) -> None:
        """Give up the seat before the start, or decline one that is kept for the player."""
        request = pb.LeaveMatchRequest(match_id=self.match_id, player_id=self._acting_for)
        self.match = (await self._link.call(request)).match
        self.evidence.seed = b""

    async def reclaim(self) -> None:
        """Take the seat back from the bot that stands in."""
        request = pb.ReclaimSeatRequest(match_id=self.match_id, player_id=self._acting_for)
        if await self._is_signed_play():
            seen = await self._update()
            request.seen_version = seen.version
            request.signature = await self._signature(seen, "reclaim")
        self.match = (await self._link.call(request)).match

    async def send_signal(self, content: Emote.ValueType | str) -> None:
        """Say an emote or a text to the table."""
        request = pb.SendSignalRequest(match_id=self.match_id, player_id=self._acting_for)
        if isinstance(content, str):
            request.text = content
        else:
            request.emote = content
        await self._link.call(request)

    async def hint(self, level: BotLevel.ValueType = BOT_LEVEL_NORMAL) -> Move:
        request = pb.GetHintRequest(match_id=self.match_id, player_id=self._acting_for, level=level)
        hint: pb.GetHintResponse = await self._link.call(request)
        return hint.move

    async def receipt(self) -> Receipt:
        """Have the latest version signed, and keep that."""
        receipt: Receipt = (
            await self._link.call(GetReceiptRequest(match_id=self.match_id))
        ).receipt
        self.evidence.keep(receipt)
        return receipt

    async def export(self) -> str:
        """The record of a match that is over, with its proof: the text of a TOML file."""
        try:
            return (await self._link.retrying(self._download)).decode()
        except UnicodeDecodeError as error:
            sentence = f"The export is damaged: byte {error.start} is not UTF-8"
            raise Refused(sentence, StatusCode.DATA_LOSS) from None

    async def verify(self) -> "Report":
        """Check the record of a match that is over, also against all that this table saw and sent.

        It raises a VerificationError if any check fails. The report's notes say what is unproved.
        """
        from kozyr.client.verifying import judge  # the only part that needs the rules

        await self.look()
        if self.match.settings.signed_play and self.evidence.player_id:
            self._signed.add_to_evidence()
        export, keys = await self._link.retrying(self._download), await self._trust.keys()
        report = await asyncio.to_thread(judge, export, keys, self.evidence)
        if not report.verified:
            raise VerificationError(report)
        return report

    async def _sit_down(
        self, shown: pb.GetMatchResponse, invite_code: str, asked: int | None
    ) -> None:
        match, seat = shown.match, shown.update.seat
        is_signed = match.settings.signed_play
        if not shown.update.HasField("seat"):
            request = pb.JoinMatchRequest(
                match_id=self.match_id,
                invite_code=invite_code,
                seat=asked,
                player_id=self._acting_for,
            )
            if is_signed:
                request.device.CopyFrom(self._signed.device_for_open_table())
            else:
                self.evidence.seed = request.seed = secrets.token_bytes(SEED_SIZE)
            joined: pb.JoinMatchResponse = await self._link.call(request)
            match, seat = joined.match, joined.seat
            if is_signed:
                self.evidence.seed = self._signed.secrets.seed
                self._signed.secrets.note_seated()
        elif is_signed and not (self._acting_for or match.seats_locked or is_over(match)):
            match = await self._signed.take_over(match, seat)  # else no seed would come at the lock
            self._signed.secrets.note_seated()
        for place in match.seats[seat : seat + 1]:
            self.evidence.player_id = self._acting_for or place.player_id
            if not (place.seeded or is_signed):
                logger.warning("You were seated in match %r without a seed", match.match_id)
        self.match, self._seen, self._watched = match, match.version, match.version - 1
        if self._signed.owes_seed(match, seat):
            await self._reveal()

    def _owes_seed(self, update: Update) -> bool:
        return update.HasField("seat") and self._signed.owes_seed(update.match, update.seat)

    async def _reveal(self) -> None:
        """What asked for the seed may be old news."""
        if self._owes_seed(latest := await self._update()):
            await self._signed.reveal(latest)

    async def _is_signed_play(self) -> bool:
        if not self.match.HasField("settings"):
            self.match = (await self._get()).match
        return self.match.settings.signed_play

    async def _signature(self, seen: Update, kind: str, content: bytes = b"") -> bytes:
        """A player who moves here takes the seat from their other device. A platform does not."""
        if not (seen.HasField("seat") and seen.status == STATUS_PLAYING):
            return b""  # the server says why there is no move
        if self.match.status != STATUS_PLAYING or not self._signed.holds(self.match, seen.seat):
            self.match = (await self._get()).match
        if self._acting_for and not self._signed.holds(self.match, seen.seat):
            return b""
        self.match = await self._signed.take_over(self.match, seen.seat)
        return self._signed.sign(seen, kind, content)

    def _saw(self, update: Update) -> None:
        self.evidence.saw(update)
        self._seen = update.version
        if self.match.settings.signed_play or update.match.settings.signed_play:
            seat = update.seat if update.HasField("seat") else None
            self._shown = Update(
                version=update.version, hash=update.hash, status=update.status, seat=seat
            )
        if update.HasField("match"):
            self.match = update.match

    async def _update(self, version: int | None = None) -> Update:
        shown = await self._get(version)
        shown.update.match.CopyFrom(shown.match)
        return shown.update

    async def _get(self, version: int | None = None) -> pb.GetMatchResponse:
        request = pb.GetMatchRequest(
            match_id=self.match_id, version=version, player_id=self._acting_for
        )
        shown: pb.GetMatchResponse = await self._link.call(request)
        return shown

    async def _ended_by(self, version: int) -> bool:
        match = (await self._get()).match
        return is_over(match) and match.version <= version

    async def _download(self, route: Route) -> bytes:
        """An export cannot resume, so each attempt starts afresh."""
        record, request = bytearray(), ExportMatchRequest(match_id=self.match_id)
        async with aclosing(route.stream(request, EXPORT_SECONDS)) as parts:
            async for part in parts:
                record += part.chunk
                if len(record) > MAX_EXPORT_BYTES:
                    sentence = f"The export is larger than {MAX_EXPORT_BYTES >> 20} MiB"
                    raise Refused(sentence, StatusCode.RESOURCE_EXHAUSTED)
        return bytes(record)
