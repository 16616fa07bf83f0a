"""One version of a match as one viewer may see it. All that a stream carries is made here."""

from typing import Any

from kozyr.core.game import AnyGame
from kozyr.core.seats import SPECTATOR, Seat, Viewer
from kozyr.core.splicing import nested, part
from kozyr.games.wire import encode_event, hand_bytes, legal_bytes, table_bytes
from kozyr.match.entries import Moment
from kozyr.match.model import PLAYING, Match
from kozyr.match.times import timestamp
from kozyr.v1.fairness_pb2 import Receipt
from kozyr.v1.match_pb2 import Event, Status, Update

_HASH, _VIEW, _LEGAL = Update.HASH_FIELD_NUMBER, Update.VIEW_FIELD_NUMBER, Update.LEGAL_FIELD_NUMBER


def viewer_for(match: Match, player: str) -> Viewer:
    seat = match.seat_of(player)
    return SPECTATOR if seat is None else seat


def update_for(moment: Moment, viewer: Viewer, now: int) -> Update:
    return Update.FromString(update_bytes(moment, viewer, now))


def update_bytes(moment: Moment, viewer: Viewer, now: int) -> bytes:
    """All but `match`, which depends on the reader's role too. What viewers share is built once."""
    if moment.shared is None:
        moment.shared = {"head": _head(moment)}
    shared = moment.shared
    if viewer == SPECTATOR and "spectator" not in shared:
        shared["spectator"] = _seen_by(moment, viewer, shared)
    update = shared["spectator"] if viewer == SPECTATOR else _seen_by(moment, viewer, shared)
    return update if moment.match.turn is None else update + _server_time(now)


def _head(moment: Moment) -> bytes:
    match = moment.match
    head = _progress(match.version, match.status, match.waiting_on) + _time(match.time)
    if match.turn is not None or moment.entry.signature:
        receipt = receipt_of(moment) if moment.entry.signature else None
        head += Update(turn=match.turn, receipt=receipt).SerializeToString()
    return head + nested(_HASH, match.hash)


def _seen_by(moment: Moment, viewer: Viewer, shared: dict[object, bytes]) -> bytes:
    match = moment.match
    game, table, parts = match.terms.game, match.table, [shared["head"]]
    for event in moment.events:
        if type(event) is not Event:
            parts.append(_game_event(game, game.redact(event, viewer)))
        elif (shown := _without_secrets(event)) is not None:
            parts.append(Update(events=[shown]).SerializeToString())
    if table is not None:
        view = game.view(table, viewer)
        if (seen := shared.get(all_but_hand := view[1:])) is None:
            seen = shared[all_but_hand] = table_bytes(game, view)
        parts.append(nested(_VIEW, seen + hand_bytes(view.hand)))
    if viewer >= 0:
        parts.append(_seat(viewer))
        may_move = match.status == PLAYING and not match.chairs[viewer].quit
        if may_move and (legal := game.legal(table, viewer)) is not None:
            parts.append(nested(_LEGAL, legal_bytes(game, legal)))
    return b"".join(parts)


@part
def _progress(version: int, status: Status.ValueType, waiting_on: tuple[Seat, ...]) -> Update:
    return Update(version=version, status=status, waiting_on=waiting_on)


@part
def _time(time: int) -> Update:
    return Update(time=timestamp(time))


@part
def _server_time(now: int) -> Update:
    return Update(server_time=timestamp(now))


@part
def _seat(seat: Seat) -> Update:
    return Update(seat=seat)


@part
def _game_event(game: AnyGame, event: Any) -> Update:
    return Update(events=[Event(game=encode_event(game, event))])


def _without_secrets(event: Event) -> Event | None:
    match event.WhichOneof("kind"):
        case "created":
            return Event(created=Event.Created())
        case "joined":
            seat, player, bot = event.joined.seat, event.joined.player_id, event.joined.bot
            return Event(joined=Event.Joined(seat=seat, player_id=player, bot=bot))
        case "turn_timed":
            return None
        case _:
            return event


def receipt_of(checkpoint: Moment) -> Receipt:
    entry = checkpoint.entry
    return Receipt(
        match_id=checkpoint.match.terms.match_id,
        version=entry.version,
        hash=entry.hash,
        key_id=entry.key_id,
        signature=entry.signature,
    )
