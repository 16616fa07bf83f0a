"""Deadlines, and what the server owes a match when nobody moves (P7)."""

from functools import lru_cache

from kozyr.core.moves import RESIGN, Move
from kozyr.core.seats import Seat
from kozyr.games.wire import encode_move
from kozyr.match.model import WAITING, Match
from kozyr.match.times import duration, milliseconds, set_time
from kozyr.v1.log_pb2 import Command
from kozyr.v1.match_pb2 import Turn
from kozyr.v1.settings_pb2 import Clock


def next_turn(before: Match, match: Match, came_back: Seat | None, timed_out: Seat | None) -> Turn:
    """The clock after the start or a move."""
    last, seats = before.turn, len(match.chairs)
    if last is None:
        return _fresh_turn(
            match, [milliseconds(match.terms.settings.clock.bank)] * seats, [0] * seats
        )
    banks, timeouts = list(map(milliseconds, last.banks[:])), last.timeouts[:]
    if came_back is not None:
        timeouts[came_back] = 0
    if timed_out is not None:
        timeouts[timed_out] += 1
    if not last.shared and any(banks):
        # The bank is the last part of the time up to the deadline, so what is left of that is kept.
        (seat,) = before.waiting_on
        banks[seat] = min(banks[seat], max(0, milliseconds(last.deadline) - match.time))
    elif last.shared and _fewer_to_wait_for(before, match):
        return Turn(deadline=last.deadline, banks=last.banks, shared=True, timeouts=timeouts)
    return _fresh_turn(match, banks, timeouts)


def _fewer_to_wait_for(before: Match, match: Match) -> bool:
    return match.round_ended_in != match.version and set(match.waiting_on) < set(before.waiting_on)


def restarted_turn(match: Match, last: Turn) -> Turn:
    return _fresh_turn(match, list(map(milliseconds, last.banks)), list(last.timeouts))


def _fresh_turn(match: Match, banks: list[int], timeouts: list[int]) -> Turn:
    seat, *others = match.waiting_on
    allowed = milliseconds(match.terms.settings.clock.move_time) + (0 if others else banks[seat])
    turn = Turn()
    turn.CopyFrom(_without_deadline(tuple(banks), tuple(timeouts), shared=bool(others)))
    set_time(turn.deadline, match.time + allowed)
    return turn


@lru_cache(maxsize=1024)
def _without_deadline(banks: tuple[int, ...], timeouts: tuple[int, ...], shared: bool) -> Turn:
    """Most moves change nothing else, and copying a message is far cheaper than filling it in."""
    return Turn(banks=map(duration, banks), shared=shared, timeouts=timeouts)


def hands_over_to_bot(match: Match, seat: Seat) -> bool:
    """Whether the timeout that is happening now is the one too many."""
    terms = match.terms.settings.clock
    earlier = match.turn.timeouts[seat] if match.turn else 0
    return terms.on_timeout == Clock.ON_TIMEOUT_BOT and earlier + 1 >= terms.timeouts_before_bot


def bot_to_move(match: Match) -> Seat | None:
    if not match.has_bots:
        return None
    return next((seat for seat in match.waiting_on if match.chairs[seat].played_by_bot), None)


def deadline(match: Match) -> int | None:
    """When the players have taken too long. Only a match that is over has no such time."""
    settings = match.terms.settings
    if match.over:
        return None
    if match.turn is not None:
        return milliseconds(match.turn.deadline)
    if match.status == WAITING:
        return match.terms.created_at + milliseconds(settings.start_within)
    return match.time + milliseconds(settings.abandon_after)


def overdue_command(match: Match, now: int) -> Command | None:
    """What the clock does now, if anything. A bot is never late: its move is owed instead."""
    due = deadline(match)
    if due is None or now < due or bot_to_move(match) is not None:
        return None
    if match.turn is None:
        return Command(expire=Command.Expire())
    game, seat = match.terms.game, match.waiting_on[0]
    forfeits = match.terms.settings.clock.on_timeout == Clock.ON_TIMEOUT_FORFEIT
    move = Move(seat, RESIGN) if forfeits else game.timeout_move(match.table, seat)
    return Command(time_out=Command.MoveFor(seat=seat, move=encode_move(game, move)))
