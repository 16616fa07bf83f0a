"""An entry's body as bytes, and its events back from those."""

from functools import lru_cache
from typing import Any

from kozyr.core.game import AnyGame
from kozyr.games import wire
from kozyr.match.encoder.splicing import REMEMBERED, leaving_serialised, nested, part, unsigned
from kozyr.match.model import Actor, CommandEnvelope
from kozyr.v1.log_pb2 import EntryBody
from kozyr.v1.match_pb2 import Event

_TIME, _REQUEST_ID = EntryBody.TIME_MS_FIELD_NUMBER, EntryBody.REQUEST_ID_FIELD_NUMBER
_COMMAND, _EVENTS = EntryBody.COMMAND_FIELD_NUMBER, EntryBody.EVENTS_FIELD_NUMBER
_BodyWithEncodedEvents = leaving_serialised(EntryBody, "events")
_SHORT_EVENT = 32  # bytes; longer ones seldom come twice


def encode_body(game: AnyGame, time: int, envelope: CommandEnvelope, events: list[Any]) -> bytes:
    """An `EntryBody`, just as protobuf would write it."""
    actor, command, request_id = envelope
    body = unsigned(_TIME, time) + encode_sender(actor)
    if request_id:
        body += nested(_REQUEST_ID, request_id.encode())
    body += nested(_COMMAND, command.SerializeToString())
    for event in events:
        body += nested(_EVENTS, encode_event(game, event))
    return body


@lru_cache(maxsize=REMEMBERED)
def encode_sender(actor: Actor) -> bytes:
    """`EntryBody.actor`. Stored rows depend on these bytes, so no protobuf may choose them."""
    subject = nested(2, actor.subject.encode()) if actor.subject else b""
    return nested(2, unsigned(1, actor.role) + subject)


def encode_event(game: AnyGame, event: Any) -> bytes:
    """An `Event`, from the match's own or a game's."""
    return event.SerializeToString() if type(event) is Event else _game_event(game, event)


@part
def _game_event(game: AnyGame, event: Any) -> Event:
    return Event(game=wire.encode_event(game, event))


def decode_body(game: AnyGame, body: bytes) -> tuple[int, list[Any]]:
    """The time and the events."""
    read = _BodyWithEncodedEvents.FromString(body)
    return read.time_ms, [
        (_remembered if len(event) <= _SHORT_EVENT else _decode_event)(game, event)
        for event in read.events[:]  # a slice is quicker to go through
    ]


def _decode_event(game: AnyGame, encoded: bytes) -> Any:
    event = Event.FromString(encoded)
    return wire.decode_event(game, event.game) if event.HasField("game") else event


_remembered = lru_cache(maxsize=REMEMBERED)(_decode_event)
