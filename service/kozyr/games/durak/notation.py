"""Durak in words."""

from kozyr.core.notation import Names, Notation, shown
from kozyr.core.seats import Seat
from kozyr.core.text import counted
from kozyr.v1.durak_pb2 import DurakEvent
from kozyr.v1.games_pb2 import View


def sentence(event: DurakEvent, names: Names) -> str:
    who = names.seats
    match event.WhichOneof("kind"):
        case "bout_began":
            bout = event.bout_began
            limit = counted(bout.limit, "card")
            return f"{who[bout.leader]} leads against {who[bout.defender]}, with up to {limit}."
        case "attacked":
            return f"{who[event.attacked.seat]} attacks with {shown(*event.attacked.cards)}."
        case "beat":
            beat = event.beat
            return f"{who[beat.seat]} beats {shown(beat.target)} with {shown(beat.card)}."
        case "transferred":
            sent = event.transferred
            how = f"by showing {shown(sent.shown)}" if sent.shown else f"with {shown(*sent.cards)}"
            return f"{who[sent.seat]} transfers to {who[sent.defender]} {how}."
        case "took":
            return f"{who[event.took.seat]} takes."
        case "passed":
            return f"{who[event.passed.seat]} passes."
        case "picked_up":
            return f"{who[event.picked_up.seat]} picks up {shown(*event.picked_up.cards)}."
        case "beaten_off":
            return "The bout is beaten off."
        case "drew":
            drew = event.drew
            cards = shown(*drew.cards) or counted(drew.count, "card")
            last = ", the last of the stock" if drew.trump_card else ""
            return f"{who[drew.seat]} draws {cards}{last}."
        case "went_out":
            return f"{who[event.went_out.seat]} is out."
        case "deal_ended" if event.deal_ended.HasField("fool"):
            return f"The fool is {names.sides[event.deal_ended.fool]}."
        case "deal_ended":
            return "The deal is a draw."
    return ""


def table_lines(view: View, names: Names) -> list[str]:
    pairs = (
        f"{shown(pair.target)}/{shown(pair.card) if pair.card else '__'}"
        for pair in view.durak.table
    )
    discards = counted(view.durak.discard_size, "card")
    return [f"Table: {'  '.join(pairs) or 'empty'}   Discard pile: {discards}"]


def seat_note(view: View, seat: Seat) -> str:
    bout = view.durak
    if seat in bout.out:
        return "out"
    if seat == bout.defender:
        return "takes" if bout.taking else "defends"
    if seat in bout.passed:
        return "passed"
    return "leads" if seat == bout.leader else ""


NOTATION = Notation(
    sentence=sentence, table_lines=table_lines, seat_note=seat_note, ordered_verbs=("beat",)
)
