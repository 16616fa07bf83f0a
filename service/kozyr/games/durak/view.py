"""What a viewer may see of Durak."""

from msgspec import Struct

from kozyr.core.cards import Cards
from kozyr.core.seats import Seat, Viewer, sees_hand
from kozyr.core.table import Dealt, View, view_of
from kozyr.games.durak.model import Bout, Drew, Event, State


class Detail(Struct, frozen=True):
    bout: Bout
    out: tuple[Seat, ...]
    discard_size: int
    unlisted: Cards  # by a position; once there is no stock, they count as seen by everybody


def view(state: State, viewer: Viewer) -> View[Detail]:
    out = tuple([seat for seat, bout in enumerate(state.out_after) if bout is not None])
    unlisted = () if state.stock else state.unlisted
    return view_of(state, viewer, Detail(state.bout, out, state.past.discard_size, unlisted))


def redact(event: Event, viewer: Viewer) -> Event:
    if type(event) is Drew and not sees_hand(viewer, event.seat):
        return Drew(event.seat, event.count, (), event.trump_card)
    return Dealt(event.deal.seen_by(viewer)) if type(event) is Dealt else event
