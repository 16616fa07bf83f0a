"""What a match's entries say, in the terms of a record."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from kozyr.core.deals import Deal
from kozyr.core.moves import RESIGN, Move
from kozyr.core.table import Dealt
from kozyr.games.wire import decode_move
from kozyr.match.causes import cause_name
from kozyr.match.commands.decide import acting_for
from kozyr.match.commands.playing import require_seat
from kozyr.match.model import FINISHED, Actor, Match
from kozyr.match.version import MatchVersion
from kozyr.record.model import Record, RecordedDeal
from kozyr.record.writer import without_none
from kozyr.v1.match_pb2 import Ending, Event, Result, Role

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class SentMove(NamedTuple):
    version: int
    deal: int
    move: Move
    time: int
    sender: Actor
    quit: bool  # a resignation after which a bot played on, and so no move of the deal
    signed: bool
    on_new_device: bool  # another than the one that joined

    def as_table(self) -> dict[str, object]:
        table = {
            "version": self.version,
            "deal": self.deal,
            "move": str(self.move),
            "time": instant(self.time),
            "role": Role.Name(self.sender.role).removeprefix("ROLE_").lower(),
            "sender": self.sender.subject or None,
            "quit": self.quit or None,
        }
        return without_none(table)


class Transcript:
    """It is given every version of a match, in order."""

    def __init__(self) -> None:
        self.match: Match  # at its last version
        self.deals: list[tuple[int, Deal]] = []  # each with the version that dealt it
        self.moves: list[SentMove] = []
        self._move_tables: list[dict[str, object]] = []
        self._logged = Result()  # a record has a cause only if its log does

    def add(self, version: MatchVersion) -> None:
        self.match, events = version.match, version.events
        if (move := move_in(version)) is not None:
            left = any(type(event) is Event and event.HasField("player_quit") for event in events)
            deal, sender = len(self.deals) - 1, version.envelope.actor
            signed = bool(version.envelope.command.play.signature)
            is_new = self.match.chairs[move.seat].device_changes > 0
            time = self.match.time
            self.moves.append(
                SentMove(version.number, deal, move, time, sender, left, signed, is_new)
            )
            self._move_tables.append(self.moves[-1].as_table())
        if self.match.over and events[-1].HasField("ended"):
            self._logged = events[-1].ended
        self.deals += [(version.number, event.deal) for event in events if isinstance(event, Dealt)]

    def record(self) -> Record:
        """All but the proof."""
        terms = self.match.terms
        played: list[list[Move]] = [[] for _ in self.deals]
        for sent in self.moves:
            if not sent.quit:
                played[sent.deal].append(sent.move)
        deals = zip(self.deals, played, strict=True)
        return Record(
            terms.game,
            terms.options,
            tuple(chair.player for chair in self.match.chairs if chair.taken),
            tuple(RecordedDeal(deal, tuple(moves)) for (_, deal), moves in deals),
            self._match_table(),
        )

    def _match_table(self) -> dict[str, object]:
        match, terms, result = self.match, self.match.terms, self.match.result
        table = {
            "id": terms.match_id,
            "tenant": terms.tenant,
            "created": instant(terms.created_at),
            "started": instant(match.started_at),
            "ended": instant(match.ended_at),
            "ending": result and Ending.Name(result.ending).removeprefix("ENDING_").lower(),
            "cause": cause_name(self._logged) if self._logged.cause else None,
            "caused_by": list(self._logged.player_ids) or None,
            "reason": (result and result.reason) or None,
            "places": (result and list(result.seat_places)) or None,
            "scripted": terms.settings.scripted,
            "voided": match.voided,
            "labels": dict(sorted(terms.labels.items())) or None,
            "start_version": self.deals[0][0] if self.deals else None,
            "version": match.version,
            "moves": self._move_tables,
        }
        return without_none(table)


def transcribe(versions: Iterable[MatchVersion]) -> Transcript:
    transcript = Transcript()
    for version in versions:
        transcript.add(version)
    return transcript


def move_in(version: MatchVersion) -> Move | None:
    match, (actor, command, _) = version.match, version.envelope
    kind = command.WhichOneof("kind")
    if kind == "eject" and match.status == FINISHED:
        return Move(require_seat(match, command.eject.player_id), RESIGN)
    if kind not in ("play", "bot_move", "time_out"):
        return None
    asked, game = getattr(command, kind), match.terms.game
    seat = require_seat(match, acting_for(actor, asked.player_id)) if kind == "play" else asked.seat
    return game.notation.tidy(decode_move(game, seat, asked.move))


def instant(time: int | None) -> str | None:
    if time is None:
        return None
    written = (EPOCH + timedelta(milliseconds=time)).isoformat(timespec="milliseconds")
    return written.replace("+00:00", "Z")
