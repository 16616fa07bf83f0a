"""The checks on a match's entries, whether they come from an export or from the database."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256

from google.protobuf.message import DecodeError

from kozyr.core.refusals import Reason, Refusal
from kozyr.core.table import Dealt
from kozyr.core.text import quoted
from kozyr.fair.chain import first_link, next_link
from kozyr.fair.shuffle import SEED_SIZE, seed_hash
from kozyr.fair.signing import commitment_statement, head_statement, is_signed
from kozyr.match.commands.creation import decide_creation, match_id_for
from kozyr.match.commands.decide import decide
from kozyr.match.commands.settings import create_command
from kozyr.match.encoder.entries import encode_body
from kozyr.match.entries import is_checkpoint
from kozyr.match.fold import Draft
from kozyr.match.model import WAITING, CommandEnvelope, Match
from kozyr.match.old_entries import amend, decide_as_before
from kozyr.match.times import YEAR_9000
from kozyr.match.version import MatchVersion, envelope_in
from kozyr.record.proof import format_of
from kozyr.v1.log_pb2 import Annex, Command, Entry, EntryBody
from kozyr.v1.match_pb2 import Event
from kozyr.v1.settings_pb2 import Settings

_OF_SIGNED_PLAY = (
    Reason.SIGNED_PLAY_REQUIRED,
    Reason.SIGNATURE_INVALID,
    Reason.SEED_REFUSED,
    Reason.STALE_MOVE,
    Reason.VERSION_NOT_FOUND,
)


class Fault(Exception):
    """The first thing that a check found wrong, and the entry that it is in, if any."""

    def __init__(self, check: str, entry: int | None, cause: str) -> None:
        self.check = check
        self.entry = entry
        super().__init__(cause if entry is None else f"entry {entry}: {cause}")


def creation_of(entries: Sequence[Entry]) -> Event.Created:
    """The first entry's first event, on which every other check stands."""
    if not entries or entries[0].version != 1:
        raise Fault("proof", 1, "it is missing")
    body = _body(entries[0], 1, "proof")
    if not body.events or not body.events[0].HasField("created"):
        raise Fault("proof", 1, "it does not create a match")
    created, creator = body.events[0].created, envelope_in(body).actor
    if created.match_id != match_id_for(created.tenant, creator, body.request_id):
        raise Fault("proof", 1, "the match's id does not follow from its creation")
    return created


def check_format(created: Event.Created, written: int) -> None:
    """So that no match can pass for one with signed play, or escape its checks."""
    try:
        due = format_of(Settings.FromString(created.commitment.settings))
    except DecodeError:
        due = 1  # `decide_again` says what is wrong
    if written != due:
        raise Fault("proof", None, f"it has format {written}, and its settings make it {due}")


def check_seed(created: Event.Created) -> None:
    seed = created.server_seed
    if len(seed) != SEED_SIZE or seed_hash(seed) != created.commitment.seed_hash:
        raise Fault("seed", 1, "the server's seed is not the one that it committed to")


def check_chain(created: Event.Created, entries: Sequence[Entry]) -> None:
    head, seed = first_link(created.match_id), created.server_seed
    for version, entry in enumerate(entries, start=1):
        if entry.version != version:
            raise Fault("chain", version, f"version {entry.version} stands in its place")
        head = next_link(head, seed, version, entry.body)
        if entry.hash != head:
            raise Fault("chain", version, "its hash does not follow from it and the entry before")
        check_annex(entry)


def check_annex(entry: Entry) -> None:
    if annex := entry.annex:
        version = entry.version
        if sha256(annex).digest() != _body(entry, version, "chain").command.create.annex_hash:
            raise Fault("chain", version, "its labels are not the ones that were hashed")


def check_signatures(
    created: Event.Created, entries: Sequence[Entry], keys: Mapping[str, bytes]
) -> int:
    """Check the signatures that are there, and count them. `decide_again` misses the others."""
    match_id, commitment = created.match_id, created.commitment
    promise = commitment_statement(match_id, commitment.seed_hash, commitment.settings)
    if cause := signature_fault(keys, commitment.key_id, promise, commitment.signature):
        raise Fault("signatures", 1, f"the commitment {cause}")
    signed = [(at, entry) for at, entry in enumerate(entries, 1) if entry.signature or entry.key_id]
    for version, entry in signed:
        head = head_statement(match_id, entry.version, entry.hash)
        if cause := signature_fault(keys, entry.key_id, head, entry.signature):
            raise Fault("signatures", version, f"it {cause}")
    return 1 + len(signed)


