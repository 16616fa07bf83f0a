"""High card, a whole game for Kozyr in one file.

Each seat is dealt two cards and shows one in turn. Whoever showed the lowest card loses. Cards rank
by suit, from clubs up to spades, and then by rank.
"""

from kozyr.plugin import Choice, Event, Rules, Table, deal_at_random, deck_from, make_game


class Shows(Event):
    pass


class Loses(Event):
    pass


def consequence(table: Table) -> Event | None:
    shown = table.face_up
    return Loses(shown.index(min(shown))) if len(shown) == table.seats else None


def evolve(table: Table, event: Event) -> Table:
    if isinstance(event, Loses):
        return table.add_score(event.seat, 1)
    return table.take_from(event.seat, event.cards).replace(face_up=table.face_up + event.cards)


RULES = Rules(
    name="high_card",
    seats=(2, 3),
    options={"lowest_rank": (9, 6)},
    deck=lambda options: deck_from(options.lowest_rank),
    hand_size=2,
    verbs={"show": Shows},
    turn=lambda table: len(table.face_up),
    choices=lambda table, seat: {"show": Choice(table.hands[seat], 1, 1)},
    consequence=consequence,
    evolve=evolve,
    deal_end=Loses,
    deal_unseen=deal_at_random,
    had_trump=True,  # for its matches that Kozyr 0.2.0 stored; a new game leaves this out
)
HIGH_CARD = make_game(RULES)
