"""A checker for each promise. It compares a history with the log, and yields what is wrong."""

import copy
from collections import Counter, defaultdict
from itertools import zip_longest

from kozyr.api.errors import STATUS_CODES
from kozyr.audit.updates import comparable, updates_for
from kozyr.match.old_entries import drop_cause
from tests.torture.blame import blame
from tests.torture.history import OK, TRY_AGAIN, WEBHOOK_TYPES
from tests.torture.leaks import leaks
from tests.torture.rig import NODES

# What a well-formed command may be told when another got there first.
LOST_A_RACE = {
    reason.value
    for reason, status in STATUS_CODES.items()
    if status.name in ("FAILED_PRECONDITION", "ABORTED")
}
# Of those, what only an operator's work can cause.
OPERATORS_FAULT = {"MATCH_HELD", "MATCH_KEY_MISSING", "RULES_TOO_NEW", "UPGRADE_IN_PROGRESS"}
LONGEST_WAIT = 1  # second, of a query for a migration
REUSED = "REQUEST_ID_REUSED"
LOBBY = "kozyr:lobby"


def losses(history):
    """P1: whatever was acknowledged or shown is in the log, at that version."""
    for attempt in history.attempts:
        if attempt.outcome == OK:
            log, version = history.logs.get(attempt.match_id), attempt.version
            body = log.bodies[version - 1] if log and log.has(version) else None
            if body is None or _command_in(body) != (attempt.request_id, attempt.content):
                yield f"{attempt.match_id}: {attempt.request_id} is lost from version {version}"
    for stream in history.streams:
        log = history.logs.get(stream.match_id)
        for update in stream.updates:
            if not (log and log.bears_out(update)):
                yield f"{stream.match_id}: version {update.version} was shown, and is lost"


def repeats(history):
    """P2: a command takes effect once, and from then on its id always gets the same answer."""
    attempts, applied = defaultdict(list), Counter()
    for attempt in history.attempts:
        attempts[attempt.request_id].append(attempt)
    for match_id, log in history.logs.items():
        for body in log.bodies:
            request_id, content = _command_in(body)
            if body.actor.subject not in ("", LOBBY):
                applied[request_id] += 1
                if applied[request_id] > 1:
                    yield f"{match_id}: {request_id} was applied twice"
                if all(sent.content != content for sent in attempts.get(request_id, ())):
                    yield f"{match_id}: {request_id!r} is in the log, but nobody sent that"
    for own in attempts.values():
        yield from _changed_answers(own)


def _changed_answers(attempts):
    acknowledged = [attempt for attempt in attempts if attempt.outcome == OK]
    first = min(acknowledged, key=lambda attempt: attempt.ended, default=None)
    for attempt in attempts:
        name, outcome = f"{attempt.match_id}: {attempt.request_id}", attempt.outcome
        if outcome in TRY_AGAIN:
            continue
        if first and attempt.content != first.content:
            if outcome != REUSED:
                yield f"{name} was used for another command, and got {outcome}"
        elif outcome == OK:
            if attempt.answer != first.answer:
                yield f"{name} got two different answers"
        elif first and attempt.began > first.ended:
            yield f"{name} was acknowledged, and later got {outcome}"
        elif outcome not in LOST_A_RACE:
            yield f"{name} got {outcome}"


def _command_in(body):
    command = body.command
    is_move = command.HasField("play")
    return body.request_id, command.play.move.SerializeToString() if is_move else command.join.seed


def disorder(history):
    """P3: a stream goes on from where it was asked to, one version at a time, to the end."""
    for stream in history.streams:
        name, last = f"{stream.match_id}: a stream on node {stream.node}", stream.after
        for update in stream.updates:
            if last is not None and update.version != last + 1:
                yield f"{name} gave version {update.version} after {last}"
            last = update.version
        if stream.outcome == OK:
            log = history.logs.get(stream.match_id)
            if not (log and log.result is not None and last == len(log.entries)):
                yield f"{name} ended at version {last}, before the match did"
        elif stream.outcome not in TRY_AGAIN:
            yield f"{name} could not go on after version {last}: {stream.outcome}"
        elif stream.resume_after not in (None, last):
            yield f"{name} gave version {last}, and said to resume after {stream.resume_after}"


def drift(history):
    """P5: each update, from whichever node's cache, is what a fresh fold of the log gives."""
    streams = defaultdict(list)
    for stream in history.streams:
        if stream.received and stream.match_id in history.logs:
            streams[stream.match_id, stream.viewer].append(stream)
    for (match_id, viewer), own in streams.items():
        replayed = {u.hash: u for u in updates_for(history.logs[match_id].entries, viewer)}
        for stream in own:
            for update in stream.updates:
                if update.hash in replayed and comparable(update) != replayed[update.hash]:
                    yield f"{match_id}: version {update.version} is not what the log gives"


def stuck_matches(history):
    """P7: every match has ended, though nobody was there to end it."""
    for match_id, log in history.logs.items():
        if log.result is None:
            yield f"{match_id}: stuck at version {len(log.entries)}"


def hold_ups(history):
    """P8: a stalled reader is cut off, while its node plays on and shows the same matches."""
    for number, stall in enumerate(history.stalls, start=1):
        name = f"stall {number} on node {stall.node}"
        cut_off = {s.match_id: s.resume_after for s in stall.unread if s.resume_after is not None}
        if not cut_off:
            yield f"{name}: the reader was never cut off"
        elif not any(
            update.version > cut_off[stream.match_id]
            for stream in stall.beside
            if stream.match_id in cut_off
            for update in stream.updates
        ):
            yield f"{name}: other readers got no further than the stalled one"
        if not _served_during(history, stall, stall.node):
            yield f"{name}: the node acknowledged no command meanwhile"
    for number, greed in enumerate(history.greeds, start=1):
        if not _served_during(history, greed, greed.node):
            yield f"greed {number} on node {greed.node}: it acknowledged no command meanwhile"


