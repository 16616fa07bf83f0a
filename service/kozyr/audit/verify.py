"""Verifying an export, offline (P6)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from kozyr.audit import log
from kozyr.audit.log import Fault
from kozyr.audit.readable import check_readable
from kozyr.audit.receipts import check_receipts
from kozyr.audit.report import Check, Report
from kozyr.audit.seats import moves_by_seat, signed_play_notes
from kozyr.core.text import counted, quoted
from kozyr.fair.signing import key_id
from kozyr.match.model import PLATFORM, Match
from kozyr.record.model import Record, RecordError
from kozyr.record.proof import Proof, read_proof
from kozyr.record.reader import parse_record
from kozyr.record.transcript import Transcript, transcribe
from kozyr.v1.fairness_pb2 import Receipt
from kozyr.v1.match_pb2 import CAUSE_EJECTED, Event

CHECKS = ("proof", "seed", "chain", "signatures", "deals", "moves", "readable")


def verify(
    record: Record | str | bytes, keys: Iterable[bytes] = (), receipts: Iterable[Receipt] = ()
) -> Report:
    """Check an export. Only text that is no record at all raises, with a RecordError.

    Given public keys, it accepts signatures by those alone. Otherwise it uses the record's own.
    """
    record = record if isinstance(record, Record) else parse_record(record)
    trusted, kept = {key_id(key): key for key in keys}, list(receipts)
    try:
        proof = read_proof(record.proof)
        created = log.creation_of(proof.entries)
        log.check_format(created, proof.format)
    except (RecordError, Fault) as fault:
        entry = fault.entry if isinstance(fault, Fault) else None
        return Report((Check("proof", False, str(fault), entry),), keys_trusted=bool(trusted))
    names = (*CHECKS, "players") if proof.format > 1 else CHECKS
    findings = _Findings((*names, "receipts") if kept else names)
    _check_history(findings, created, proof, trusted or proof.keys, kept)
    transcript = _check_play(findings, record, proof)
    notes = [] if trusted else [_own_keys_note(proof)]
    if transcript:
        notes += _shuffle_notes(transcript.match, len(transcript.deals))
        notes += _platform_notes(transcript) + signed_play_notes(transcript.match)
    return Report(
        tuple(findings.checks.values()),
        tuple(notes),
        created.match_id,
        bool(created.script),
        bool(trusted),
        proof.entries,
        moves_by_seat(transcript) if transcript and proof.format > 1 else (),
    )


class _Findings:
    def __init__(self, names: Sequence[str]) -> None:
        self.checks = {name: Check(name, None, "an earlier fault stopped it") for name in names}

    def passed(self, name: str, detail: str) -> None:
        if self.checks[name].passed is None:
            self.checks[name] = Check(name, True, detail)

    @contextmanager
    def step(self) -> Iterator[None]:
        """A fault ends this step, and the next one goes ahead."""
        try:
            yield
        except Fault as fault:
            if self.checks[fault.check].passed is not False:
                self.checks[fault.check] = Check(fault.check, False, str(fault), fault.entry)


def _check_history(
    findings: _Findings,
    created: Event.Created,
    proof: Proof,
    keys: Mapping[str, bytes],
    receipts: Sequence[Receipt],
) -> None:
    entries = proof.entries
    with findings.step():
        if proof.keys.keys() - {created.commitment.key_id, *(entry.key_id for entry in entries)}:
            raise Fault("proof", None, "it lists a key that signed nothing")
        findings.passed("proof", f"match {created.match_id}, versions 1 to {len(entries)}")
    with findings.step():
        log.check_seed(created)
        findings.passed("seed", "the server's seed is the one that it committed to")
    with findings.step():
        log.check_chain(created, entries)
        findings.passed("chain", "every entry's hash follows from the one before")
    with findings.step():
        count = log.check_signatures(created, entries, keys)
        findings.passed("signatures", f"the commitment and {counted(count - 1, 'checkpoint')} hold")
    if receipts:
        with findings.step():
            version = check_receipts(created.match_id, entries, receipts, keys)
            findings.passed("receipts", f"the history up to version {version} was not rewritten")


def _check_play(findings: _Findings, record: Record, proof: Proof) -> Transcript | None:
    transcript = None
    with findings.step():
        transcript = transcribe(log.decide_again(proof.entries))
        origin = "the script and the seeds" if transcript.match.terms.script else "the seeds"
        deals = counted(len(transcript.deals), "deal")
        findings.passed("deals", f"every deck, dealer and cut follows from {origin} ({deals})")
        if not transcript.match.over:
            raise Fault("moves", len(proof.entries) + 1, "it is missing: the match has not ended")
        moves = counted(len(transcript.moves), "move")
        findings.passed("moves", f"every command causes the events that are logged ({moves})")
        if proof.format > 1:
            signed = counted(sum(move.signed for move in transcript.moves), "move")
            findings.passed("players", f"the seats' keys signed every seed, and {signed}")
        check_readable(record, transcript)
        findings.passed("readable", "the players, rules, deals and moves are those of the entries")
    return transcript


def _own_keys_note(proof: Proof) -> str:
    return (
        f"The key ({', '.join(proof.keys) or 'none'}) came only from the file itself, so this "
        "does not show who signed. Verify again with the key that the server publishes."
    )


def _shuffle_notes(match: Match, deals: int) -> list[str]:
    notes, script = [], match.terms.script
    if script:
        chosen = counted(len(script), "deal")
        notes.append(
            f"The match was scripted: its creator chose the cards of {chosen}, "
            "so it proves nothing about a shuffle."
        )
    unseeded = [quoted(chair.player) for chair in match.chairs if not (chair.seed or chair.bot)]
    if deals > len(script) and not any(chair.seed for chair in match.chairs):
        notes.append("No player added a seed, so the server alone decided the cards.")
    elif deals > len(script) and unseeded:
        notes.append(f"No seed came from {', '.join(unseeded)}, who must trust the other seeds.")
    return notes


def _platform_notes(transcript: Transcript) -> list[str]:
    match, moves = transcript.match, transcript.moves
    if match.result and match.result.cause == CAUSE_EJECTED:
        moves = moves[:-1]  # a record shows that as a resignation
    made = Counter((m.move.seat, m.sender.subject) for m in moves if m.sender.role == PLATFORM)
    ejected = [f"The platform ejected {quoted(c.player)}." for c in match.chairs if c.ejected]
    return ejected + [
        f"The platform {quoted(platform)} made {counted(count, 'move')} "
        f"for {quoted(match.chairs[seat].player)}."
        for (seat, platform), count in sorted(made.items())
    ]
