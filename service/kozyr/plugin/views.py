"""What a viewer may see of a plug-in game."""

from collections.abc import Collection
from typing import Any, NamedTuple

from kozyr.core.cards import Cards
from kozyr.core.plain import Event
from kozyr.core.seats import Viewer, sees_hand
from kozyr.core.table import Dealt, View, view_of
from kozyr.plugin.table import Table


class Detail(NamedTuple):
    """Clients get the cards that lie face up, and bots all of it."""

    face_up: Cards
    face_down: tuple[Cards, ...]
    face_down_sizes: tuple[int, ...]
    notes: Any


def view(table: Table, viewer: Viewer) -> View[Detail]:
    piles = table.face_down
    seen = tuple(pile if sees_hand(viewer, seat) else () for seat, pile in enumerate(piles))
    return view_of(table, viewer, Detail(table.face_up, seen, tuple(map(len, piles)), table.notes))


def redact(secret: Collection[type[Event]], event: Any, viewer: Viewer) -> Any:
    if isinstance(event, Dealt):
        return Dealt(event.deal.seen_by(viewer))
    is_hidden = type(event) in secret and not sees_hand(viewer, event.seat)
    return type(event)(event.seat) if is_hidden else event
