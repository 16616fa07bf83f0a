"""Why a match ended. The log names a cause only where the ending and the table do not show it."""

from kozyr.match.model import Match
from kozyr.v1 import match_pb2 as pb

USUAL_CAUSES = {
    pb.ENDING_PLAYED_OUT: pb.CAUSE_PLAYED_OUT,
    pb.ENDING_RESIGNED: pb.CAUSE_RESIGNED,
    pb.ENDING_FORFEITED: pb.CAUSE_TIMED_OUT,
    pb.ENDING_ABORTED: pb.CAUSE_ABORTED,
    pb.ENDING_NEVER_STARTED: pb.CAUSE_NEVER_STARTED,
    pb.ENDING_ABANDONED: pb.CAUSE_ABANDONED,
    pb.ENDING_RESTORED: pb.CAUSE_RESTORED,
}


def with_cause(logged: pb.Result, match: Match) -> pb.Result:
    if logged.cause:
        return logged
    cause = USUAL_CAUSES.get(logged.ending, pb.CAUSE_UNSPECIFIED)
    result = pb.Result(cause=cause, player_ids=logged.absent_player_ids)
    if logged.ending in (pb.ENDING_RESIGNED, pb.ENDING_FORFEITED):
        chair = match.chairs[match.table.resigned]
        result.player_ids.append(chair.player)
        if chair.ejected:
            result.cause = pb.CAUSE_EJECTED
    result.MergeFrom(logged)
    return result


def cause_name(result: pb.Result) -> str:
    return pb.Cause.Name(result.cause).removeprefix("CAUSE_").lower()