def signature_fault(
    keys: Mapping[str, bytes], key_id: str, statement: bytes, signature: bytes
) -> str | None:
    if key_id not in keys:
        return f"is signed with the key {quoted(key_id)}, which is not among those given"
    return None if is_signed(keys[key_id], statement, signature) else "has a false signature"


def decide_again(entries: Sequence[Entry]) -> Iterator[MatchVersion]:
    """Every version, made by deciding its command anew. The logged events are only compared."""
    match = None
    for version, entry in enumerate(entries, start=1):
        stored, body = entry.body, _body(entry, version, "moves")
        envelope, was_waiting = envelope_in(body), match is not None and match.status == WAITING
        try:
            draft = _decide_as_logged(decide, match, envelope, body, entry, version)
        except Fault as fault:
            if not (was_waiting and match and _may_be_old(match.terms.settings)):
                raise
            try:
                draft = _decide_as_logged(decide_as_before, match, envelope, body, entry, version)
            except Fault:
                raise fault from None
        match = draft.match
        if was_waiting:
            amend(match, envelope, draft.events)
        if not entry.signature and is_checkpoint(draft):
            raise Fault("signatures", version, "it is a checkpoint, and is not signed")
        match.hash, beside = entry.hash, (entry.key_id, entry.signature, entry.annex)
        yield MatchVersion(match, stored, draft.events, draft.changes_match, *beside, envelope)


def _may_be_old(settings: Settings) -> bool:
    return not (settings.entry_required or settings.signed_play)


def _body(entry: Entry, version: int, check: str) -> EntryBody:
    try:
        return EntryBody.FromString(entry.body)
    except DecodeError:
        raise Fault(check, version, "it cannot be read") from None


def _decide_as_logged(
    rules: Callable[[Match, CommandEnvelope, int], Draft],
    match: Match | None,
    envelope: CommandEnvelope,
    body: EntryBody,
    entry: Entry,
    version: int,
) -> Draft:
    if not (match.time if match else 0) <= body.time_ms < YEAR_9000:
        raise Fault("moves", version, "its time is out of order")
    try:
        draft = rules(match, envelope, body.time_ms) if match else _create(envelope, body, entry)
    except Refusal as refusal:
        cause = f"its command is refused as {refusal.reason}: {refusal}"
        is_players = match and match.terms.signed_play and refusal.reason in _OF_SIGNED_PLAY
        raise Fault("players" if is_players else "moves", version, cause) from None
    again = encode_body(draft, envelope)
    # Equal bytes are the quick way. Protobuf may also write equal messages differently.
    if again != entry.body and EntryBody.FromString(again) != body:
        raise _difference(draft, EntryBody.FromString(again), body)
    return draft


def _create(envelope: CommandEnvelope, body: EntryBody, entry: Entry) -> Draft:
    created = body.events[0].created
    try:
        signed = Settings.FromString(created.commitment.settings)
        labels = dict(Annex.FromString(entry.annex).labels)
    except DecodeError:
        raise Fault("moves", 1, "its settings or labels cannot be read") from None
    # This is what stops chosen cards from passing as a shuffle.
    complete = create_command(signed, created.script, envelope.actor)
    complete.settings.rules_version = signed.rules_version
    complete.annex_hash = envelope.command.create.annex_hash
    if complete.settings != signed or envelope.command != Command(create=complete):
        raise Fault("moves", 1, "its settings or script are not the ones that were signed")
    return decide_creation(created, envelope.actor, body.time_ms, labels)


def _difference(draft: Draft, again: EntryBody, logged: EntryBody) -> Fault:
    match = draft.match
    pairs = zip(draft.events, again.events, logged.events, strict=False)
    first = next((event for event, expected, found in pairs if expected != found), None)
    if isinstance(first, Dealt):
        origin = "script" if match.table.deal < len(match.terms.script) else "seeds"
        cause = f"deal {match.table.deal + 1} is not the one that follows from the {origin}"
        return Fault("deals", match.version, cause)
    return Fault("moves", match.version, "its command does not cause the events that are logged")
