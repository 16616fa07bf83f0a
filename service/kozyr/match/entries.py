"""An accepted command becomes the next entry of its match's log."""

from kozyr.fair.chain import next_link
from kozyr.fair.signing import Signer, head_statement
from kozyr.match.commands.decide import decide
from kozyr.match.encoder.entries import encode_body
from kozyr.match.fold import Draft
from kozyr.match.model import CommandEnvelope, Match
from kozyr.match.version import MatchVersion


def advance(match: Match, envelope: CommandEnvelope, now: int, signer: Signer) -> MatchVersion:
    """Decide a command and make its entry. Time never runs backwards in a log."""
    return make_entry(decide(match, envelope, max(now, match.time)), envelope, signer)


def make_entry(
    draft: Draft, envelope: CommandEnvelope, signer: Signer, annex: bytes = b""
) -> MatchVersion:
    match, terms = draft.match, draft.match.terms
    body = encode_body(draft, envelope)
    match.hash = next_link(match.hash, terms.server_seed, match.version, body)
    key_id, signature = "", b""
    if is_checkpoint(draft):
        key_id = signer.key_id
        signature = signer.sign(head_statement(terms.match_id, match.version, match.hash))
    return MatchVersion(
        match, body, draft.events, draft.changes_match, key_id, signature, annex, envelope
    )


def is_checkpoint(draft: Draft) -> bool:
    """The head is signed at the lock, the start and each deal's end, and from the end on."""
    before, match = draft.before, draft.match
    if match.over or match.status != before.status or match.locked_in != before.locked_in:
        return True
    return match.table is not None and match.table.deal != before.table.deal
