"""An entry's body as bytes, and its events back from those."""

from functools import lru_cache
from typing import Any

from kozyr.core.game import AnyGame
from kozyr.core.splicing import REMEMBERED, leaving_serialised, nested, unsigned
from kozyr.games import wire
from kozyr.match.encoder.times import decode_turn, encode_turn
from kozyr.match.fold import Draft
from kozyr.match.model import Actor, CommandEnvelope, Turn
from kozyr.v1.log_pb2 import EntryBody
from kozyr.v1.match_pb2 import Event

_TIME, _REQUEST_ID = EntryBody.TIME_MS_FIELD_NUMBER, EntryBody.REQUEST_ID_FIELD_NUMBER
_COMMAND, _EVENTS = EntryBody.COMMAND_FIELD_NUMBER, EntryBody.EVENTS_FIELD_NUMBER
_TURN_TIMED = Event.TURN_TIMED_FIELD_NUMBER
_TURN_TAG = nested(_TURN_TIMED, b"")[:-1]
_BodyWithEncodedEvents = leaving_serialised(EntryBody, "events")
_SHORT_EVENT = 32  # bytes; longer ones seldom come twice


def encode_body(draft: Draft, envelope: CommandEnvelope) -> bytes:
    """An `EntryBody`, just as protobuf would write it."""
    (actor, command, request_id), game = envelope, draft.match.terms.game
    body = unsigned(_TIME, draft.match.time) + encode_sender(actor)
    if request_id:
        body += nested(_REQUEST_ID, request_id.encode())
    body += nested(_COMMAND, command.SerializeToString())
    for event in draft.events:
        body += nested(_EVENTS, encode_event(game, event))
    if draft.turn is not None:
        body += nested(_EVENTS, nested(_TURN_TIMED, encode_turn(draft.turn)))
    return body


@lru_cache(maxsize=REMEMBERED)
def encode_sender(actor: Actor) -> bytes:
    """`EntryBody.actor`. Stored rows depend on these bytes, so no protobuf may choose them."""
    subject = nested(2, actor.subject.encode()) if actor.subject else b""
    return nested(2, unsigned(1, actor.role) + subject)


def encode_event(game: AnyGame, event: Any) -> bytes:
    """An `Event`, from the match's own or a game's."""
    return event.SerializeToString() if type(event) is Event else _game_event(game, event)


@lru_cache(maxsize=REMEMBERED, typed=True)
def _game_event(game: AnyGame, event: Any) -> bytes:
    return nested(Event.GAME_FIELD_NUMBER, wire.encode_event(game, event).SerializeToString())


def decode_body(game: AnyGame, body: bytes) -> tuple[int, list[Any], Turn | None]:
    """The time, the events, and the turn if the entry sets the clock."""
    read = _BodyWithEncodedEvents.FromString(body)
    encoded, turn = read.events[:], None  # a slice is quicker to go through
    if encoded and encoded[-1].startswith(_TURN_TAG):
        turn = decode_turn(Event.FromString(encoded.pop()).turn_timed)
    events = [
        (_remembered if len(event) <= _SHORT_EVENT else _decode_event)(game, event)
        for event in encoded
    ]
    return read.time_ms, events, turn


def _decode_event(game: AnyGame, encoded: bytes) -> Any:
    event = Event.FromString(encoded)
    return wire.decode_event(game, event.game) if event.HasField("game") else event


_remembered = lru_cache(maxsize=REMEMBERED)(_decode_event)
