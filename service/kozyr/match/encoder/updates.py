"""Updates as bytes. What several viewers of a version have in common is encoded once."""

from typing import Any

from kozyr.core.game import AnyGame
from kozyr.core.seats import Seat, Viewer
from kozyr.core.table import View
from kozyr.games import wire
from kozyr.match.encoder.entries import encode_event
from kozyr.match.encoder.splicing import nested, part
from kozyr.match.times import timestamp
from kozyr.match.version import MatchVersion
from kozyr.match.views.updates import seen_by, seen_by_all
from kozyr.v1 import games_pb2
from kozyr.v1.match_pb2 import Update

_EVENTS, _VIEW = Update.EVENTS_FIELD_NUMBER, Update.VIEW_FIELD_NUMBER
_HAND = games_pb2.View.HAND_FIELD_NUMBER
_ALL = "all"


def update_for(version: MatchVersion, viewer: Viewer, now: int) -> Update:
    return Update.FromString(encode_update(version, viewer, now))


def encode_update(version: MatchVersion, viewer: Viewer, now: int) -> bytes:
    """All but `match`, which depends on the reader's role too."""
    if (update := version.encoded.get(viewer)) is None:
        update = version.encoded[viewer] = _common_part(version) + _own_part(version, viewer)
    return update if version.match.turn is None else update + _server_time(now)


def _common_part(version: MatchVersion) -> bytes:
    if (common := version.encoded.get(_ALL)) is None:
        common = version.encoded[_ALL] = seen_by_all(version).SerializeToString()
    return common


def _own_part(version: MatchVersion, viewer: Viewer) -> bytes:
    game = version.match.terms.game
    seat, events, view, legal = seen_by(version, viewer)
    parts = [nested(_EVENTS, encode_event(game, event)) for event in events]
    if view is not None:
        parts.append(nested(_VIEW, _view(version, view)))
    if seat is not None:
        parts.append(_seat(seat))
    if legal is not None:
        parts.append(_legal(game, legal))
    return b"".join(parts)


def _view(version: MatchVersion, view: View[Any]) -> bytes:
    table = view._replace(hand=())
    if (encoded := version.encoded.get(table)) is None:
        message = wire.encode_view(version.match.terms.game, table)
        encoded = version.encoded[table] = message.SerializeToString()
    # Every card's number is below 128, and so is its own varint.
    return encoded + nested(_HAND, bytes(view.hand)) if view.hand else encoded


@part
def _seat(seat: Seat) -> Update:
    return Update(seat=seat)


@part
def _legal(game: AnyGame, legal: object) -> Update:
    return Update(legal=wire.encode_legal(game, legal))


@part
def _server_time(now: int) -> Update:
    return Update(server_time=timestamp(now))
