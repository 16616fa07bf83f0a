"""What a run amounted to: the counts that say how much its verdicts are worth."""

from collections import Counter, defaultdict
from itertools import accumulate

from kozyr.v1.match_pb2 import Ending
from tests.torture.blame import TOLERANCE, cut_offs
from tests.torture.history import OK, TRY_AGAIN


def figures(history):
    logs, streams = history.logs.values(), history.streams
    commands = Counter(body.command.WhichOneof("kind") for log in logs for body in log.bodies)
    games = Counter(log.bodies[0].command.create.settings.rules.WhichOneof("game") for log in logs)
    endings = Counter(Ending.Name(log.result.ending) for log in logs if log.result is not None)
    outcomes = Counter(attempt.outcome for attempt in history.attempts)
    acknowledged = {attempt.request_id for attempt in history.attempts if attempt.outcome == OK}
    return {
        "matches": len(logs),
        **{f"  of {game}": count for game, count in sorted(games.items())},
        **{f"  {name}": count for name, count in sorted(endings.items())},
        "  most open at once": _most_open(logs),
        "moves by players": commands["play"],
        "moves by bots": commands["bot_move"],
        "moves by the clock": commands["time_out"],
        "deadlines extended after an outage or a node's failure": commands["extend"],
        "times in which no node could commit, for over 2 s": sum(
            span.ended - span.began > TOLERANCE for span in history.blackouts
        ),
        "players cut off by a dead or frozen node": sum(map(len, cut_offs(history).values())),
        "players seated by quick match": len(history.quick_matches),
        "webhook deliveries taken": len(history.deliveries),
        "  repeats": len(history.deliveries) - len(set(history.deliveries)),
        "attempts at a command": len(history.attempts),
        **{f"  {outcome}": count for outcome, count in outcomes.most_common()},
        "commands acknowledged": len(acknowledged),
        "  acknowledged again": outcomes[OK] - len(acknowledged),
        "  committed unbeknown to the sender, who retried": _committed_unbeknown(history),
        "streams": len(streams),
        "  resumed from a version": sum(
            bool(stream.after and stream.received) for stream in streams
        ),
        "  cut off as too slow": sum(stream.resume_after is not None for stream in streams),
        "updates shown": sum(len(stream.received) for stream in streams),
        "feed events": len(history.feed),
        "ms that a query waited for the migration, at most": round(
            1000 * history.migration.longest_wait if history.migration else 0
        ),
    }


def _most_open(logs):
    changes = [(log.bodies[0].time_ms, 1) for log in logs]
    changes += [(log.bodies[-1].time_ms, -1) for log in logs if log.result is not None]
    return max(accumulate(change for _, change in sorted(changes)), default=0)


def _committed_unbeknown(history):
    """Commands whose entry is older than each attempt that got a definite answer."""
    answered = defaultdict(list)
    for attempt in history.attempts:
        if attempt.outcome not in TRY_AGAIN:
            answered[attempt.request_id].append(attempt.began)
    return sum(
        body.time_ms + 1 < 1000 * min(answered[body.request_id])
        for log in history.logs.values()
        for body in log.bodies
        if body.request_id in answered
    )
