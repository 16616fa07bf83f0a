"""Verifying an export, and comparing it with what one player saw and sent (P6)."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kozyr.audit.log import Fault
from kozyr.audit.report import Check, Report
from kozyr.audit.updates import comparable, updates_for
from kozyr.audit.verify import verify
from kozyr.client.evidence import Evidence
from kozyr.core.text import counted
from kozyr.match.old_entries import drop_cause
from kozyr.match.version import MatchVersion
from kozyr.match.views.summary import summary
from kozyr.record.export import versions_of
from kozyr.record.model import RecordError
from kozyr.v1.match_pb2 import Match, Update

Log = Sequence[MatchVersion]


def judge(export: bytes, keys: Sequence[bytes], evidence: Evidence) -> Report:
    if not keys:
        return Report((Check("signatures", False, "the server lists no signing key"),))
    try:
        report = verify(export, keys, evidence.receipts)
    except RecordError as error:
        return Report((Check("proof", False, str(error)),))
    if not all(check.passed for check in report.checks if check.name != "receipts"):
        return report
    log = list(versions_of(report.entries))
    comparisons: dict[str, Callable[[Log, Evidence], str]] = {
        "commitment": _commitment,
        "own seed": _own_seed,
        "own key": _own_key,
        "updates": _updates,
        "own moves": _own_moves,
    }
    checks = list(report.checks)
    for name, compare in comparisons.items():
        try:
            if detail := compare(log, evidence):
                checks.append(Check(name, True, detail))
        except Fault as fault:
            checks.append(Check(name, False, str(fault), fault.entry))
    return replace(report, checks=tuple(checks), notes=(*_notes(log, evidence), *report.notes))


def _commitment(log: Log, evidence: Evidence) -> str:
    terms = log[0].match.terms
    if terms.match_id != evidence.match_id:
        raise Fault("commitment", 1, "it is the record of another match")
    if evidence.commitment is None:
        return ""
    if terms.commitment != evidence.commitment:
        raise Fault("commitment", 1, "it is not the commitment that you were shown")
    return "it is the one that you were shown"


def _own_seed(log: Log, evidence: Evidence) -> str:
    if not evidence.seed:
        return ""
    if log[0].match.terms.signed_play:
        return _revealed_seed(log, evidence) if evidence.revealed else ""
    joined, last = _own_join(log, evidence), log[-1].match
    seat = last.seat_of(evidence.player_id)
    if joined is None or (seat is not None and last.chairs[seat].seed != evidence.seed):
        raise Fault("own seed", None, "the seed that you added is not the one in your seat")
    return "it is in the log" if seat is None else "it is the one in your seat"


def _revealed_seed(log: Log, evidence: Evidence) -> str:
    last = log[-1].match
    if last.result and evidence.player_id in last.result.absent_player_ids and not last.started_at:
        raise Fault("own seed", last.version, "it says that you withheld a seed which you sent")
    if last.started_at is None:
        return ""
    seat = last.seat_of(evidence.player_id)
    if seat is None or last.chairs[seat].seed != evidence.seed:
        raise Fault("own seed", None, "the seed that you revealed is not the one in your seat")
    return "it is the one in your seat"


def _own_key(log: Log, evidence: Evidence) -> str:
    """What the seat's key signed is the player's own, so long as that key is."""
    own_key, player = evidence.public_key, evidence.player_id

    def key_at(version: MatchVersion) -> bytes | None:
        seat = version.match.seat_of(player)
        return None if seat is None else version.match.chairs[seat].public_key

    if not own_key:
        return ""
    first = next((version for version in log if key_at(version) == own_key), None)
    if evidence.seed and (first is None or first.match.started_at is not None):
        raise Fault("own key", None, "your seat was not given this device's key when you sat down")
    if first is None:
        return ""
    for version in log[first.number :]:
        play = version.envelope.command.play
        if key_at(version) not in (own_key, None):
            cause = "your seat has a key that is not this device's, so somebody else could move"
            raise Fault("own key", version.number, cause)
        if play.player_id == player and not play.signature:
            raise Fault("own key", version.number, "it is a move for you that you did not sign")
    return f"this device held your seat from version {first.number} on"


def _own_join(log: Log, evidence: Evidence) -> MatchVersion | None:
    own = evidence.player_id, evidence.seed
    joins = ((version, version.envelope.command.join) for version in log)
    return next((version for version, join in joins if (join.player_id, join.seed) == own), None)


def _updates(log: Log, evidence: Evidence) -> str:
    due = list(updates_for((version.entry for version in log), evidence.player_id))
    seen = sorted(map(Update.FromString, evidence.updates), key=lambda update: update.version)
    for update in seen:
        update.DiscardUnknownFields()  # a newer server's
        if not 1 <= update.version <= len(due):
            raise Fault("updates", update.version, "you were shown it, and it is missing")
        true_match = summary(log[update.version - 1].match)
        if not update.match.result.cause:  # an older server does not send it
            drop_cause(true_match.result)
        if comparable(update) != due[update.version - 1] or (
            update.HasField("match") and _public(update.match) != _public(true_match)
        ):
            raise Fault("updates", update.version, "it is not what you were shown")
    versions = counted(len({update.version for update in seen}), "version")
    return f"what you were shown is what the log says ({versions})"


def _public(match: Match) -> tuple[object, ...]:
    seats = [(s.player_id, s.taken, s.bot, s.seeded, s.public_key) for s in match.seats]
    return (
        seats,
        match.seats_locked,
        match.status,
        match.settings,
        match.commitment,
        match.result,
        match.seeds,
    )


def _own_moves(log: Log, evidence: Evidence) -> str:
    # A table that joined by itself has been there throughout, and knows all that it sent.
    joined = _own_join(log, evidence) if evidence.seed else None
    logged = {}
    for match_version in log:
        (actor, command, request_id), version = match_version.envelope, match_version.number
        player = command.play.player_id or actor.subject
        if not command.HasField("play") or player != evidence.player_id:
            continue
        if (sent := evidence.sent.get(request_id)) is not None:
            played = command.play.move, command.play.seen_version
            if played != (sent.move, sent.seen_version) or request_id in logged:
                raise Fault("own moves", version, "it is not the move that you sent")
            logged[request_id] = version
        elif joined is not None and actor == joined.envelope.actor:
            raise Fault("own moves", version, "it is a move in your name that you did not send")
    for request_id, version in evidence.acknowledged.items():
        if logged.get(request_id) != version:
            raise Fault("own moves", version, "it is not the move that the server accepted")
    return f"what you sent is what the log says ({counted(len(logged), 'move')})" if logged else ""


def _notes(log: Log, evidence: Evidence) -> list[str]:
    last = log[-1].match
    seat = last.seat_of(evidence.player_id) if evidence.player_id else None
    if seat is None or evidence.seed or (last.terms.signed_play and last.started_at is None):
        return []
    if not last.chairs[seat].seed:
        return ["You were seated without a seed of your own, so you had no part in the shuffle."]
    what = "seed and earlier moves are" if last.terms.signed_play else "seed is"
    return [f"You joined from elsewhere, so this does not show that your seat's {what} your own."]