def _served_during(history, span, node):
    return any(
        attempt.outcome == OK and span.began < attempt.began and attempt.ended < span.ended
        for attempt in history.attempts
        if attempt.node == node
    )


def harm_by_the_operator(history):
    """P10: nobody was refused or held up, and the backup has all that came before it."""
    for attempt in history.attempts:
        if attempt.outcome in OPERATORS_FAULT:
            yield f"{attempt.match_id}: {attempt.request_id} got {attempt.outcome}"
    if migration := history.migration:
        if migration.longest_wait > LONGEST_WAIT:
            yield f"a query waited {migration.longest_wait:.1f} s for the migration"
        for node in range(NODES):
            if not _served_during(history, migration.stalled, node):
                yield f"node {node} acknowledged no command while the migration waited"
    if backup := history.backup:
        for attempt in history.attempts:
            if attempt.outcome == OK and attempt.ended < backup.began:
                saved = backup.logs.get(attempt.match_id)
                if not (saved and saved.has(attempt.version)):
                    yield f"{attempt.match_id}: the backup lacks version {attempt.version}"
        for match_id, saved in backup.logs.items():
            log = history.logs.get(match_id)
            if not log or log.entries[: len(saved.entries)] != saved.entries:
                yield f"{match_id}: the backup is not the beginning of its log"


def lobby_faults(history):
    """Each player who asked for a quick match has a seat in just one, and was told that one."""
    seats = defaultdict(list)
    for match_id, log in history.logs.items():
        if log.bodies[0].actor.subject == LOBBY:
            for seat in log.bodies[0].command.create.settings.seats:
                seats[seat.player_id].append(match_id)
    for player in sorted(seats.keys() | history.quick_matches.keys()):
        if seats[player] != [told := history.quick_matches.get(player)]:
            yield f"{player} was told of {told}, and has a seat in {seats[player]}"


def webhook_faults(history):
    """A receiver that drops each webhook-id that it has had gets every event once, in order."""
    taken = {}
    for message_id, cursor in history.deliveries:
        if taken.setdefault(message_id, cursor) != cursor:
            yield f"the events {taken[message_id]} and {cursor} share a webhook-id"
    due = [event.cursor for event in history.feed if event.type in WEBHOOK_TYPES]
    for got, wanted in zip_longest(taken.values(), due):
        if got != wanted:
            yield f"the webhook brought event {got} where {wanted} was due"
            break


def feed_faults(history):
    """The feed has each event of the log once, in its match's order, under a cursor that holds."""
    told = defaultdict(list)
    for place, event in enumerate(history.feed, start=1):
        if event.cursor != str(place):
            yield f"event {place} of the feed has the cursor {event.cursor}"
            break
    for event in history.feed:
        if (kind := event.type.removeprefix("kozyr.match.")) != "player_awaited":  # is not logged
            told[event.match.match_id].append((event.match.version, kind))
    for match_id in sorted(told.keys() | history.logs.keys()):
        due = list(_feed_of(history.logs[match_id])) if match_id in history.logs else []
        if told[match_id] != due:
            yield f"{match_id}: the feed told {told[match_id]}, and the log has {due}"
    again = map(_as_first_read, history.feed_afterwards, history.feed)
    if list(again) != history.feed:
        yield "the feed read differently the second time"


def _as_first_read(event, first):
    """A node of the previous release sent results without their causes."""
    event = copy.deepcopy(event)
    if not first.match.result.cause:
        drop_cause(event.match.result)
    return event


def _feed_of(log):
    for version, body in enumerate(log.bodies, start=1):
        kinds = list(_told_of(body))
        if "deal_scored" in kinds:  # a player who goes out as the deal ends is no news
            kinds = [kind for kind in kinds if kind != "player_out"]
        yield from ((version, kind) for kind in kinds)


def _told_of(body):
    names = {"created": "created", "joined": "seat_taken", "started": "started"}
    for event in body.events:
        kind = event.WhichOneof("kind")
        if kind in names:
            yield names[kind]
        elif kind == "ended":
            yield "finished" if event.ended.sides else "aborted"
        elif event.game.durak.HasField("went_out"):
            yield "player_out"
        elif event.game.durak.HasField("deal_ended") or event.game.kozel.HasField("deal_scored"):
            yield "deal_scored"
    if body.actor.subject != LOBBY:
        yield from ("player_invited" for s in body.command.create.settings.seats if s.player_id)


CHECKERS = {
    "P1 nothing acknowledged or shown is lost": losses,
    "P2 nothing is applied twice, and a retry gets the same answer": repeats,
    "P3 no stream has a gap or a repeat": disorder,
    "P4 no hidden card or seed is shown": leaks,
    "P5 every update is a fold of the log": drift,
    "P7 no match is stuck": stuck_matches,
    "P8 others play on beside a stalled reader or a greedy caller": hold_ups,
    "P9 nobody loses time, a match or rating to an outage, their node or a clock": blame,
    "P10 the upgrade harms nobody, and the backup is whole": harm_by_the_operator,
    "The lobby seats each player once": lobby_faults,
    "The webhook brings each event, in order": webhook_faults,
    "The feed has each event once": feed_faults,
}
