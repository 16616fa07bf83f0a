"""The games on which the interface is tested."""

from kozyr.plugin import Choice, Event, Rules, deal_at_random, deck_from
from tests.docs.examples import ROOT, code_of

GUIDE = code_of(ROOT / "docs/guides/own-games.md")


class Buries(Event): ...


class Draws(Event): ...


class Counts(Event): ...


def turn(table):
    return sum(map(len, table.face_down)) % table.seats


def consequence(table):
    for seat, hand in enumerate(table.hands):
        if len(hand) < 3:
            return Draws(seat, table.stock[:1])
    return Counts(table.dealer) if all(len(pile) == 2 for pile in table.face_down) else None


def evolve(table, event):
    match event:
        case Buries(seat, cards):
            return table.take_from(seat, cards).lay_face_down(seat, cards)
        case Draws(seat, cards):
            return table.give_to(seat, cards).replace(stock=table.stock[1:])
    for seat, pile in enumerate(table.face_down):
        table = table.add_score(seat, sum(c.rank for c in pile if c.suit != table.trump.suit))
    return table


# It has what the guide's game lacks: secrets, a stock, a trump, an option and several deals.
BURY = Rules(
    name="bury",
    seats=(2, 3),
    options={"deals": (2, 1)},
    deck=lambda options: deck_from(9),
    hand_size=3,
    trump=True,
    verbs={"bury": Buries},
    secret_events=(Buries, Draws),
    turn=turn,
    choices=lambda table, seat: {"bury": Choice(table.hands[seat], 1, 1)},
    consequence=consequence,
    evolve=evolve,
    deal_end=Counts,
    is_over=lambda table: table.deal + 1 == table.options.deals,
    deal_unseen=deal_at_random,
)
