"""What a viewer may see of Kozel."""

from msgspec import Struct

from kozyr.core.cards import Cards
from kozyr.core.seats import OPEN_CARDS, Seat, Viewer, sees_hand
from kozyr.core.table import Dealt, View, view_of
from kozyr.games.kozel.flow import points_in
from kozyr.games.kozel.model import Discarded, Drew, Event, Played, State


class Detail(Struct, frozen=True):
    leader: Seat
    hammer: bool
    trick: tuple[Played, ...]
    pile_sizes: tuple[int, ...]
    doubled: bool
    piles: tuple[Cards, ...]
    points: tuple[int, ...]
    unlisted: Cards  # by a position; once there is no stock, they count as seen by everybody


def view(state: State, viewer: Viewer) -> View[Detail]:
    piles = state.piles if state.deal_over or viewer == OPEN_CARDS else ()
    detail = Detail(
        state.leader,
        state.hammer,
        tuple([_seen(play, viewer) for play in state.trick]),
        tuple(map(len, state.piles)),
        state.doubled,
        piles,
        tuple(map(points_in, piles)),
        () if state.stock else state.unlisted,
    )
    return view_of(state, viewer, detail)


def redact(event: Event, viewer: Viewer) -> Event:
    match event:
        case Played():
            return _seen(event, viewer)
        case Drew(count, drawn):
            own = (cards if sees_hand(viewer, seat) else () for seat, cards in enumerate(drawn))
            return Drew(count, tuple(own))
        case Dealt(deal):
            return Dealt(deal.seen_by(viewer))
        case _:
            return event


def _seen(play: Played, viewer: Viewer) -> Played:
    hidden = play.face_down and not sees_hand(viewer, play.seat)
    return Discarded(play.seat, play.count, ()) if hidden else play
