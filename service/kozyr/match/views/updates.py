"""Who may see what of a match's version (P4). A stream carries this and nothing else."""

from itertools import islice
from typing import Any

from msgspec import Struct

from kozyr.core.seats import SPECTATOR, Seat, Viewer
from kozyr.core.table import View
from kozyr.games.wire import encode_move
from kozyr.match.commands.clock import stand_in_deadline
from kozyr.match.model import PLAYING, Match, Turn
from kozyr.match.version import MatchVersion
from kozyr.v1.fairness_pb2 import Receipt
from kozyr.v1.match_pb2 import Event, Status, Update

MOST_LISTED_MOVES = 200


class SeenByAll(Struct, frozen=True):
    version: int
    hash: bytes
    time: int
    status: Status.ValueType
    waiting_on: tuple[Seat, ...]
    turn: Turn | None
    stand_in_deadline: int | None
    receipt: Receipt | None


class Seen(Struct, frozen=True):
    """The part of an update that depends on its viewer."""

    seat: Seat | None
    events: list[Any]
    view: View[Any] | None  # from the start on
    legal: object | None  # for a seat that may move


def viewer_for(match: Match, player: str) -> Viewer:
    seat = match.seat_of(player)
    return SPECTATOR if seat is None or match.chairs[seat].ejected else seat


def seen_by_all(version: MatchVersion) -> SeenByAll:
    match = version.match
    return SeenByAll(
        match.version,
        match.hash,
        match.time,
        match.status,
        match.waiting_on,
        match.turn,
        stand_in_deadline(match) if match.has_bots else None,
        receipt_of(version) if version.signature else None,
    )


def seen_by(version: MatchVersion, viewer: Viewer) -> Seen:
    match = version.match
    game, table = match.terms.game, match.table
    events = [
        _shown(event, match) if type(event) is Event else game.redact(event, viewer)
        for event in version.events
    ]
    view = None if table is None else game.view(table, viewer)
    return Seen(viewer if viewer >= 0 else None, events, view, _legal_for(match, viewer))


def listed_moves(version: MatchVersion, viewer: Viewer) -> Update:
    """The viewer's legal moves, ready to send. A list that is cut short keeps the harmless one."""
    match, game = version.match, version.match.terms.game
    if (legal := _legal_for(match, viewer)) is None:
        return Update()
    moves = list(islice(game.moves(viewer, legal), MOST_LISTED_MOVES + 1))
    moves, more = moves[:MOST_LISTED_MOVES], len(moves) > MOST_LISTED_MOVES
    if more and viewer in match.waiting_on:
        harmless = game.timeout_move(match.table, viewer)
        moves[-1] = moves[-1] if harmless in moves else harmless
    return Update(moves=[encode_move(game, move) for move in moves], more_moves=more)


def as_held(update: Update) -> Update:
    """No clock runs in a match that is held, and nobody may move."""
    for field in ("turn", "server_time", "stand_in_deadline", "legal", "moves", "more_moves"):
        update.ClearField(field)
    if update.HasField("match"):
        update.match.held = True
    return update


def _legal_for(match: Match, viewer: Viewer) -> object | None:
    may_move = viewer >= 0 and match.status == PLAYING and not match.chairs[viewer].quit
    return match.terms.game.legal(match.table, viewer) if may_move else None


def _shown(event: Event, match: Match) -> Event:
    """Without its secrets, and a result with its cause."""
    match event.WhichOneof("kind"):
        case "created":
            return Event(created=Event.Created())
        case "joined":
            seat, player, bot = event.joined.seat, event.joined.player_id, event.joined.bot
            return Event(joined=Event.Joined(seat=seat, player_id=player, bot=bot))
        case "seed_revealed":
            return Event(seed_revealed=Event.SeedRevealed(seat=event.seed_revealed.seat))
        case "ended":
            return Event(ended=match.result)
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
