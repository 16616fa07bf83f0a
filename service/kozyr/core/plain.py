"""Messages, words and a bot for a game that brings none of its own. See `kozyr.plugin`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kozyr.core.cards import Cards
from kozyr.core.game import Wire
from kozyr.core.moves import Choice, Move
from kozyr.core.notation import Notation, shown
from kozyr.core.seats import Seat
from kozyr.core.sight import Bot, Randomness, Sight
from kozyr.core.wire import choice_message, decode_cards, numbers
from kozyr.v1 import plain_pb2 as pb

PLAIN = "plain"

Legal = tuple[tuple[str, Choice], ...]  # each verb with the cards that it may have


@dataclass(frozen=True)
class Event:
    """Each kind is a subclass, whose name says what the seat did."""

    seat: Seat
    cards: Cards = ()


def moves(seat: Seat, legal: Legal) -> Iterator[Move]:
    for verb, choice in legal:
        yield from choice.moves(seat, verb)


def wire(*kinds: type[Event]) -> Wire[Any, Legal]:
    """The detail of the game's views must be the cards that lie face up."""
    named: Mapping[str, type[Event]] = {kind.__name__.lower(): kind for kind in kinds}

    def encode_event(event: object) -> pb.PlainEvent:
        assert isinstance(event, Event)
        kind = type(event).__name__.lower()
        return pb.PlainEvent(kind=kind, seat=event.seat, cards=numbers(event.cards))

    return Wire(
        field=PLAIN,
        encode_move=lambda move: pb.PlainMove(verb=move.verb, cards=numbers(move.cards)),
        decode_move=lambda seat, move: Move(seat, move.verb, decode_cards(move.cards)),
        encode_event=encode_event,
        decode_event=lambda event: named[event.kind](event.seat, decode_cards(event.cards)),
        encode_detail=lambda table: pb.PlainView(table=numbers(table)).SerializeToString(),
        encode_legal=lambda legal: pb.PlainLegal(
            families=[
                pb.PlainLegal.Family(verb=verb, choice=choice_message(choice))
                for verb, choice in legal
            ]
        ).SerializeToString(),
    )


NOTATION = Notation(
    sentence=lambda event, names: (
        f"{names.seats[event.seat]} {event.kind} {shown(*event.cards)}".strip() + "."
    ),
    table_lines=lambda view, names: [f"Table: {shown(*view.plain.table) or 'empty'}"],
    seat_note=lambda view, seat: "",
)


def _first_move(sight: Sight) -> Move:
    return next(moves(sight.seat, sight.legal))


class _NoSearch:
    head_start = 0.0

    def __init__(self, sight: Sight) -> None:
        self._move = _first_move(sight)

    def candidates(self, has_time: Callable[[], bool]) -> Sequence[Move]:
        return [self._move]

    def imagine(self, random: Randomness) -> None:
        pass

    def worth(self, move: Move, world: None) -> float:
        return 0


# Every level makes the first legal move.
BOT = Bot(easy=_first_move, normal=_first_move, search_problem=_NoSearch)
