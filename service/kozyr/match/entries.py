"""A match as a log: an accepted command becomes an entry, and entries fold into the state."""

from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from typing import Any

from google.protobuf.message import DecodeError

from kozyr.core.game import AnyGame
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.splicing import REMEMBERED, nested, part
from kozyr.fair.chain import next_link
from kozyr.fair.signing import Signer, head_statement
from kozyr.games import wire
from kozyr.match.decide import decide
from kozyr.match.fold import Draft, changes_match, evolve, evolve_table, unplayed
from kozyr.match.model import Actor, Match, Order
from kozyr.v1 import match_pb2
from kozyr.v1.log_pb2 import Annex, Entry, EntryBody
from kozyr.v1.match_pb2 import Event

_REQUEST_ID = EntryBody.REQUEST_ID_FIELD_NUMBER
_COMMAND, _EVENTS = EntryBody.COMMAND_FIELD_NUMBER, EntryBody.EVENTS_FIELD_NUMBER


@dataclass(slots=True)
class Moment:
    """One version of a match: its entry, the events in that, and the state after them."""

    match: Match
    entry: Entry
    body: EntryBody
    events: list[Any]
    changes_match: bool  # its seats or its status, rather than only the cards and the clock
    shared: dict[object, bytes] | None = field(default=None, compare=False)  # by its updates

    @property
    def order(self) -> Order:
        body = self.body
        return Order(Actor(body.actor.role, body.actor.subject), body.command, body.request_id)


def advance(match: Match, order: Order, now: int, signer: Signer) -> Moment:
    """Decide a command and make its entry. Time never runs backwards in a log."""
    return seal(decide(match, order, max(now, match.time)), order, signer)


def seal(draft: Draft, order: Order, signer: Signer, annex: bytes = b"") -> Moment:
    match, stored = draft.match, body_bytes(draft, order)
    match.hash = next_link(match.hash, match.terms.server_seed, match.version, stored)
    entry = Entry(version=match.version, body=stored, hash=match.hash, annex=annex)
    if is_checkpoint(draft):
        entry.key_id = signer.key_id
        entry.signature = signer.sign(
            head_statement(match.terms.match_id, match.version, match.hash)
        )
    return Moment(match, entry, EntryBody.FromString(stored), draft.events, draft.changes_match)


def body_bytes(draft: Draft, order: Order) -> bytes:
    """An `EntryBody`, just as protobuf would write it."""
    game, (actor, command, request_id) = draft.match.terms.game, order
    parts = [_time(draft.match.time), _actor(actor)]
    if request_id:
        parts.append(nested(_REQUEST_ID, request_id.encode()))
    parts.append(nested(_COMMAND, command.SerializeToString()))
    for event in draft.events:
        if type(event) is Event:
            parts.append(nested(_EVENTS, event.SerializeToString()))
        else:
            parts.append(_game_event(game, event))
    return b"".join(parts)


@part
def _time(time: int) -> EntryBody:
    return EntryBody(time_ms=time)


@part
def _actor(actor: Actor) -> EntryBody:
    return EntryBody(actor=match_pb2.Actor(role=actor.role, subject=actor.subject))


@part
def _game_event(game: AnyGame, event: Any) -> EntryBody:
    return EntryBody(events=[Event(game=wire.encode_event(game, event))])


def is_checkpoint(draft: Draft) -> bool:
    """The head is signed at the start, at each deal's end, and at the end and after it."""
    before, match = draft.before, draft.match
    if match.over or match.status != before.status:
        return True
    return match.table is not None and match.table.deal != before.table.deal


@lru_cache(maxsize=REMEMBERED)
def _decode_game_event(game: AnyGame, stored: bytes) -> Any:
    return wire.decode_event(game, Event.FromString(stored).game)


def replay(match: Match | None, entry: Entry, hash_bytes: int = 32) -> Moment:
    """Fold the next entry, checking that it is the next link of the chain.

    An entry that comes with only the first `hash_bytes` of its hash is given the rest.
    """
    version, stored = match.version + 1 if match else 1, entry.body
    try:
        body = EntryBody.FromString(stored)
        match = match.copy() if match else _unplayed(body, entry.annex)
        match.version, match.time = version, body.time_ms
        match.hash = next_link(match.hash, match.terms.server_seed, version, stored)
        if entry.version != version or entry.hash != match.hash[:hash_bytes]:
            raise unchained(version)
        entry.hash = match.hash
        return _folded(match, entry, body)
    except Refusal as refusal:
        if refusal.reason in (Reason.MATCH_DAMAGED, Reason.RULES_TOO_NEW):
            raise
        raise damaged(version, "cannot be read") from None
    except (DecodeError, LookupError, ValueError, AttributeError, ArithmeticError):
        raise damaged(version, "cannot be read") from None


def _unplayed(body: EntryBody, annex: bytes) -> Match:
    if annex and sha256(annex).digest() != body.command.create.annex_hash:
        raise damaged(1, "has labels that do not fit their hash")
    creator, labels = Actor(body.actor.role, body.actor.subject), Annex.FromString(annex).labels
    return unplayed(body.events[0].created, creator, body.time_ms, dict(labels))


def _folded(match: Match, entry: Entry, body: EntryBody) -> Moment:
    game, changed = match.terms.game, False
    events: list[Any] = []
    for event in body.events[:]:  # a slice is quicker to walk
        if event.HasField("game"):
            own = _decode_game_event(game, event.SerializeToString())
            evolve_table(match, game.evolve(match.table, own), (own,))
            events.append(own)
        else:
            evolve(match, event)
            events.append(event)
            changed |= changes_match(event)
    return Moment(match, entry, body, events, changed)


def unchained(version: int) -> Refusal:
    return damaged(version, "does not fit the hash chain")


def damaged(version: int, fault: str) -> Refusal:
    sentence = "The match's log is damaged: entry {version} {fault}"
    return Refusal(Reason.MATCH_DAMAGED, sentence, version=version, fault=fault)
