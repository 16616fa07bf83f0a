"""Durak as the messages of durak.proto."""

from kozyr.core.cards import Card
from kozyr.core.game import Wire
from kozyr.core.moves import Move
from kozyr.core.seats import Seat
from kozyr.core.splicing import field_numbers, part, unsigned
from kozyr.core.wire import (
    decode_card,
    decode_cards,
    encode_cards,
    encode_choices,
    encode_covers,
    numbers,
)
from kozyr.games.durak import model
from kozyr.games.durak.rules import Legal
from kozyr.games.durak.view import Detail
from kozyr.v1.durak_pb2 import DurakEvent, DurakLegal, DurakMove, DurakPair, DurakView

Seats = tuple[Seat, ...]

_LEGAL = field_numbers(DurakLegal)


def encode_move(move: Move) -> DurakMove:
    match move.verb:
        case "attack":
            return DurakMove(attack=encode_cards(move.cards))
        case "beat":
            target, card = numbers(move.cards)
            return DurakMove(beat=DurakPair(target=target, card=card))
        case "transfer":
            return DurakMove(transfer=encode_cards(move.cards))
        case "show":
            return DurakMove(show=encode_cards(move.cards))
        case "take":
            return DurakMove(take=DurakMove.Take())
        case _:
            return DurakMove(pass_turn=DurakMove.Pass())


def decode_move(seat: Seat, move: DurakMove) -> Move:
    match verb := move.WhichOneof("verb"):
        case "attack" | "transfer" | "show":
            return Move(seat, verb, decode_cards(getattr(move, verb).cards))
        case "beat":
            return Move(seat, "beat", decode_cards((move.beat.target, move.beat.card)))
        case "take":
            return Move(seat, "take")
        case _:
            return Move(seat, "pass")


def encode_event(event: model.Event) -> DurakEvent:
    match event:
        case model.BoutBegan(leader, defender, limit):
            began = DurakEvent.BoutBegan(leader=leader, defender=defender, limit=limit)
            return DurakEvent(bout_began=began)
        case model.Attacked(seat, cards):
            return DurakEvent(attacked=DurakEvent.Attacked(seat=seat, cards=numbers(cards)))
        case model.Beat(seat, target, card):
            beat = DurakEvent.Beat(seat=seat, target=numbers(target), card=numbers(card))
            return DurakEvent(beat=beat)
        case model.Transferred(seat, cards, defender, limit, shown):
            transferred = DurakEvent.Transferred(
                seat=seat, cards=numbers(cards), defender=defender, limit=limit
            )
            if shown is not None:
                transferred.shown = numbers(shown)
            return DurakEvent(transferred=transferred)
        case model.Took(seat):
            return DurakEvent(took=DurakEvent.Took(seat=seat))
        case model.Passed(seat):
            return DurakEvent(passed=DurakEvent.Passed(seat=seat))
        case model.PickedUp(seat, cards):
            return DurakEvent(picked_up=DurakEvent.PickedUp(seat=seat, cards=numbers(cards)))
        case model.BeatenOff(cards):
            return DurakEvent(beaten_off=DurakEvent.BeatenOff(cards=numbers(cards)))
        case model.Drew(seat, count, cards, trump):
            drew = DurakEvent.Drew(seat=seat, count=count, cards=numbers(cards), trump_card=trump)
            return DurakEvent(drew=drew)
        case model.WentOut(seat):
            return DurakEvent(went_out=DurakEvent.WentOut(seat=seat))
        case model.DealEnded(fool):
            return DurakEvent(deal_ended=DurakEvent.DealEnded(fool=fool))
    raise ValueError(f"{type(event).__name__} is not an event of Durak's own")


def decode_event(event: DurakEvent) -> model.Event:
    match event.WhichOneof("kind"):
        case "bout_began":
            began = event.bout_began
            return model.BoutBegan(began.leader, began.defender, began.limit)
        case "attacked":
            return model.Attacked(event.attacked.seat, decode_cards(event.attacked.cards))
        case "beat":
            beat = event.beat
            return model.Beat(beat.seat, decode_card(beat.target), decode_card(beat.card))
        case "transferred":
            sent = event.transferred
            cards, shown = decode_cards(sent.cards), decode_card(sent.shown) if sent.shown else None
            return model.Transferred(sent.seat, cards, sent.defender, sent.limit, shown)
        case "took":
            return model.Took(event.took.seat)
        case "passed":
            return model.Passed(event.passed.seat)
        case "picked_up":
            return model.PickedUp(event.picked_up.seat, decode_cards(event.picked_up.cards))
        case "beaten_off":
            return model.BeatenOff(decode_cards(event.beaten_off.cards))
        case "drew":
            drew = event.drew
            return model.Drew(drew.seat, drew.count, decode_cards(drew.cards), drew.trump_card)
        case "went_out":
            return model.WentOut(event.went_out.seat)
        case "deal_ended":
            ended = event.deal_ended
            return model.DealEnded(ended.fool if ended.HasField("fool") else None)
    raise ValueError("an event of Durak says nothing")


def encode_detail(detail: Detail) -> bytes:
    bout, out, discard = detail.bout, detail.out, detail.discard_size
    roles = _bout(bout.leader, bout.defender, bout.limit, bout.taking, bout.passed, out, discard)
    return roles + b"".join(map(_pair, bout.attacks, bout.defences))


@part
def _bout(
    leader: Seat, defender: Seat, limit: int, taking: bool, passed: Seats, out: Seats, discard: int
) -> DurakView:
    return DurakView(
        leader=leader,
        defender=defender,
        limit=limit,
        taking=taking,
        passed=passed,
        out=out,
        discard_size=discard,
    )


@part
def _pair(attack: Card, defence: Card | None) -> DurakView:
    view = DurakView()
    view.table.add(target=numbers(attack), card=defence and numbers(defence))
    return view


def encode_legal(legal: Legal) -> bytes:
    return (
        encode_choices(_LEGAL["attack"], legal.attack)
        + encode_covers(_LEGAL["beat"], legal.beat)
        + encode_choices(_LEGAL["transfer"], legal.transfer)
        + unsigned(_LEGAL["take"], legal.take)
        + unsigned(_LEGAL["pass_turn"], legal.pass_turn)
        + encode_choices(_LEGAL["show"], legal.show)
    )


WIRE = Wire(
    field="durak",
    encode_move=encode_move,
    decode_move=decode_move,
    encode_event=encode_event,
    decode_event=decode_event,
    encode_detail=encode_detail,
    encode_legal=encode_legal,
)
