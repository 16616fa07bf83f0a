"""P9: nobody lost time or a match to an outage, their node or a wrong clock, and so no rating.

It uses none of the server's code, and not its record of outages and connections. It knows only when
the run itself had stopped all commits or a node, and where each player was watching.
"""

import math
from collections import defaultdict
from itertools import pairwise

from kozyr.v1.incident_pb2 import Incident
from kozyr.v1.match_pb2 import Update
from tests.torture.history import OK, Span

TOLERANCE = 2  # seconds: the server does not count a shorter break, or a smaller error of a clock
# The most that a failed node may take of a turn that times out, and of one that ends with a move.
# A timeout waits to hear from every node, and a move does not.
BEFORE_A_TIMEOUT, BEFORE_A_MOVE = 1.1, 3
EXPLANATIONS = (Incident.KIND_NODE_FAILED, Incident.KIND_OUTAGE)


def blame(history):
    yield from _false_times(history)
    yield from _losses_to_a_node(history)
    yield from _unproven_freezes(history)
    for match_id, log in history.logs.items():
        settings, started, has_clock = log.bodies[0].command.create.settings, False, False
        for version, (before, body) in enumerate(pairwise(log.bodies), start=2):
            started |= _has_event(before, "started")
            has_clock |= _has_event(before, "turn_timed")
            name, command = f"{match_id}: version {version}", body.command.WhichOneof("kind")
            if has_clock and command != "extend":
                lost = _overlaps(history.blackouts, _time(before), _time(body))
                if max(lost, default=0) > TOLERANCE:
                    yield f"{name} ({command}) ends a turn that lost {max(lost):.1f} s to an outage"
            elif command == "expire":
                since = _time(before if started else log.bodies[0])
                allowed = settings.abandon_after if started else settings.start_within
                lost = _overlaps(history.blackouts, since, _time(body))
                had = _time(body) - since - sum(span for span in lost if span > TOLERANCE)
                if had < allowed.ToMilliseconds() / 1000 - TOLERANCE / 2:
                    yield f"{name} ends the match after only {had:.1f} s of service"


def cut_offs(history):
    """By match and seat: from the failure of a player's node, until they turned to another."""
    streams, found = defaultdict(list), defaultdict(list)
    for stream in history.streams:
        if stream.viewer:
            streams[stream.match_id, stream.viewer].append(stream)
    for failure in history.node_failures:
        if failure.ended - failure.began <= TOLERANCE:
            continue
        for (match_id, _), own in streams.items():
            for stream in own:
                is_open = stream.received and stream.began < failure.began < stream.ended
                if is_open and stream.node == failure.node:
                    later = [s for s in own if s.began > failure.began and s.node != failure.node]
                    until = min([failure.ended, *(s.began for s in later)])
                    if (last := Update.FromString(stream.received[-1])).HasField("seat"):
                        found[match_id, last.seat].append(Span(failure.began, until, failure.node))
    return found


def _losses_to_a_node(history):
    for (match_id, seat), spans in cut_offs(history).items():
        turn = None
        bodies = history.logs[match_id].bodies if match_id in history.logs else []
        for version, (before, body) in enumerate(pairwise(bodies), start=2):
            turn = _turn_in(before) or turn
            if turn and (allowed := _allowed_loss(turn, body, seat)) < math.inf:
                until = min(_time(body), turn.deadline.ToMilliseconds() / 1000)
                if (lost := max(_overlaps(spans, _time(before), until), default=0)) > allowed:
                    name = f"{match_id}: version {version} ({body.command.WhichOneof('kind')})"
                    yield f"{name} ends a turn in which seat {seat} lost {lost:.1f} s to its node"


def _allowed_loss(turn, body, seat):
    """There is no limit if the entry cost this seat nothing."""
    if body.command.HasField("time_out"):
        return BEFORE_A_TIMEOUT if body.command.time_out.seat == seat else math.inf
    after = _turn_in(body)
    return BEFORE_A_MOVE if after and _bank(after, seat) < _bank(turn, seat) else math.inf


def _turn_in(body):
    return next((e.turn_timed for e in reversed(body.events) if e.HasField("turn_timed")), None)


def _bank(turn, seat):
    return turn.banks[seat].ToMilliseconds() if turn.banks else 0


def _unproven_freezes(history):
    """A freeze proves something only if it cut a turn short, and then the timeline must say so."""
    for number, freeze in enumerate(history.freezes, start=1):
        extended = [
            match_id
            for match_id in freeze.incidents.keys() & history.logs.keys()
            if any(
                body.command.HasField("extend") and freeze.began < _time(body) < freeze.ended
                for body in history.logs[match_id].bodies
            )
        ]
        if not extended:
            yield f"freeze {number}: no turn was given back"
        for match_id in extended:
            if not any(_explains(incident, freeze) for incident in freeze.incidents[match_id]):
                yield f"{match_id}: its timeline does not show freeze {number}"


def _explains(incident, freeze):
    return (
        incident.kind in EXPLANATIONS and incident.end_time.ToMilliseconds() > 1000 * freeze.began
    )


def _false_times(history):
    """A clock that is ahead takes the mover's time, and one that is behind takes the next's."""
    first_sent = {}
    for attempt in history.attempts:
        first_sent.setdefault(attempt.request_id, attempt.began)
    known_at = dict(history.first_shown)
    for attempt in history.attempts:
        if attempt.outcome == OK:
            key = attempt.match_id, attempt.version
            known_at[key] = min(known_at.get(key, attempt.ended), attempt.ended)
    for match_id, log in history.logs.items():
        for version, body in enumerate(log.bodies, start=1):
            name, time = f"{match_id}: version {version}", _time(body)
            if (early := time - known_at.get((match_id, version), time)) > TOLERANCE:
                yield f"{name} was known {early:.1f} s before its own time"
            if (late := first_sent.get(body.request_id, time) - time) > TOLERANCE:
                yield f"{name} is dated {late:.1f} s before it was sent"


def _overlaps(spans, since, until):
    """How long each lasted within that time."""
    return [
        min(span.ended, until) - max(span.began, since)
        for span in spans
        if span.began < until and span.ended > since
    ]


def _time(body):
    return body.time_ms / 1000


def _has_event(body, kind):
    return any(event.HasField(kind) for event in body.events)
