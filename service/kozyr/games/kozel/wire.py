"""Kozel as the messages of kozel.proto."""

from kozyr.core.game import Wire
from kozyr.core.moves import Move
from kozyr.core.seats import Seat
from kozyr.core.wire import (
    decode_cards,
    decode_hands,
    encode_cards,
    encode_choices,
    encode_covers,
    numbers,
)
from kozyr.games.kozel import model
from kozyr.games.kozel.rules import Legal
from kozyr.games.kozel.view import Detail
from kozyr.v1.kozel_pb2 import KozelEvent, KozelLegal, KozelMove, KozelPlay, KozelView

PLAYS: dict[str, type[model.Played]] = {
    "led": model.Led,
    "beat": model.Beat,
    "discarded": model.Discarded,
}


def encode_move(move: Move) -> KozelMove:
    return KozelMove(**{move.verb: encode_cards(move.cards)})


def decode_move(seat: Seat, move: KozelMove) -> Move:
    verb = str(move.WhichOneof("verb"))
    return Move(seat, verb, decode_cards(getattr(move, verb).cards))


def _encode_play(play: model.Played) -> KozelPlay:
    cards = numbers(play.cards)
    return KozelPlay(seat=play.seat, count=play.count, cards=cards, face_down=play.face_down)


def encode_event(event: model.Event) -> KozelEvent:
    match event:
        case model.Led():
            return KozelEvent(led=_encode_play(event))
        case model.Beat():
            return KozelEvent(beat=_encode_play(event))
        case model.Discarded():
            return KozelEvent(discarded=_encode_play(event))
        case model.TrickBegan(leader, hammer):
            return KozelEvent(trick_began=KozelEvent.TrickBegan(leader=leader, hammer=hammer))
        case model.TrickWon(seat):
            return KozelEvent(trick_won=KozelEvent.TrickWon(seat=seat))
        case model.Drew(count, drawn):
            return KozelEvent(drew=KozelEvent.Drew(count=count, cards=map(encode_cards, drawn)))
        case model.DealScored(piles, points, penalties):
            scored = KozelEvent.DealScored(
                piles=map(encode_cards, piles), points=points, penalties=penalties
            )
            return KozelEvent(deal_scored=scored)
    raise ValueError(f"{type(event).__name__} is not an event of Kozel's own")


def decode_event(event: KozelEvent) -> model.Event:
    match kind := event.WhichOneof("kind"):
        case "led" | "beat" | "discarded":
            play = getattr(event, kind)
            return PLAYS[kind](play.seat, play.count, decode_cards(play.cards))
        case "trick_began":
            return model.TrickBegan(event.trick_began.leader, event.trick_began.hammer)
        case "trick_won":
            return model.TrickWon(event.trick_won.seat)
        case "drew":
            return model.Drew(event.drew.count, decode_hands(event.drew.cards))
        case "deal_scored":
            scored = event.deal_scored
            piles = decode_hands(scored.piles)
            return model.DealScored(piles, tuple(scored.points), tuple(scored.penalties))
    raise ValueError("an event of Kozel says nothing")


def encode_detail(detail: Detail) -> bytes:
    return KozelView(
        leader=detail.leader,
        hammer=detail.hammer,
        trick=map(_encode_play, detail.trick),
        pile_sizes=detail.pile_sizes,
        doubled=detail.doubled,
        piles=map(encode_cards, detail.piles),
        points=detail.points,
    ).SerializeToString()


def encode_legal(legal: Legal) -> bytes:
    return (
        encode_choices(KozelLegal.LEAD_FIELD_NUMBER, legal.lead)
        + encode_covers(KozelLegal.BEAT_FIELD_NUMBER, legal.beat)
        + encode_choices(KozelLegal.DISCARD_FIELD_NUMBER, [legal.discard] if legal.discard else [])
    )


WIRE = Wire(
    field="kozel",
    encode_move=encode_move,
    decode_move=decode_move,
    encode_event=encode_event,
    decode_event=decode_event,
    encode_detail=encode_detail,
    encode_legal=encode_legal,
)
