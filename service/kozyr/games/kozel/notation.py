"""Kozel in words."""

from kozyr.core.notation import Names, Notation, shown
from kozyr.core.seats import Seat
from kozyr.core.text import counted
from kozyr.v1.games_pb2 import View
from kozyr.v1.kozel_pb2 import KozelEvent, KozelPlay


def sentence(event: KozelEvent, names: Names) -> str:
    who = names.seats
    match event.WhichOneof("kind"):
        case "trick_began" if event.trick_began.hammer:
            return f"{who[event.trick_began.leader]} takes the lead with the hammer."
        case "trick_began":
            return f"{who[event.trick_began.leader]} is to lead."
        case "led":
            return f"{who[event.led.seat]} leads {shown(*event.led.cards)}."
        case "beat":
            return f"{who[event.beat.seat]} beats with {shown(*event.beat.cards)}."
        case "discarded":
            play = event.discarded
            return f"{who[play.seat]} discards {shown(*play.cards) or counted(play.count, 'card')}."
        case "trick_won":
            return f"{who[event.trick_won.seat]} wins the trick."
        case "drew":
            hands = zip(who, event.drew.cards, strict=False)
            seen = ", ".join(
                f"{name} {shown(*drawn.cards)}" for name, drawn in hands if drawn.cards
            )
            return f"Everybody draws {counted(event.drew.count, 'card')}{seen and ': '}{seen}."
        case "deal_scored":
            scored = event.deal_scored
            points, penalties = names.by_side(scored.points), names.by_side(scored.penalties)
            return f"Points: {points}. Penalties: {penalties}."
    return ""


def table_lines(view: View, names: Names) -> list[str]:
    table = view.kozel
    plays = ", ".join(f"{names.seats[play.seat]} {_laid(play)}" for play in table.trick)
    doubled = "   Penalties are doubled" if table.doubled else ""
    return [f"Trick: {plays or 'empty'}", f"Cards won: {names.by_side(table.pile_sizes)}{doubled}"]


def _laid(play: KozelPlay) -> str:
    cards = shown(*play.cards) or " ".join(["##"] * play.count)
    return f"({cards})" if play.face_down else cards


def seat_note(view: View, seat: Seat) -> str:
    return "leads" if seat == view.kozel.leader and any(view.hand_sizes) else ""


NOTATION = Notation(sentence=sentence, table_lines=table_lines, seat_note=seat_note)
