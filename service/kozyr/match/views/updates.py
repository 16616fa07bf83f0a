"""One version of a match as one viewer may see it. All that a stream carries is made here."""

from kozyr.core.game import AnyGame
from kozyr.core.seats import SPECTATOR, Seat, Viewer
from kozyr.core.splicing import nested, part
from kozyr.core.table import Table
from kozyr.games.wire import hand_bytes, legal_bytes, table_bytes
from kozyr.match.entries import encoded_events, game_event
from kozyr.match.model import PLAYING, Match
from kozyr.match.times import timestamp_bytes
from kozyr.match.version import MatchVersion
from kozyr.v1.fairness_pb2 import Receipt
from kozyr.v1.match_pb2 import Event, Status, Update

_HASH, _VIEW, _LEGAL = Update.HASH_FIELD_NUMBER, Update.VIEW_FIELD_NUMBER, Update.LEGAL_FIELD_NUMBER
_TIME, _SERVER_TIME = Update.TIME_FIELD_NUMBER, Update.SERVER_TIME_FIELD_NUMBER
_EVENTS = Update.EVENTS_FIELD_NUMBER


def viewer_for(match: Match, player: str) -> Viewer:
    seat = match.seat_of(player)
    return SPECTATOR if seat is None else seat


def update_for(version: MatchVersion, viewer: Viewer, now: int) -> Update:
    return Update.FromString(update_bytes(version, viewer, now))


def update_bytes(version: MatchVersion, viewer: Viewer, now: int) -> bytes:
    """All but `match`, which depends on the reader's role too. What viewers share is built once."""
    if (shared := version.shared) is None:
        shared = version.shared = {"head": _head(version)}
    if viewer != SPECTATOR:
        update = _seen_by(version, viewer, shared)
    elif not (update := shared.get("spectator", b"")):
        update = shared["spectator"] = _seen_by(version, viewer, shared)
    return update if version.match.turn is None else update + _time(_SERVER_TIME, now)


def _head(version: MatchVersion) -> bytes:
    match = version.match
    head = _progress(match.version, match.status, match.waiting_on) + _time(_TIME, match.time)
    if match.turn is not None or version.signature:
        receipt = receipt_of(version) if version.signature else None
        head += Update(turn=match.turn, receipt=receipt).SerializeToString()
    return head + nested(_HASH, match.hash)


def _seen_by(version: MatchVersion, viewer: Viewer, shared: dict[object, bytes]) -> bytes:
    match = version.match
    game, table, update = match.terms.game, match.table, shared["head"]
    if version.encoded is None:
        version.encoded = encoded_events(game, version.events)
    for index, event in enumerate(version.events):
        if type(event) is not Event:
            seen = game.redact(event, viewer)
            encoded = version.encoded[index] if seen is event else game_event(game, seen)
            update += nested(_EVENTS, encoded)
        elif (shown := _without_secrets(event)) is not None:
            update += nested(_EVENTS, shown.SerializeToString())
    if table is not None:
        update += nested(_VIEW, _view(game, table, viewer, shared))
    if viewer >= 0:
        update += _seat(viewer)
        may_move = match.status == PLAYING and not match.chairs[viewer].quit
        if may_move and (legal := game.legal(table, viewer)) is not None:
            update += nested(_LEGAL, legal_bytes(game, legal))
    return update


def _view(game: AnyGame, table: Table, viewer: Viewer, shared: dict[object, bytes]) -> bytes:
    if viewer >= 0 and game.seats_see_only_their_hands:
        if (public := shared.get("table")) is None:
            public = shared["table"] = table_bytes(game, game.view(table, SPECTATOR))
        return public + hand_bytes(table.hands[viewer])
    view = game.view(table, viewer)
    if (seen := shared.get(all_but_hand := view[1:])) is None:
        seen = shared[all_but_hand] = table_bytes(game, view)
    return seen + hand_bytes(view.hand)


@part
def _progress(version: int, status: Status.ValueType, waiting_on: tuple[Seat, ...]) -> Update:
    return Update(version=version, status=status, waiting_on=waiting_on)


def _time(field: int, time: int) -> bytes:
    return nested(field, timestamp_bytes(time))


@part
def _seat(seat: Seat) -> Update:
    return Update(seat=seat)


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


def receipt_of(checkpoint: MatchVersion) -> Receipt:
    match = checkpoint.match
    return Receipt(
        match_id=match.terms.match_id,
        version=match.version,
        hash=match.hash,
        key_id=checkpoint.key_id,
        signature=checkpoint.signature,
    )
