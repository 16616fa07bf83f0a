"""Updates as bytes. What several viewers of a version have in common is encoded once."""

from functools import lru_cache
from typing import Any

from kozyr.core.cards import Card
from kozyr.core.seats import Seat, Viewer
from kozyr.core.splicing import field_numbers, nested, part, unsigned
from kozyr.core.table import View
from kozyr.core.wire import encode_card_list, numbers
from kozyr.games import wire
from kozyr.match.encoder.entries import encode_event
from kozyr.match.encoder.times import encode_time, encode_turn
from kozyr.match.version import MatchVersion
from kozyr.match.views.updates import Seen, SeenByAll, listed_moves, seen_by, seen_by_all
from kozyr.v1 import games_pb2
from kozyr.v1.match_pb2 import Status, Update

_FIELDS = field_numbers(Update)
_EVENTS, _VIEW, _LEGAL = _FIELDS["events"], _FIELDS["view"], _FIELDS["legal"]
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

    __slots__ = ("_common", "_detail", "_events", "_game", "_start", "by_viewer", "moves_by_viewer")

    def __init__(self, version: MatchVersion) -> None:
        self.by_viewer: dict[Viewer, bytes] = {}
        self.moves_by_viewer: dict[Viewer, bytes] = {}
        self._game = version.match.terms.game
        self._common = self._start = _common(seen_by_all(version))
        self._events: list[Any] = []  # the last viewer's, which `_start` ends with
        self._detail: tuple[object, bytes] = None, b""

    def update(self, seen: Seen) -> bytes:
        if seen.events != self._events:
            self._events, self._start = seen.events, self._common
            for event in seen.events:
                self._start += nested(_EVENTS, encode_event(self._game, event))
        update, own = self._start, self._game.wire
        if seen.view is not None:
            update += nested(_VIEW, self._view(seen.view))
        if seen.seat is not None:
            update += _seat(seen.seat)
        if seen.legal is not None:
            update += nested(_LEGAL, nested(_LEGAL_FIELDS[own.field], own.encode_legal(seen.legal)))
        return update

    def _view(self, view: View[Any]) -> bytes:
        game = self._game
        if view.open_hands:
            return wire.encode_view(game, view).SerializeToString()
        if view.detail != self._detail[0]:
            detail = game.wire.encode_detail(view.detail)
            self._detail = view.detail, nested(_VIEW_FIELDS[game.wire.field], detail)
        deal = _deal(view.deal, view.dealer, view.trump, view.scores)
        hand = encode_card_list(_VIEW_FIELDS["hand"], view.hand)
        return deal + _sizes(view.hand_sizes, view.stock_size) + hand + self._detail[1]


def _common(seen: SeenByAll) -> bytes:
    common = unsigned(_FIELDS["version"], seen.version) + nested(_FIELDS["hash"], seen.hash)
    common += encode_time(_FIELDS["time"], seen.time) + _waiting(seen.status, seen.waiting_on)
    if seen.turn is not None:
        common += nested(_FIELDS["turn"], encode_turn(seen.turn))
    if seen.stand_in_deadline is not None:
        common += encode_time(_FIELDS["stand_in_deadline"], seen.stand_in_deadline)
    if seen.receipt is not None:
        common += nested(_FIELDS["receipt"], seen.receipt.SerializeToString())
    return common


@part
def _waiting(status: Status.ValueType, waiting_on: tuple[Seat, ...]) -> Update:
    return Update(status=status, waiting_on=waiting_on)


@part
def _deal(deal: int, dealer: Seat, trump: Card, scores: tuple[int, ...]) -> games_pb2.View:
    return games_pb2.View(deal=deal, dealer=dealer, trump=numbers(trump), scores=scores)


@part
def _sizes(hand_sizes: tuple[int, ...], stock_size: int) -> games_pb2.View:
    return games_pb2.View(hand_sizes=hand_sizes, stock_size=stock_size)


@part
def _seat(seat: Seat) -> Update:
    return Update(seat=seat)


@lru_cache(maxsize=1)
def _server_time(now: int) -> bytes:
    return encode_time(_FIELDS["server_time"], now)
