"""Any game's options, moves, events and views as the messages of games.proto."""

from functools import lru_cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from kozyr.core.game import AnyGame
from kozyr.core.moves import RESIGN, Move
from kozyr.core.plain import PLAIN
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat
from kozyr.core.table import Dealt, Resigned, View
from kozyr.core.text import either, excerpt
from kozyr.core.wire import decode_deal, encode_cards, encode_deal, numbers
from kozyr.games import GAMES
from kozyr.v1 import games_pb2 as pb


def encode_rules(game: AnyGame, options: Any) -> pb.Rules:
    rules, stated = pb.Rules(), game.stated_options(options)
    if game.wire.field == PLAIN:
        rules.plain.name = game.name
        for name, value in stated.items():
            rules.plain.options.add(name=name, value=_as_text(value))
        return rules
    message = getattr(rules, game.wire.field)
    for name, value in stated.items():
        if enum := message.DESCRIPTOR.fields_by_name[name].enum_type:
            value = enum.values_by_name[f"{name}_{value}".upper()].number
        setattr(message, name, value)
    return rules


def game_named_in(rules: pb.Rules) -> str:
    return rules.plain.name or rules.WhichOneof("game") or ""


def decode_rules(rules: pb.Rules) -> tuple[AnyGame, Any]:
    game = GAMES.get(game_named_in(rules))
    if game is None and rules.plain.name:
        sentence = 'The game "{game}" is not installed here; the rules must name {games}'
        name = excerpt(rules.plain.name)
        raise Refusal(Reason.INVALID_SETTINGS, sentence, game=name, games=either(GAMES))
    if game is None or not rules.HasField(game.wire.field):  # type: ignore[arg-type]
        raise Refusal(Reason.INVALID_SETTINGS, "The rules must name {games}", games=either(GAMES))
    if game.wire.field == PLAIN:
        given = {
            each.name: _plain_option(game, each.name, each.value) for each in rules.plain.options
        }
    else:
        fields = getattr(rules, game.wire.field).ListFields()
        given = {field.name: _option(field, value) for field, value in fields}
    return game, game.make_options(given)


def _as_text(value: object) -> str:
    return str(value).lower()


def _plain_option(game: AnyGame, name: str, text: str) -> object:
    return next((each for each in game.option_values.get(name, ()) if _as_text(each) == text), text)


def _option(field: FieldDescriptor, value: Any) -> object:
    known = field.enum_type.values_by_number.get(value) if field.enum_type else None
    return known.name.lower().removeprefix(f"{field.name}_") if known else value


def encode_move(game: AnyGame, move: Move) -> pb.Move:
    if move.verb == RESIGN:
        return pb.Move(resign=pb.Move.Resign())
    return pb.Move(**{game.wire.field: game.wire.encode_move(move)})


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
    if kind != game.wire.field or not (own := getattr(message, game.wire.field)).ListFields():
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
            return pb.GameEvent(**{game.wire.field: game.wire.encode_event(event)})


def decode_event(game: AnyGame, message: pb.GameEvent) -> object:
    match message.WhichOneof("kind"):
        case "dealt":
            return Dealt(decode_deal(message.dealt.deal))
        case "resigned":
            return Resigned(message.resigned.seat)
        case _:
            return game.wire.decode_event(getattr(message, game.wire.field))


def encode_view(game: AnyGame, view: View[Any]) -> pb.View:
    message = pb.View(
        hand=numbers(view.hand),
        deal=view.deal,
        dealer=view.dealer,
        trump=numbers(view.trump),
        hand_sizes=view.hand_sizes,
        stock_size=view.stock_size,
        scores=view.scores,
        open_hands=map(encode_cards, view.open_hands),
        open_stock=numbers(view.open_stock),
    )
    getattr(message, game.wire.field).MergeFromString(game.wire.encode_detail(view.detail))
    return message
