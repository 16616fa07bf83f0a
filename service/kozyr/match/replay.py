"""Entries fold into the state of their match."""

from hashlib import sha256
from typing import Any

from google.protobuf.message import DecodeError
from msgspec.structs import replace

from kozyr.core.refusals import Reason, Refusal
from kozyr.fair.chain import next_link
from kozyr.match import old_entries
from kozyr.match.encoder.entries import decode_body
from kozyr.match.fold import evolve, evolve_table, note_command, unplayed
from kozyr.match.model import WAITING, Match
from kozyr.match.schema import UNKNOWN_VALUE, has_unknown_fields, names_in
from kozyr.match.version import MatchVersion, envelope_in
from kozyr.v1.log_pb2 import Annex, Entry, EntryBody
from kozyr.v1.match_pb2 import Event


def replay(match: Match | None, entry: Entry) -> MatchVersion:
    """Fold the next entry, checking that it is the next link of the chain."""
    return replay_fields(
        match, entry.version, entry.body, entry.hash, entry.key_id, entry.signature, entry.annex
    )


def replay_fields(
    before: Match | None,
    claimed_version: int,
    body: bytes,
    claimed_hash: bytes,
    key_id: str,
    signature: bytes,
    annex: bytes,
    hash_bytes: int = 32,
) -> MatchVersion:
    """As `replay`, for an entry of whose hash only the first `hash_bytes` may be at hand."""
    version = before.version + 1 if before else 1
    try:
        match = replace(before) if before else _unplayed(EntryBody.FromString(body), annex)
        match.version = version
        match.hash = next_link(match.hash, match.terms.server_seed, version, body)
        if claimed_version != version or claimed_hash != match.hash[:hash_bytes]:
            raise unchained(version)
        if has_unknown_fields(parsed := EntryBody.FromString(body)):
            raise _too_new(version)
        match.time, events, turn = decode_body(match.terms.game, body)
        changed, envelope = _fold(match, events), envelope_in(parsed)
        match.turn = turn or match.turn
        if changed and UNKNOWN_VALUE in names_in(parsed):  # a plain move has only cards
            raise _too_new(version)
        if changed and before and before.status == WAITING:
            old_entries.amend(match, envelope, events)
        if before:
            note_command(before, match, envelope.actor, envelope.command)
    except Refusal as refusal:
        if refusal.reason in (Reason.MATCH_DAMAGED, Reason.RULES_TOO_NEW):
            raise
        raise damaged(version, "cannot be read") from None
    except (DecodeError, LookupError, ValueError, TypeError, AttributeError, ArithmeticError):
        raise damaged(version, "cannot be read") from None
    return MatchVersion(match, body, events, changed, key_id, signature, annex, envelope)


def _unplayed(body: EntryBody, annex: bytes) -> Match:
    if annex and sha256(annex).digest() != body.command.create.annex_hash:
        raise damaged(1, "has labels that do not fit their hash")
    labels = dict(Annex.FromString(annex).labels)
    return unplayed(body.events[0].created, envelope_in(body).actor, body.time_ms, labels)


def _fold(match: Match, events: list[Any]) -> bool:
    """Whether they may have changed the seats or the status."""
    changed = False
    for event in events:
        if type(event) is Event:
            evolve(match, event)
            changed = True
        else:
            evolve_table(match, match.terms.game.evolve(match.table, event), (event,))
    return changed


def _too_new(version: int) -> Refusal:
    sentence = (
        "Entry {version} of the match has something that this Kozyr does not know: upgrade it"
    )
    return Refusal(Reason.RULES_TOO_NEW, sentence, version=version)


def unchained(version: int) -> Refusal:
    return damaged(version, "does not fit the hash chain")


def damaged(version: int, fault: str) -> Refusal:
    sentence = "The match's log is damaged: entry {version} {fault}"
    return Refusal(Reason.MATCH_DAMAGED, sentence, version=version, fault=fault)
