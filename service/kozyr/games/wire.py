"""Any game's options, moves, events and views as the messages of games.proto."""

from functools import lru_cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from kozyr.core.game import AnyGame
from kozyr.core.moves import RESIGN, Move
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat
from kozyr.core.table import Dealt, Resigned, View
from kozyr.core.text import either
from kozyr.core.wire import decode_deal, encode_cards, encode_deal, numbers
from kozyr.games import GAMES
from kozyr.v1 import games_pb2 as pb


def encode_rules(game: AnyGame, options: Any) -> pb.Rules:
    rules = pb.Rules()
    message = getattr(rules, game.name)
    for field in message.DESCRIPTOR.fields:
        value = getattr(options, field.name)
        if field.enum_type:
            value = field.enum_type.values_by_name[f"{field.name}_{value}".upper()].number
        setattr(message, field.name, value)
    return rules


def decode_rules(rules: pb.Rules) -> tuple[AnyGame, Any]:
    name = rules.WhichOneof("game")
    if name is None:
        raise Refusal(Reason.INVALID_SETTINGS, "The rules must name {games}", games=either(GAMES))
    given = {
        field.name: _option(field, value) for field, value in getattr(rules, name).ListFields()
    }
    return GAMES[name], GAMES[name].make_options(given)


def _option(field: FieldDescriptor, value: Any) -> object:
    known = field.enum_type.values_by_number.get(value) if field.enum_type else None
    return known.name.lower().removeprefix(f"{field.name}_") if known else value


def encode_move(game: AnyGame, move: Move) -> pb.Move:
    if move.verb == RESIGN:
        return pb.Move(resign=pb.Move.Resign())
    return pb.Move(**{game.name: game.wire.encode_move(move)})


def decode_move(game: AnyGame, seat: Seat, message: pb.Move) -> Move:
    """The well-formed move, or a refusal."""
    return _read_move(game, seat, message.SerializeToString())


# There are few different moves, and reading one costs as much as judging it.
@lru_cache(maxsize=4096)
def _read_move(game: AnyGame, seat: Seat, stored: bytes) -> Move:
    message = pb.Move.FromString(stored)
    kind = message.WhichOneof("kind")
    if kind == RESIGN:
        return Move(seat, RESIGN)
    if kind != game.name or (own := getattr(message, game.name)).WhichOneof("verb") is None:
        raise Refusal(Reason.MALFORMED_MOVE, "The request has no move of {game}", game=game.name)
    move = game.wire.decode_move(seat, own)
    game.check_form(move)
    return move


def encode_event(game: AnyGame, event: object) -> pb.GameEvent:
    match event:
        case Dealt(deal):
            return pb.GameEvent(dealt=pb.GameEvent.Dealt(deal=encode_deal(deal)))
        case Resigned(seat):
            return pb.GameEvent(resigned=pb.GameEvent.Resigned(seat=seat))
        case _:
            return pb.GameEvent(**{game.name: game.wire.encode_event(event)})


def decode_event(game: AnyGame, message: pb.GameEvent) -> object:
    match message.WhichOneof("kind"):
        case "dealt":
            return Dealt(decode_deal(message.dealt.deal))
        case "resigned":
            return Resigned(message.resigned.seat)
        case _:
            return game.wire.decode_event(getattr(message, game.name))


def encode_view(game: AnyGame, view: View[Any]) -> pb.View:
    return pb.View(
        hand=numbers(view.hand),
        deal=view.deal,
        dealer=view.dealer,
        trump=numbers(view.trump),
        hand_sizes=view.hand_sizes,
        stock_size=view.stock_size,
        scores=view.scores,
        open_hands=map(encode_cards, view.open_hands),
        open_stock=numbers(view.open_stock),
        **{game.name: game.wire.encode_detail(view.detail)},
    )
