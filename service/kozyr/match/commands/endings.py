"""Results, aborts and voiding."""

from kozyr.core.game import match_over
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.table import Outcome, conceded
from kozyr.match.fields import REASON_BYTES, check_text
from kozyr.match.fold import Draft
from kozyr.match.model import FINISHED, PLATFORM, PLAYING, Actor, Match
from kozyr.v1 import match_pb2 as pb
from kozyr.v1.log_pb2 import Command


def result_of(match: Match, outcome: Outcome, on_time: bool) -> pb.Result:
    table, chairs = match.table, match.chairs
    sides = [
        [seat for seat, own in enumerate(table.sides) if own == side]
        for side in range(len(table.scores))
    ]
    quitters = [side for side, seats in enumerate(sides) if all(chairs[s].quit for s in seats)]
    if quitters:
        places = conceded(outcome.places, quitters).places
        outcome = Outcome(places, (*quitters, *(s for s in outcome.losers if places[s] > 1)))
    last = max(outcome.places) + 1
    gave_up = pb.ENDING_FORFEITED if on_time else pb.ENDING_RESIGNED
    return pb.Result(
        ending=pb.ENDING_PLAYED_OUT if table.resigned is None else gave_up,
        sides=[
            pb.SideResult(
                seats=seats,
                player_ids=[chairs[seat].player for seat in seats],
                score=table.scores[side],
                place=outcome.places[side],
                lost=side in outcome.losers,
            )
            for side, seats in enumerate(sides)
        ],
        seat_places=[
            last if chair.quit and side not in quitters else outcome.places[side]
            for chair, side in zip(chairs, table.sides, strict=True)
        ],
    )


def abort(draft: Draft, actor: Actor, command: Command.Abort) -> None:
    match = draft.match
    if match.over:
        raise match_over()
    if match.status == PLAYING and actor.role != PLATFORM:
        sentence = "The match has started, so only the platform may abort it; a player resigns"
        raise Refusal(Reason.MATCH_STARTED, sentence)
    check_text("reason", command.reason, REASON_BYTES, required=match.status == PLAYING)
    ending = pb.ENDING_RESTORED if command.restored else pb.ENDING_ABORTED
    draft.add(pb.Event(ended=pb.Result(ending=ending, reason=command.reason)))


def expire(draft: Draft) -> None:
    match = draft.match
    if match.status == PLAYING:
        result = pb.Result(ending=pb.ENDING_ABANDONED, reason="Nobody moved for too long")
        absent = [match.chairs[seat].player for seat in match.waiting_on]
    elif absent := match.seeds_due_from:
        result = pb.Result(ending=pb.ENDING_NEVER_STARTED, reason="A seed did not come in time")
        result.MergeFrom(pb.Result(cause=pb.CAUSE_SEED_WITHHELD, player_ids=absent))
    else:
        result = pb.Result(ending=pb.ENDING_NEVER_STARTED, reason="The match did not start in time")
        absent = [chair.player for chair in match.chairs if chair.player and not chair.taken]
    result.absent_player_ids.extend(absent)
    draft.add(pb.Event(ended=result))


def void(draft: Draft, command: Command.Void) -> None:
    match = draft.match
    check_text("reason", command.reason, REASON_BYTES, required=True)
    require_over(match)
    if match.status != FINISHED or match.voided:
        why = "has been voided already" if match.voided else "was aborted, and has no result"
        raise Refusal(Reason.NOT_VOIDABLE, f"The match {why}")
    draft.add(pb.Event(voided=pb.Event.Voided(reason=command.reason)))


def require_over(match: Match) -> None:
    if not match.over:
        raise Refusal(Reason.MATCH_NOT_OVER, "This has to wait until the match is over")
