"""An accepted command becomes the next entry of its match's log."""

from typing import Any

from kozyr.core.game import AnyGame
from kozyr.core.splicing import nested, part, unsigned
from kozyr.fair.chain import next_link
from kozyr.fair.signing import Signer, head_statement
from kozyr.games import wire
from kozyr.match.commands.decide import decide
from kozyr.match.fold import Draft
from kozyr.match.model import Actor, CommandEnvelope, Match
from kozyr.match.version import MatchVersion
from kozyr.v1 import match_pb2
from kozyr.v1.log_pb2 import EntryBody
from kozyr.v1.match_pb2 import Event

_TIME, _REQUEST_ID = EntryBody.TIME_MS_FIELD_NUMBER, EntryBody.REQUEST_ID_FIELD_NUMBER
_COMMAND, _EVENTS = EntryBody.COMMAND_FIELD_NUMBER, EntryBody.EVENTS_FIELD_NUMBER


def advance(match: Match, envelope: CommandEnvelope, now: int, signer: Signer) -> MatchVersion:
    """Decide a command and make its entry. Time never runs backwards in a log."""
    return seal(decide(match, envelope, max(now, match.time)), envelope, signer)


def seal(
    draft: Draft, envelope: CommandEnvelope, signer: Signer, annex: bytes = b""
) -> MatchVersion:
    match, terms = draft.match, draft.match.terms
    encoded = encoded_events(terms.game, draft.events)
    body = body_bytes(match.time, envelope, encoded)
    match.hash = next_link(match.hash, terms.server_seed, match.version, body)
    key_id, signature = "", b""
    if is_checkpoint(draft):
        key_id = signer.key_id
        signature = signer.sign(head_statement(terms.match_id, match.version, match.hash))
    return MatchVersion(
        match, body, draft.events, draft.changes_match, key_id, signature, annex, envelope, encoded
    )


def body_bytes(time: int, envelope: CommandEnvelope, events: list[bytes]) -> bytes:
    """An `EntryBody`, just as protobuf would write it."""
    actor, command, request_id = envelope
    body = unsigned(_TIME, time) + _actor(actor)
    if request_id:
        body += nested(_REQUEST_ID, request_id.encode())
    body += nested(_COMMAND, command.SerializeToString())
    for event in events:
        body += nested(_EVENTS, event)
    return body


def encoded_events(game: AnyGame, events: list[Any]) -> list[bytes]:
    return [
        event.SerializeToString() if type(event) is Event else game_event(game, event)
        for event in events
    ]


@part
def game_event(game: AnyGame, event: Any) -> Event:
    return Event(game=wire.encode_event(game, event))


@part
def _actor(actor: Actor) -> EntryBody:
    return EntryBody(actor=match_pb2.Actor(role=actor.role, subject=actor.subject))


def is_checkpoint(draft: Draft) -> bool:
    """The head is signed at the start, at each deal's end, and at the end and after it."""
    before, match = draft.before, draft.match
    if match.over or match.status != before.status:
        return True
    return match.table is not None and match.table.deal != before.table.deal
