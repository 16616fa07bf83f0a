"""Deadlines, and what the server owes a match when nobody moves (P7)."""

from msgspec.structs import replace

from kozyr.core.moves import RESIGN, Move
from kozyr.core.seats import Seat, replaced
from kozyr.games.wire import encode_move
from kozyr.match.model import WAITING, Match, Turn
from kozyr.match.times import SECOND, milliseconds
from kozyr.v1.log_pb2 import Command
from kozyr.v1.settings_pb2 import Clock

BySeat = tuple[int, ...]

# A bot that stands in for an absent player waits up to this long, so that they can get a move in.
STAND_IN_PAUSE = 3 * SECOND
SHORTEST_WAIT_FOR_SEEDS = 30 * SECOND


def next_turn(before: Match, match: Match, came_back: Seat | None, timed_out: Seat | None) -> Turn:
    """The clock after the start or a move."""
    last, seats = before.turn, len(match.chairs)
    if last is None:
        return _fresh_turn(match, (match.terms.bank,) * seats, (0,) * seats)
    banks, timeouts = last.banks, last.timeouts
    if came_back is not None and timeouts[came_back]:
        timeouts = replaced(timeouts, came_back, 0)
    if timed_out is not None:
        timeouts = replaced(timeouts, timed_out, timeouts[timed_out] + 1)
    if last.shared:
        if match.round_ended_in != match.version and set(match.waiting_on) < set(before.waiting_on):
            return replace(last, timeouts=timeouts)
    elif any(banks):
        # The bank is the last part of the time up to the deadline, so what is left of that is kept.
        (seat,) = before.waiting_on
        left = max(0, last.deadline + match.terms.grace - match.time)
        banks = replaced(banks, seat, min(banks[seat], left))
    return _fresh_turn(match, banks, timeouts)


def restarted_turn(match: Match, last: Turn) -> Turn:
    return _fresh_turn(match, last.banks, last.timeouts)


def turn_after_return(match: Match, last: Turn, seat: Seat) -> Turn:
    """A player who is back has no timeouts against them, and all of their turn if it is theirs."""
    turn = replace(last, timeouts=replaced(last.timeouts, seat, 0))
    return restarted_turn(match, turn) if seat in match.waiting_on else turn


def _fresh_turn(match: Match, banks: BySeat, timeouts: BySeat) -> Turn:
    waiting = match.waiting_on
    shared = len(waiting) > 1
    allowed = match.terms.move_time + (0 if shared else banks[waiting[0]])
    return Turn(match.time + allowed, banks, timeouts, shared)


def hands_over_to_bot(match: Match, seat: Seat) -> bool:
    """Whether the timeout that is happening now is the one too many."""
    terms = match.terms.settings.clock
    earlier = match.turn.timeouts[seat] if match.turn else 0
    return terms.on_timeout == Clock.ON_TIMEOUT_BOT and earlier + 1 >= terms.timeouts_before_bot


def bot_to_move(match: Match) -> Seat | None:
    if not match.has_bots:
        return None
    return next((seat for seat in match.waiting_on if match.chairs[seat].played_by_bot), None)


def stand_in_deadline(match: Match) -> int | None:
    """When the bot moves, if it is playing for somebody who may come back."""
    seat = bot_to_move(match)
    if seat is None or match.chairs[seat].bot or match.chairs[seat].quit:
        return None
    return match.time + min(STAND_IN_PAUSE, match.terms.move_time // 2)


def waiting_since(match: Match) -> int:
    """When the wait began that ends at the deadline."""
    terms = match.terms
    if match.seeds_due_from:
        return match.resumed_at
    if match.status == WAITING:
        return max(terms.created_at, terms.start_at, match.resumed_at)
    return match.time


def deadline(match: Match) -> int | None:
    """When the players have taken too long. Only a match that is over has no such time."""
    if match.turn is not None:
        return match.turn.deadline + match.terms.grace
    if match.over:
        return None
    if _only_awaits_its_time(match):
        return waiting_since(match)
    settings = match.terms.settings
    if match.seeds_due_from:
        for_a_move = match.terms.move_time or milliseconds(settings.start_within)
        return waiting_since(match) + max(for_a_move, SHORTEST_WAIT_FOR_SEEDS)
    allowed = settings.start_within if match.status == WAITING else settings.abandon_after
    return waiting_since(match) + milliseconds(allowed)


def _only_awaits_its_time(match: Match) -> bool:
    is_open = match.status == WAITING and not match.locked_in
    came = sum(chair.taken for chair in match.chairs)
    return is_open and match.terms.start_at > 0 and came in match.terms.starting_counts


def overdue_command(match: Match, now: int) -> Command | None:
    """What the clock does now, if anything. A bot is never late: its move is owed instead."""
    due = deadline(match)
    if due is None or now < due or bot_to_move(match) is not None:
        return None
    if _only_awaits_its_time(match):
        return Command(start=Command.Start())
    if match.turn is None:
        return Command(expire=Command.Expire())
    game, seat = match.terms.game, match.waiting_on[0]
    terms = match.terms.settings.clock
    is_one_too_many = 0 < terms.timeouts_before_forfeit <= match.turn.timeouts[seat] + 1
    forfeits = terms.on_timeout == Clock.ON_TIMEOUT_FORFEIT or is_one_too_many
    move = Move(seat, RESIGN) if forfeits else game.timeout_move(match.table, seat)
    return Command(time_out=Command.MoveFor(seat=seat, move=encode_move(game, move)))
