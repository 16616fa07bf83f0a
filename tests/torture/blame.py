"""P9: nobody lost time or a match to an outage or a wrong clock, and so no rating either.

It uses none of the server's code, and not its record of outages. It knows only the times in which
the run itself had made sure that no node could commit.
"""

from itertools import pairwise

from tests.torture.history import OK

TOLERANCE = 2  # seconds: the server does not count a shorter break, or a smaller error of a clock


def blame(history):
    yield from _false_times(history)
    for match_id, log in history.logs.items():
        settings, started, has_clock = log.bodies[0].command.create.settings, False, False
        for version, (before, body) in enumerate(pairwise(log.bodies), start=2):
            started |= _has_event(before, "started")
            has_clock |= _has_event(before, "turn_timed")
            name, command = f"{match_id}: version {version}", body.command.WhichOneof("kind")
            if has_clock and command != "extend":
                lost = _blacked_out(history, _time(before), _time(body))
                if max(lost, default=0) > TOLERANCE:
                    yield f"{name} ({command}) ends a turn that lost {max(lost):.1f} s to an outage"
            elif command == "expire":
                since = _time(before if started else log.bodies[0])
                allowed = settings.abandon_after if started else settings.start_within
                lost = _blacked_out(history, since, _time(body))
                had = _time(body) - since - sum(span for span in lost if span > TOLERANCE)
                if had < allowed.ToMilliseconds() / 1000 - TOLERANCE / 2:
                    yield f"{name} ends the match after only {had:.1f} s of service"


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


def _blacked_out(history, since, until):
    """How long each blackout lasted within that time."""
    return [
        min(span.ended, until) - max(span.began, since)
        for span in history.blackouts
        if span.began < until and span.ended > since
    ]


def _time(body):
    return body.time_ms / 1000


def _has_event(body, kind):
    return any(event.HasField(kind) for event in body.events)
