"""Any game's options, moves, events and views as the messages of games.proto."""

from functools import lru_cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from kozyr.core.cards import Card, Cards
from kozyr.core.game import AnyGame
from kozyr.core.moves import RESIGN, Move
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat
from kozyr.core.splicing import field_numbers, nested, part
from kozyr.core.table import Dealt, Resigned, View
from kozyr.core.text import either
from kozyr.core.wire import decode_deal, encode_cards, encode_deal, numbers
from kozyr.games import GAMES
from kozyr.v1 import games_pb2 as pb

_VIEW_FIELDS, _LEGAL_FIELDS = field_numbers(pb.View), field_numbers(pb.Legal)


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
    return pb.View.FromString(table_bytes(game, view) + hand_bytes(view.hand))


def hand_bytes(hand: Cards) -> bytes:
    """Part of a `View`. Every card's number is below 128, and so is its own varint."""
    return nested(pb.View.HAND_FIELD_NUMBER, bytes(hand)) if hand else b""


def table_bytes(game: AnyGame, view: View[Any]) -> bytes:
    """A `View` but for its hand."""
    _, deal, dealer, trump, sizes, stock_size, scores, open_hands, open_stock, detail = view
    table = _deal(deal, dealer, trump, scores) + _sizes(sizes, stock_size)
    if open_hands:
        opened = pb.View(open_hands=map(encode_cards, open_hands), open_stock=numbers(open_stock))
        table += opened.SerializeToString()
    return table + nested(_VIEW_FIELDS[game.name], game.wire.detail_bytes(detail))


@part
def _deal(deal: int, dealer: Seat, trump: Card, scores: tuple[int, ...]) -> pb.View:
    return pb.View(deal=deal, dealer=dealer, trump=numbers(trump), scores=scores)


@part
def _sizes(hand_sizes: tuple[int, ...], stock_size: int) -> pb.View:
    return pb.View(hand_sizes=hand_sizes, stock_size=stock_size)


def legal_bytes(game: AnyGame, legal: object) -> bytes:
    """A `Legal`."""
    return nested(_LEGAL_FIELDS[game.name], game.wire.legal_bytes(legal))
