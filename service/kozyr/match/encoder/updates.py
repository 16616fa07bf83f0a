"""Updates as bytes. What several viewers of a version have in common is encoded once."""

from functools import lru_cache
from typing import Any

from kozyr.core.cards import Card
from kozyr.core.game import AnyGame
from kozyr.core.seats import Seat, Viewer
from kozyr.core.table import View
from kozyr.core.wire import numbers
from kozyr.games import wire
from kozyr.match.encoder.entries import encode_event
from kozyr.match.encoder.splicing import field_numbers, nested, part
from kozyr.match.times import set_time
from kozyr.match.version import MatchVersion
from kozyr.match.views.updates import Seen, listed_moves, seen_by, seen_by_all
from kozyr.v1 import games_pb2
from kozyr.v1.match_pb2 import Update

_EVENTS, _VIEW = Update.EVENTS_FIELD_NUMBER, Update.VIEW_FIELD_NUMBER
_LEGAL = Update.LEGAL_FIELD_NUMBER
_VIEW_FIELDS, _LEGAL_FIELDS = field_numbers(games_pb2.View), field_numbers(games_pb2.Legal)


def update_for(version: MatchVersion, viewer: Viewer, now: int) -> Update:
    return Update.FromString(encode_update(version, viewer, now))


def encode_update(version: MatchVersion, viewer: Viewer, now: int) -> bytes:
    """All but `match`, which depends on the reader's role too."""
    parts: _Parts | None = version.encoded
    if parts is None:
        parts = version.encoded = _Parts(version)
    if (update := parts.by_viewer.get(viewer)) is None:
        update = parts.by_viewer[viewer] = parts.update(seen_by(version, viewer))
    return update if version.match.turn is None else update + _server_time(now)


def encode_listed_moves(version: MatchVersion, viewer: Viewer) -> bytes:
    """To be put after the update. However many watch a seat, its list is made once."""
    parts: _Parts = version.encoded
    if viewer not in parts.moves_by_viewer:
        parts.moves_by_viewer[viewer] = listed_moves(version, viewer).SerializeToString()
    return parts.moves_by_viewer[viewer]


class _Parts:
    """One version's. Most viewers see the same events and the same table as the one before."""

    __slots__ = ("_common", "_detail", "_events", "_game", "by_viewer", "moves_by_viewer")

    def __init__(self, version: MatchVersion) -> None:
        self.by_viewer: dict[Viewer, bytes] = {}
        self.moves_by_viewer: dict[Viewer, bytes] = {}
        self._game = version.match.terms.game
        self._common = seen_by_all(version).SerializeToString()
        self._events: tuple[list[Any], bytes] = [], b""
        self._detail: tuple[object, bytes] = None, b""

    def update(self, seen: Seen) -> bytes:
        seat, events, view, legal = seen
        if events != self._events[0]:
            encoded = [nested(_EVENTS, encode_event(self._game, event)) for event in events]
            self._events = events, b"".join(encoded)
        update = self._common + self._events[1]
        if view is not None:
            update += nested(_VIEW, self._view(view))
        if seat is not None:
            update += _seat(seat)
        return update if legal is None else update + _legal(self._game, legal)

    def _view(self, view: View[Any]) -> bytes:
        game = self._game
        if view.open_hands:
            return wire.encode_view(game, view).SerializeToString()
        if view.detail != self._detail[0]:
            detail = game.wire.encode_detail(view.detail).SerializeToString()
            self._detail = view.detail, nested(_VIEW_FIELDS[game.wire.field], detail)
        deal = _deal(view.deal, view.dealer, view.trump, view.scores)
        # Every card's number is below 128, and so is its own varint.
        hand = nested(_VIEW_FIELDS["hand"], bytes(view.hand)) if view.hand else b""
        return deal + _sizes(view.hand_sizes, view.stock_size) + hand + self._detail[1]


@part
def _deal(deal: int, dealer: Seat, trump: Card, scores: tuple[int, ...]) -> games_pb2.View:
    return games_pb2.View(deal=deal, dealer=dealer, trump=numbers(trump), scores=scores)


@part
def _sizes(hand_sizes: tuple[int, ...], stock_size: int) -> games_pb2.View:
    return games_pb2.View(hand_sizes=hand_sizes, stock_size=stock_size)


@part
def _seat(seat: Seat) -> Update:
    return Update(seat=seat)


@lru_cache(maxsize=256, typed=True)  # a few are very common, and the rest seldom come twice
def _legal(game: AnyGame, legal: object) -> bytes:
    own = game.wire.encode_legal(legal).SerializeToString()
    return nested(_LEGAL, nested(_LEGAL_FIELDS[game.wire.field], own))


@part
def _server_time(now: int) -> Update:
    update = Update()
    set_time(update.server_time, now)
    return update
