"""Who moved for each seat of a match with signed play."""

from collections import Counter

from kozyr.audit.report import SeatMoves
from kozyr.core.text import counted, quoted
from kozyr.match.model import BOT, CLOCK, PLAYER, Match
from kozyr.record.transcript import SentMove, Transcript


def moves_by_seat(transcript: Transcript) -> tuple[SeatMoves, ...]:
    return tuple(
        SeatMoves(
            chair.player, **Counter(_source(m) for m in transcript.moves if m.move.seat == seat)
        )
        for seat, chair in enumerate(transcript.match.chairs)
        if chair.taken
    )


def _source(move: SentMove) -> str:
    if move.signed and move.sender.role == PLAYER:  # a platform may have named a key of its own
        return "new_key" if move.on_new_device else "signed"
    return {CLOCK: "clock", BOT: "bot"}.get(move.sender, "platform")


def signed_play_notes(match: Match) -> list[str]:
    notes = [
        f"The seat of {quoted(chair.player)} got a new key "
        f"{counted(chair.device_changes, 'time')}. Only that player can tell whether it was theirs."
        for chair in match.chairs
        if chair.device_changes
    ]
    if match.result and match.locked_in and match.started_at is None:
        missing = [quoted(chair.player) for chair in match.people if not chair.seed]
        notes.append(
            f"The table was called off after its seats were locked, with no seed from "
            f"{', '.join(missing)}. The server may have known the deal by then."
        )
    return notes
