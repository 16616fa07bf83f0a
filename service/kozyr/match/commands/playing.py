"""Moves, by a player, a bot or the clock, and what follows them."""

from kozyr.core.game import match_over
from kozyr.core.moves import RESIGN, Move, not_your_turn
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat
from kozyr.core.text import excerpt
from kozyr.games.wire import decode_move
from kozyr.match.commands import clock
from kozyr.match.commands.dealing import next_deal
from kozyr.match.commands.endings import result_of
from kozyr.match.commands.signatures import no_such_version, require_signed, stale
from kozyr.match.fields import REASON_BYTES, check_id, check_text
from kozyr.match.fold import Draft
from kozyr.match.model import PLAYING, Actor, Match
from kozyr.v1.log_pb2 import Command
from kozyr.v1.match_pb2 import Event


def require_seat(match: Match, player: str) -> Seat:
    if (seat := match.seat_of(player)) is None:
        raise Refusal(Reason.NOT_SEATED, "You have no seat in this match")
    return seat


def require_playing(match: Match) -> None:
    if match.status != PLAYING:
        if match.over:
            raise match_over()
        what = "the players' seeds" if match.locked_in else "players"
        raise Refusal(Reason.MATCH_NOT_STARTED, f"The match is still waiting for {what}")


def require_not_gone(match: Match, seat: Seat) -> None:
    if match.chairs[seat].ejected:
        raise Refusal(Reason.PLAYER_EJECTED, "You have been ejected from this match")
    if match.chairs[seat].quit:
        raise Refusal(Reason.NOT_YOUR_TURN, "You have quit, and a bot plays your seat")


def play(draft: Draft, actor: Actor, player: str, command: Command.Play) -> None:
    match = draft.before
    seat = require_seat(match, player)
    move = decode_move(match.terms.game, seat, command.move)
    require_playing(match)
    if command.HasField("seen_version"):
        _check_seen(match, command.seen_version, move)
    require_not_gone(match, seat)
    require_signed(match, actor, seat, command)
    if match.chairs[seat].stand_in:
        draft.add(Event(player_returned=Event.AtSeat(seat=seat)))
    _move(draft, move, came_back=seat)


def bot_move(draft: Draft, command: Command.MoveFor) -> None:
    match, seat = draft.before, command.seat
    require_playing(match)
    move = decode_move(match.terms.game, seat, command.move)
    if seat not in match.waiting_on or not match.chairs[seat].played_by_bot or move.verb == RESIGN:
        raise not_your_turn()
    _move(draft, move)


def time_out(draft: Draft, command: Command.MoveFor) -> None:
    match, seat = draft.before, command.seat
    move = decode_move(match.terms.game, seat, command.move)
    draft.add(Event(timed_out=Event.AtSeat(seat=seat)))
    if clock.hands_over_to_bot(match, seat):
        draft.add(Event(bot_took_over=Event.AtSeat(seat=seat)))
    _move(draft, move, timed_out=seat)


def reclaim(draft: Draft, actor: Actor, player: str, command: Command.Reclaim) -> None:
    match = draft.before
    seat = require_seat(match, player)
    require_playing(match)
    require_not_gone(match, seat)
    if not match.chairs[seat].stand_in or match.turn is None:
        raise Refusal(Reason.NO_STAND_IN, "No bot is playing your seat")
    require_signed(match, actor, seat, command)
    draft.add(Event(player_returned=Event.AtSeat(seat=seat)))
    draft.set_clock(clock.turn_after_return(draft.match, match.turn, seat))


def eject(draft: Draft, command: Command.Eject) -> None:
    match = draft.match
    check_id("player_id", command.player_id)
    check_text("reason", command.reason, REASON_BYTES, required=True)
    require_playing(match)
    if (seat := match.seat_of(command.player_id)) is None:
        raise no_seat_for(command.player_id)
    if match.chairs[seat].ejected:
        raise Refusal(Reason.PLAYER_EJECTED, "The player has been ejected already")
    draft.add(Event(player_ejected=Event.Ejected(seat=seat, reason=command.reason)))
    if not command.play_on:
        try:
            forfeit = match.terms.game.play(match.table, Move(seat, RESIGN))
        except Refusal:  # G6: the seat is out of the deal
            return
        draft.add_step(forfeit)
        carry_on(draft, timed_out=seat)


def no_seat_for(player: str) -> Refusal:
    sentence = '"{player}" has no seat in this match'
    return Refusal(Reason.NOT_SEATED, sentence, player=excerpt(player))


def _check_seen(match: Match, seen: int, move: Move) -> None:
    if seen > match.version:
        raise no_such_version(seen, match)
    if seen < match.round_ended_in and move.verb != RESIGN:
        raise stale(match, seen)


def _move(
    draft: Draft, move: Move, came_back: Seat | None = None, timed_out: Seat | None = None
) -> None:
    match = draft.match
    step = match.terms.game.play(match.table, move)
    if move.verb == RESIGN and _others_play_on(match, move.seat):
        draft.add(Event(player_quit=Event.AtSeat(seat=move.seat)))
        return
    draft.add_step(step)
    carry_on(draft, came_back, timed_out)


def _others_play_on(match: Match, quitter: Seat) -> bool:
    others = (chair for seat, chair in enumerate(match.chairs) if seat != quitter)
    return match.terms.settings.play_on and any(not (chair.bot or chair.quit) for chair in others)


def carry_on(draft: Draft, came_back: Seat | None = None, timed_out: Seat | None = None) -> None:
    """End the match if it is decided. Otherwise deal if need be, and set the clock."""
    match, game = draft.match, draft.match.terms.game
    if (outcome := game.outcome(match.table)) is not None:
        draft.add(Event(ended=result_of(match, outcome, on_time=timed_out is not None)))
        return
    if match.table.deal_over:
        draft.add_step(game.begin(match.table, next_deal(match)))
    if match.terms.move_time:
        draft.set_clock(clock.next_turn(draft.before, match, came_back, timed_out))
